import { effect, signal } from "@preact/signals";
import type { Player } from "../api/types";
import { remembered } from "./remembered";
import { handed, keepHanded } from "./tokenFromLink";

/** A guest's only credential, unless a game's own server has handed this tab another. */
export const token = handed === null ? remembered("token") : signal<string | null>(handed);

effect(() => {
  if (handed === null || token.value !== null) return;
  keepHanded(null);
  location.reload();
});

/** Whether their name and their account are on a game's own server. */
export function keptByGame({ id }: Player): boolean {
  return !id.startsWith("lh_");
}
