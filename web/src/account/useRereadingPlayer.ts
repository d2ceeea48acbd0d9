import { useEffect } from "preact/hooks";
import { rereadMe } from "../state/connection";

/** Another browser's change of nickname, avatar or plate is not pushed, so a screen that shows them asks. */
export function useRereadingPlayer() {
  useEffect(() => {
    void rereadMe();
    addEventListener("focus", rereadMe);
    return () => removeEventListener("focus", rereadMe);
  }, []);
}
