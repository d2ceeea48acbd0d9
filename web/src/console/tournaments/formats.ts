// What the console says of the formats and their settings.
import { conditionsOf, isElimination } from "../../tournaments/wording";
import { duration, whole } from "../../wording";
import type { Tournament } from "./api";

export const REFRESH_MS = 5000;

export const DRAWS: Record<Tournament["draws"], string> = {
  replay: "They play again",
  seed: "The better seed goes through",
  organiser: "The organiser decides",
};

export const SEEDINGS: Record<Tournament["seeding"], string> = {
  rating: "By rating",
  registration: "In order of registration",
  random: "By lot",
};

function conditions(of: Tournament): string {
  const limits = conditionsOf(of).join(" and ");
  return of.entry.invited ? "Only those you add" : limits ? `Those with ${limits}` : "Anyone";
}

/** Those that apply to it, by their labels. */
export function settingsOf(of: Tournament): [label: string, value: string][] {
  const all = {
    Rounds: of.rounds !== null && whole(of.rounds),
    Duration: of.lasts !== null && duration(of.lasts),
    "They meet": of.format === "round_robin" && (of.cycles === 1 ? "Once" : "Twice"),
    Playoff: of.playoff !== null && `The best ${whole(of.playoff)}`,
    "At a table": of.table_size > 2 && whole(of.table_size),
    "Best of": of.best_of > 1 && whole(of.best_of),
    "After a draw": (isElimination(of) || of.playoff !== null) && DRAWS[of.draws],
    Seeding: of.format !== "arena" && SEEDINGS[of.seeding],
    "Who may enter": conditions(of),
    Rated: of.rated ? "Yes" : "No",
    Prizes: of.prizes.length > 0 && `${of.prizes.map(whole).join(" · ")} coins`,
  };
  return Object.entries(all).flatMap(([label, value]) => (value ? [[label, value]] : []));
}
