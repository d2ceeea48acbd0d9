import type { Match } from "../api/types";
import { isCorrespondence } from "../state/correspondence";
import type { Route } from "../state/route";

/** The room, tournament or list that a match belongs to, if any. */
export function exitOf(match: Match): { to: Route; label: string } | null {
  const { room, tournament, you } = match;
  if (you && isCorrespondence(match)) return { to: { screen: "correspondence" }, label: "Your games" };
  if (room !== null) return { to: { screen: "room", id: room }, label: "Back to the room" };
  if (tournament !== null)
    return { to: { screen: "tournament", id: tournament }, label: "Back to the tournament" };
  return null;
}
