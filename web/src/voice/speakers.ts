/**
 * Plays tracks through elements, since a browser's echo canceller knows only what elements play.
 * Make it in a click: for a listener with no microphone on, Safari plays only elements loaded in a gesture.
 */
export class Speakers {
  private idle: HTMLAudioElement[];

  constructor(count: number) {
    this.idle = Array.from({ length: count }, () => new Audio());
    for (const speaker of this.idle) speaker.load();
  }

  /** Gives the function that stops it. */
  play(track: MediaStreamTrack): () => void {
    const speaker = this.idle.pop() ?? new Audio();
    speaker.autoplay = true;
    speaker.srcObject = new MediaStream([track]);
    document.body.append(speaker);
    return () => {
      speaker.srcObject = null;
      speaker.remove();
      this.idle.push(speaker);
    };
  }
}
