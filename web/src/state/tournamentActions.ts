import { api } from "../api/routes";
import type { Tournament } from "../api/types";
import { attempt } from "./actions";
import { rereadMe } from "./connection";
import { ownChanges, tournamentNews } from "./tournaments";

/** Takes the reply to one of the player's own requests. */
export function acceptOwnChange({ id, seq }: Tournament) {
  tournamentNews.value = { id, seq };
  ownChanges.value += 1;
  void rereadMe();
}

export function change(request: () => Promise<Tournament>) {
  return attempt("tournament", async () => acceptOwnChange(await request()));
}

export const checkIn = (id: string) => change(() => api.checkIn(id));
