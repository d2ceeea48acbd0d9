import { useLayoutEffect, useState } from "preact/hooks";
import { explain } from "../api/http";
import { type Loan, lend, REVIEW } from "../replay/fromConsole";
import { api } from "./api";

async function read(id: string): Promise<Loan> {
  try {
    return { match: await api.match(id), frames: await api.frames(id) };
  } catch (error) {
    return explain(error);
  }
}

/** Nothing is lent until the moderator asks, since a plug-in's board could listen too. */
export function WatchReplay({ id }: { id: string }) {
  const [asked, setAsked] = useState(false);
  // At once: a plain effect waits for a frame, and this tab is about to be hidden.
  useLayoutEffect(() => (asked ? lend(id, () => read(id)) : undefined), [asked, id]);
  const ask = () => setAsked(true);
  return (
    <a
      class="button"
      href={`/${REVIEW}${id}`}
      target="_blank"
      rel="noopener"
      onClick={ask}
      onAuxClick={ask}
      onContextMenu={ask}
    >
      Watch the replay
    </a>
  );
}
