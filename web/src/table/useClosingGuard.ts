import { useEffect } from "preact/hooks";
import { matches } from "../state/live";
import { isSeatedAt } from "./stakes";

const ask = (closing: Event) => closing.preventDefault();

/** Has the browser ask before the page closes in mid-match. It words the question itself, and phones may not ask. */
export function useClosingGuard() {
  const seated = [...matches.value.values()].some(isSeatedAt);
  // Only while it is needed, since a listener keeps a page out of some browsers' back/forward cache.
  useEffect(() => {
    if (!seated) return;
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [seated]);
}
