import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { playSound } from "../../state/sound";
import { playBeats } from "../animationSteps";
import type { View } from "./model";
import { plan, rewound } from "./pacing";

/** The view as far as it has been shown. Tiles placed before the first render are not shown again. */
export function usePacing(round: number, view: View, replaying: boolean): View {
  const [progress, setProgress] = useState({ round, shown: view.placements.length });
  const lastBeatAt = useRef(0);
  const shown = progress.round === round ? progress.shown : 0;

  useLayoutEffect(() => {
    lastBeatAt.current = performance.now();
  }, [round]);

  useLayoutEffect(() => {
    const beats = replaying ? [] : plan(shown, view);
    return playBeats(beats, lastBeatAt, (beat) => {
      const placement = view.placements[beat.shown - 1];
      playSound("place");
      if (placement?.points) playSound([null, placement.seat].includes(view.seat) ? "scored" : "conceded");
      setProgress({ round, shown: beat.shown });
    });
  }, [round, view.placements.length]);

  return replaying ? view : rewound(view, shown);
}
