import { useEffect } from "preact/hooks";
import { api } from "../api/routes";
import { player } from "../state/live";

async function reread() {
  const before = player.peek();
  // A failure needs no report: the next connection reads it again.
  const me = await api.me().catch(() => null);
  if (me !== null && player.peek() === before) player.value = me.player;
}

/** Another browser's change of nickname, avatar or plate is not pushed, so a screen that shows them asks. */
export function useRereadingPlayer() {
  useEffect(() => {
    void reread();
    addEventListener("focus", reread);
    return () => removeEventListener("focus", reread);
  }, []);
}
