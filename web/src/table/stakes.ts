// What it costs a player to leave a match that is still on, or to stay away from it.

import type { Match, SeatedMatch } from "../api/types";
import { isCorrespondence } from "../state/correspondence";
import { findMode, scoreUnit } from "../state/hall";
import { amount } from "../wording";

function penalty({ ladder, you }: SeatedMatch): string {
  return you.leave_change < 0
    ? `Leaving costs ${amount(you.leave_change, scoreUnit(ladder))} unless you rejoin before the match ends.`
    : "There is no penalty for leaving now.";
}

export function leavingCost(match: SeatedMatch): string {
  if (match.tournament !== null) return "A bot takes over your seat, and your side plays on without you.";
  if (match.ladder === null) return "Nothing is at stake in this match, so leaving is free.";
  return `${penalty(match)} A bot takes over your seat, and a round that has begun still counts for you.`;
}

/** Whether resigning now would call the match off, and not lose it. */
export function wouldAbort({ clock }: Match): boolean {
  return clock?.forfeits === true && clock.yet_to_move.length > 0;
}

export function abortingCost({ tournament }: SeatedMatch): string {
  if (tournament !== null) return "Your opponent takes this match of the tournament.";
  return "Not everyone has moved yet, so it will not count. You may have to wait before you can search again.";
}

export function resigningCost({ ladder, tournament }: SeatedMatch): string {
  const loss = "You lose the match, whatever the score, and cannot come back to it.";
  if (tournament !== null) return `${loss} It counts in the tournament like any other loss.`;
  return `${loss} ${ladder === null ? "No rating is at stake." : "It is rated like any other loss."}`;
}

export function absenceCost(match: SeatedMatch): string {
  if (match.you.leave === "leave") return leavingCost(match);
  const counts = match.ladder !== null || match.tournament !== null;
  return `It goes on without you, and you can lose it by staying away.${counts ? " Its result still counts." : ""}`;
}

/** Whether the player would be missed: others are playing, or a rating rests on it and it does not pause. */
export function needsPlayer(match: Match): match is SeatedMatch {
  const seat = match.you && match.seats[match.you.seat];
  if (match.state !== "playing" || match.external || !seat || seat.forfeited) return false;
  if (isCorrespondence(match)) return false;
  const mode = findMode(match.mode);
  return mode?.kind !== "solo" || (match.ladder !== null && !mode.pauses);
}

/** As `needsPlayer`, unless they have already left. */
export function isSeatedAt(match: Match): match is SeatedMatch {
  return needsPlayer(match) && match.seats[match.you.seat]?.presence !== "left";
}
