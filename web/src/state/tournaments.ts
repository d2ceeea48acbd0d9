import { signal } from "@preact/signals";

/** The ids of the tournaments that the player is still in. */
export const enteredTournaments = signal<string[]>([]);
/** The latest word that a tournament has changed, from a push or from the player's own action. */
export const tournamentNews = signal<{ id: string; seq: number } | null>(null);
/** Counts the player's own actions, whose effect is shown at once however large the tournament is. */
export const ownChanges = signal(0);
