// Safari counts a tap's end as a gesture, and not its start.
const GESTURES = ["click", "touchend", "keydown"];

/**
 * Calls back inside each click, tap and key press, until the returned function is called. Safari starts
 * sound and grants a wake lock only there, where other browsers accept any gesture in the page's past.
 */
export function onGesture(callback: () => void): () => void {
  for (const type of GESTURES) addEventListener(type, callback, true);
  return () => {
    for (const type of GESTURES) removeEventListener(type, callback, true);
  };
}
