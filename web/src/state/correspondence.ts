// What the page keeps of correspondence play. It never moves the player to another screen.
import { signal } from "@preact/signals";
import type { Match, Ticket } from "../api/types";

/** The searches that stay open with the page closed. */
export const openSearches = signal<Ticket[]>([]);
/** Rises whenever one of the player's correspondence matches has changed. */
export const correspondenceNews = signal(0);

export function isCorrespondence({ clock }: Pick<Match, "clock">): boolean {
  return clock?.pace === "correspondence";
}

export function acceptSearch(copy: Ticket) {
  const others = openSearches.value.filter(({ id }) => id !== copy.id);
  openSearches.value = copy.state === "waiting" ? [...others, copy] : others;
}
