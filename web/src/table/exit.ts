import type { Match } from "../api/types";
import type { Route } from "../state/route";

/** The room or tournament that a match belongs to, if any. */
export function exitOf({ room, tournament }: Match): { to: Route; label: string } | null {
  if (room !== null) return { to: { screen: "room", id: room }, label: "Back to the room" };
  if (tournament !== null)
    return { to: { screen: "tournament", id: tournament }, label: "Back to the tournament" };
  return null;
}
