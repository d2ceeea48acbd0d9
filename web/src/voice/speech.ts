import type { RecordingRules } from "../api/types";
import { RATE } from "./sampling";

/** About -46 dB: above what a browser's noise suppression leaves, and below a whisper. */
const LOUD = 160;
/** How many quiet blocks still count as speech, so that the pauses between words are kept. */
const PAUSE = 6;
const HEADER_BYTES = 44;

function isLoud(block: Int16Array): boolean {
  return block.reduce((sum, sample) => sum + sample * sample, 0) / block.length > LOUD * LOUD;
}

/** Tells, block by block, whether someone is speaking. */
export function speechDetector() {
  let quiet = Number.POSITIVE_INFINITY;
  return (block: Int16Array): boolean => {
    quiet = isLoud(block) ? 0 : quiet + 1;
    return quiet <= PAUSE;
  };
}

/** The latest of what one player said. It is given no silences, which would push the words out. */
export class Tape {
  private blocks: Int16Array[] = [];
  private samples = 0;
  private capacity: number;

  constructor({ seconds, max_bytes }: RecordingRules) {
    this.capacity = Math.min(seconds * RATE, (max_bytes - HEADER_BYTES) / 2);
  }

  get seconds(): number {
    return this.samples / RATE;
  }

  add(block: Int16Array) {
    this.blocks.push(block);
    this.samples += block.length;
    while (this.samples > this.capacity) this.samples -= this.blocks.shift()?.length ?? 0;
  }

  wav(): Blob {
    const file = new DataView(new ArrayBuffer(HEADER_BYTES + this.samples * 2));
    let at = 0;
    const short = (value: number) => {
      file.setInt16(at, value, true);
      at += 2;
    };
    const long = (value: number) => {
      file.setUint32(at, value, true);
      at += 4;
    };
    const word = (text: string) => {
      for (const letter of text) file.setUint8(at++, letter.charCodeAt(0));
    };
    word("RIFF");
    long(file.byteLength - 8);
    word("WAVEfmt ");
    long(16);
    short(1); // PCM
    short(1); // One channel
    long(RATE);
    long(RATE * 2);
    short(2);
    short(16);
    word("data");
    long(this.samples * 2);
    for (const block of this.blocks) block.forEach(short);
    return new Blob([file], { type: "audio/wav" });
  }
}
