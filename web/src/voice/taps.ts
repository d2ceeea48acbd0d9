import { onGesture } from "../state/gestures";
import worklet from "./tap.worklet.ts?worker&url";

/** Reads the samples of tracks, without playing them. Make it in a click, or it stays suspended. */
export class Taps {
  private context = new AudioContext();
  private loaded = this.context.audioWorklet.addModule(worklet);
  // Safari stops the context for a phone call or a locked screen.
  private stopResuming = onGesture(() => void this.context.resume().catch(() => {}));

  /** Calls `onBlock` ten times a second, until the function that it gives is called. */
  open(track: MediaStreamTrack, onBlock: (block: Int16Array) => void): () => void {
    let closed = false;
    let unplug = () => {};
    const plug = () => {
      if (closed) return;
      const source = this.context.createMediaStreamSource(new MediaStream([track]));
      const tap = new AudioWorkletNode(this.context, "tap", {
        channelCount: 1,
        channelCountMode: "explicit",
      });
      tap.port.onmessage = ({ data }) => onBlock(data);
      // The tap's output is silence. Some browsers run only what leads to the speakers.
      source.connect(tap).connect(this.context.destination);
      unplug = () => {
        tap.port.onmessage = null;
        tap.port.postMessage("close");
        source.disconnect();
        tap.disconnect();
      };
    };
    // Without a tap the voice is still heard, and only its cue and its recording are missing.
    this.loaded.then(plug).catch(() => {});
    return () => {
      closed = true;
      unplug();
    };
  }

  close() {
    this.stopResuming();
    void this.context.close();
  }
}
