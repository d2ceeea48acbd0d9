import { useEffect, useRef } from "preact/hooks";
import type { Match } from "../api/types";
import { showToast } from "../state/toast";

/** Says so whenever auto-play has moved because the player's time ran out. */
export function useTimeoutToast({ you }: Match) {
  const timeouts = you?.timeouts ?? 0;
  const told = useRef(timeouts);
  useEffect(() => {
    if (timeouts > told.current) showToast("Your time ran out, so auto-play moved for you.");
    told.current = timeouts;
  }, [timeouts]);
}
