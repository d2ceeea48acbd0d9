import type { Tournament } from "../api/types";

const STAGES: Record<Tournament["state"], [word: string, tone?: string]> = {
  registration: ["Registration open", "open"],
  check_in: ["Check-in open", "open"],
  running: ["Under way", "live"],
  finished: ["Finished"],
  cancelled: ["Cancelled"],
};

export function Stage({ of }: { of: Tournament }) {
  const [word, tone] = of.paused ? ["Paused"] : STAGES[of.state];
  return (
    <span class="status" data-tone={tone}>
      {word}
    </span>
  );
}

export function isUpcoming({ state }: Tournament): boolean {
  return state === "registration" || state === "check_in";
}

export function isOver({ state }: Tournament): boolean {
  return state === "finished" || state === "cancelled";
}
