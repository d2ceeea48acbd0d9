// Voice chat's messages, which travel on the socket and so are not in the OpenAPI document.

export interface Member {
  player: string;
  session: number;
  /** False under a restriction, whatever that player's own page says. */
  microphone: boolean;
  restricted: boolean;
}

export interface RecordingRules {
  seconds: number;
  max_bytes: number;
  kept_seconds: number;
}

/** `session` and `restricted` are this player's own. */
export interface Roster {
  match: string;
  session: number | null;
  restricted: boolean;
  members: Member[];
  configuration: RTCConfiguration | null;
  /** How audio travels. Only `direct` shows players each other's addresses, and with `none` nobody can join. */
  route: "relayed" | "direct" | "local" | "none";
  relay_only: boolean;
  recordings: RecordingRules;
}

export type Signal =
  { kind: "description"; type: "offer" | "answer"; sdp: string } | { kind: "candidate"; candidate: string };

export type VoicePush =
  | { type: "voice"; voice: Roster }
  | { type: "signal"; from: number; signal: Signal }
  | { type: "error"; code: string; detail: string; match: string | null; retry_after?: number };
