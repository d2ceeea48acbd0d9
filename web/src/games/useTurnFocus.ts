import { useLayoutEffect } from "preact/hooks";

/** A turn brings the focus to the moves, unless the player has put it on something else. */
export function useTurnFocus(prompted: boolean, moves: () => HTMLElement | null | undefined) {
  useLayoutEffect(() => {
    if (prompted && document.activeElement?.matches("body, main")) moves()?.focus({ preventScroll: true });
  }, [prompted]);
}
