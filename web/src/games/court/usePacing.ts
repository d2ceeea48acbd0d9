import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { playSound } from "../../state/sound";
import { playBeats } from "../animationSteps";
import type { View } from "./model";
import { caughtUp, frozen, type Progress, plan } from "./pacing";

const DEALT: Progress = { landed: 0, swept: 0 };
const DEAL_MS = 400;

/** Follows a round's plays beat by beat. The cards played before the first render are not shown again. */
export function usePacing(round: number, view: View, replaying: boolean): Progress {
  const [shown, setShown] = useState({ round, ...caughtUp(view) });
  const lastBeatAt = useRef(0);
  const progress = shown.round === round ? shown : DEALT;

  useLayoutEffect(() => {
    if (shown.round !== round) lastBeatAt.current = performance.now() + DEAL_MS;
  }, [round]);

  useLayoutEffect(() => {
    const beats = replaying ? [] : plan(progress, view);
    return playBeats(beats, lastBeatAt, ({ landed, swept }, before) => {
      playSound(swept > (before ?? progress).swept ? "sweep" : "place");
      setShown({ round, landed, swept });
    });
  }, [round, view.plays.length]);

  return replaying ? frozen(view) : progress;
}
