// Every sound is synthesised, so there are no files to license or load.
import { computed } from "@preact/signals";
import { onGesture } from "./gestures";
import { remembered } from "./remembered";

const stored = remembered("muted");
export const muted = computed(() => stored.value !== null);

export function toggleMute() {
  stored.value = muted.value ? null : "yes";
  startAudio();
  playSound("turn");
}

/** Pitches in hertz, played one after another. */
const CHIMES = {
  turn: [660, 880],
  tick: [1200],
  refused: [180],
  found: [523, 659, 784, 1047],
  won: [523, 659, 784, 1047, 1319],
  scored: [784, 988, 1175],
  conceded: [494, 415],
  lost: [392, 330, 262],
};

/** Bursts of filtered noise. */
const RUSTLES = {
  place: { hertz: 1900, seconds: 0.07 },
  twist: { hertz: 3200, seconds: 0.04 },
  sweep: { hertz: 900, seconds: 0.22 },
};

type Sound = keyof typeof CHIMES | keyof typeof RUSTLES;

/** A sound that has to wait longer than this for the speakers is dropped. */
const LATEST_MS = 500;

let context: AudioContext | undefined;

/** Safari stops the context again after a phone call or a locked screen, so every gesture is used. */
function startAudio() {
  if (muted.value) return;
  context ??= new AudioContext();
  if (context.state !== "running") void context.resume().catch(() => {});
}

onGesture(startAudio);

function fadeOut(audio: AudioContext, volume: number, from: number, seconds: number): GainNode {
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(volume, from).exponentialRampToValueAtTime(0.001, from + seconds);
  fade.connect(audio.destination);
  return fade;
}

function chime(audio: AudioContext, pitches: number[]) {
  pitches.forEach((frequency, index) => {
    const from = audio.currentTime + index * 0.09;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    note.connect(fadeOut(audio, 0.12, from, 0.3));
    note.start(from);
    note.stop(from + 0.3);
  });
}

function rustle(audio: AudioContext, { hertz, seconds }: { hertz: number; seconds: number }) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz }))
    .connect(fadeOut(audio, 0.5, audio.currentTime, seconds));
  noise.start();
}

function play(audio: AudioContext, sound: Sound) {
  if (sound === "place" || sound === "sweep" || sound === "twist") rustle(audio, RUSTLES[sound]);
  else chime(audio, CHIMES[sound]);
}

export function playSound(sound: Sound) {
  const audio = context;
  if (muted.value || audio === undefined) return;
  if (audio.state === "running") return play(audio, sound);
  // A stopped context would queue its sounds, and later play them all at once.
  const due = performance.now();
  audio.resume().then(
    () => performance.now() - due < LATEST_MS && play(audio, sound),
    () => {},
  );
}
