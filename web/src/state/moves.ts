import { effect } from "@preact/signals";
import type { SeatedMatch } from "../api/types";
import { connection, tellHall } from "./connection";
import { matches } from "./live";

const PATIENCE_MS = 1000;

/**
 * The hall gives back network lag only for a move that comes over the socket. False if no push has shown the
 * turn to be over in time: the move can then be sent again, since it is never played twice.
 */
export async function movedBySocket({ id, you, clock }: SeatedMatch, move: unknown): Promise<boolean> {
  if (!clock?.forfeits || clock.pace !== "live" || connection.value !== "online") return false;
  tellHall({ type: "move", match: id, ask: you.ask, move });
  let stop = () => {};
  const over = await new Promise<boolean>((resolve) => {
    setTimeout(() => resolve(false), PATIENCE_MS);
    stop = effect(() => {
      const match = matches.value.get(id);
      if (match?.you?.ask !== you.ask || !match.seats[you.seat]?.turn) resolve(true);
    });
  });
  stop();
  return over;
}
