import type { Signal } from "../api/types";

export type Link = "connecting" | "connected" | "failed";

const RESTARTS = 3;
/** With no candidate that could work, a browser never reports a failure. */
const PATIENCE_MS = 20_000;

interface Callbacks {
  send(signal: Signal): void;
  changed(): void;
}

/** The connection to one other player. Only one of the two ever offers, so offers cannot collide. */
export class Peer {
  link: Link = "connecting";
  /** Their audio. Any further track that they add is ignored. */
  track: MediaStreamTrack | null = null;
  private connection: RTCPeerConnection;
  private microphone: MediaStreamTrack | null = null;
  private steps = Promise.resolve();
  private restarts = 0;
  private patience = setTimeout(() => this.setLink("failed"), PATIENCE_MS);

  constructor(
    configuration: RTCConfiguration,
    private offers: boolean,
    private callbacks: Callbacks,
  ) {
    this.connection = new RTCPeerConnection(configuration);
    this.connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) callbacks.send({ kind: "candidate", candidate: candidate.candidate });
    };
    this.connection.ontrack = ({ track }) => {
      if (track.kind !== "audio" || this.track !== null) return;
      this.track = track;
      callbacks.changed();
    };
    this.connection.onconnectionstatechange = () => this.followState();
    if (!offers) return;
    this.connection.addTransceiver("audio");
    this.inTurn(() => this.describe("offer"));
  }

  /** The line is open both ways from the start, so a microphone comes and goes with no new offer. */
  speak(microphone: MediaStreamTrack | null) {
    if (microphone === this.microphone) return;
    this.microphone = microphone;
    this.inTurn(() => this.plugMicrophone());
  }

  receive(signal: Signal) {
    this.inTurn(async () => {
      if (signal.kind === "candidate") {
        // One candidate that this browser cannot use spoils nothing.
        const candidate = { candidate: signal.candidate, sdpMLineIndex: 0 };
        return this.connection.addIceCandidate(candidate).catch(() => {});
      }
      if ((signal.type === "offer") === this.offers) return;
      await this.connection.setRemoteDescription({ type: signal.type, sdp: signal.sdp });
      if (signal.type === "answer") return;
      await this.plugMicrophone();
      await this.describe("answer");
    });
  }

  close() {
    clearTimeout(this.patience);
    this.connection.close();
  }

  private async plugMicrophone() {
    const [line] = this.connection.getTransceivers();
    if (line === undefined) return;
    line.direction = "sendrecv";
    await line.sender.replaceTrack(this.microphone);
  }

  private async describe(type: "offer" | "answer") {
    await this.connection.setLocalDescription();
    this.callbacks.send({ kind: "description", type, sdp: this.connection.localDescription?.sdp ?? "" });
  }

  private followState() {
    const state = this.connection.connectionState;
    if (state === "connected") {
      clearTimeout(this.patience);
      this.restarts = 0;
      this.setLink("connected");
    } else if (state === "disconnected") {
      this.setLink("connecting");
    } else if (state === "failed") {
      this.setLink("failed");
      if (!this.offers || this.restarts++ >= RESTARTS) return;
      this.connection.restartIce();
      this.inTurn(() => this.describe("offer"));
    }
  }

  private setLink(link: Link) {
    if (this.connection.signalingState === "closed") return;
    this.link = link;
    this.callbacks.changed();
  }

  private inTurn(step: () => Promise<void>) {
    this.steps = this.steps.then(step).catch(() => this.setLink("failed"));
  }
}
