// How a match ended, in words.
import type { Match, PastMatch } from "../api/types";
import { capitalised, ordinal } from "../wording";
import { homeSide, ownFirst, sideName, soleLeader } from "./sides";

interface Outcome {
  title: string;
  note: string | null;
  /** Null for a spectator, a draw, a place between first and last, or a match without a result. */
  won: boolean | null;
}

export function neverStarted({ ended_by }: Pick<Match, "ended_by">): boolean {
  return ended_by === "failed" || ended_by === "unconfirmed";
}

/** Among more than two sides, whoever is not first has a place and has not simply lost. */
export function pastOutcome(match: PastMatch): string {
  const { outcome, places, seats, seat } = match;
  if (outcome === "void" && neverStarted(match)) return "Not started";
  if (match.ended_by === "aborted") return "Aborted";
  const place = places && places.length > 2 ? places[seats[seat]?.side ?? 0] : undefined;
  return outcome === "lost" && place !== undefined ? `${ordinal(place)} place` : capitalised(outcome);
}

const CUT_SHORT = new Map([
  ["forfeit", "by forfeit"],
  ["timeout", "on time"],
  ["agreement", "by agreement"],
]);

/** How a match ended before its game did, if it did. */
export function cutShort({ ended_by }: Pick<Match, "ended_by">): string | undefined {
  return CUT_SHORT.get(ended_by ?? "");
}

function timeoutReason(match: Match, winner: number | null): string {
  if (winner === null) return "Time ran out, but the other side could not have won, so it is a draw.";
  // Among more sides, or over several rounds, the places do not tell whose time it was.
  if (match.totals.length > 2 || match.round_count !== 1) return "A player ran out of time.";
  const loser = 1 - winner;
  return `${match.you && loser === homeSide(match) ? "You" : sideName(match, loser)} ran out of time.`;
}

function reason(match: Match, winner: number | null): string | null {
  const { ended_by, totals, round_wins, seats, you } = match;
  if (ended_by === "forfeit") {
    const gone = seats.filter((seat) => seat.forfeited);
    if (gone.some(({ seat }) => seat === you?.seat)) return "You forfeited the match.";
    const sides = new Set(gone.map(({ side }) => sideName(match, side)));
    return `${[...sides].join(", ")} forfeited the match.`;
  }
  // The game's own server placed the sides, by rules that are not known here.
  if (match.external) return ended_by === "score" ? null : `Decided by: ${ended_by?.replaceAll("_", " ")}.`;
  if (ended_by === "timeout") return timeoutReason(match, winner);
  if (ended_by === "agreement") return "The players agreed to a draw.";
  if (ended_by === "absence") {
    const level =
      winner !== null && soleLeader(totals) === null ? ", with the game’s own rule for a tie" : "";
    return `Everyone was away, so the scores as they stood decided it${level}.`;
  }
  if (ended_by !== "score" && ended_by !== null) {
    return `The match was level, so the ${ended_by.replaceAll("_", " ")} decided it.`;
  }
  if (winner === null || match.round_count === null || seats.some((seat) => seat.forfeited)) return null;
  // A single round is placed by the game's own rules.
  if (match.round_count === 1) return null;
  if (soleLeader(totals) === null) return "The totals were level, so the rounds won decided it.";
  const outwon = Math.max(...round_wins) > (round_wins[winner] ?? 0);
  return outwon ? "The total decides, whoever won more rounds." : null;
}

function outcome(match: Match): Outcome {
  const { state, places, ended_by } = match;
  if (ended_by === "moderator") {
    return { title: "Match void", note: "A moderator voided this match, so it does not count.", won: null };
  }
  if (state === "void" && neverStarted(match)) {
    return {
      title: "Not started",
      note: "The game could not start this match. It does not count.",
      won: null,
    };
  }
  if (state === "void" && ended_by === "aborted") {
    const note = "It ended before everyone had made a first move, so it does not count.";
    return { title: "Match aborted", note, won: null };
  }
  if (state === "void" && ended_by === "server") {
    return { title: "Match void", note: "The game voided this match, so it does not count.", won: null };
  }
  if (state === "void" && ended_by === "bracket") {
    return {
      title: "Match void",
      note: "The tournament’s bracket was corrected, so this match does not count.",
      won: null,
    };
  }
  if (state === "void" && ended_by === "outage") {
    return {
      title: "Match called off",
      note: "A server fault cut a player off, so the match does not count.",
      won: null,
    };
  }
  if (state === "void" && ended_by === "absence") {
    return {
      title: "Match called off",
      note: "Everyone was away during the opening, so it does not count.",
      won: null,
    };
  }
  if (state === "void" || ended_by === "game_error") {
    const note =
      ended_by === "game_error"
        ? "The game ran into a fault or was replaced by a new version, so the match was stopped."
        : "This match could not be played out.";
    return { title: "Match void", note, won: null };
  }
  if (state === "abandoned" || places === null) {
    const note =
      ended_by === "expired" ? "The game never told us how it ended." : "Nobody was left at the table.";
    return { title: "Match abandoned", note, won: null };
  }
  const winner = soleLeader(places.map((place) => -place));
  const note = reason(match, winner);
  if (match.you === null) {
    return { title: winner === null ? "Draw" : `${sideName(match, winner)} won`, note, won: null };
  }
  const own = places[homeSide(match)] ?? 0;
  const level = places.filter((place) => place === own).length;
  if (winner === homeSide(match)) return { title: "Victory", note, won: true };
  if (level === places.length) return { title: "Draw", note, won: null };
  if (places.length === 2) return { title: "Defeat", note, won: false };
  const title = level > 1 ? `Joint ${ordinal(own)}` : `${ordinal(own)} place`;
  const between = own > Math.min(...places) && own < Math.max(...places);
  return { title, note, won: between ? null : own === Math.min(...places) };
}

/** `score` is given for two sides. The totals leave out a round that was broken off, so a match cut short has none. */
export function verdict(match: Match): Outcome & { score: string | null } {
  const scored = match.totals.length === 2 && !cutShort(match) && match.state !== "void";
  const told = !match.external || match.rounds.length > 0;
  return {
    ...outcome(match),
    score: scored && told ? ownFirst(match.totals, homeSide(match)).join(":") : null,
  };
}
