// A tournament's settings and scores, in a player's words.
import type { Tournament } from "../api/types";
import { counted, duration, whole } from "../wording";

export const FORMAT_NAMES: Record<Tournament["format"], string> = {
  knockout: "Knockout",
  double_elimination: "Double elimination",
  round_robin: "Round robin",
  swiss: "Swiss",
  arena: "Arena",
};

const TIE_BREAKS: Record<string, [short: string, name: string, meaning: string]> = {
  buchholz_cut_1: ["BH-1", "Buchholz cut 1", "The sum of your opponents’ points, without the lowest."],
  buchholz: ["BH", "Buchholz", "The sum of all your opponents’ points."],
  sonneborn_berger: [
    "SB",
    "Sonneborn-Berger",
    "The points of those you beat, and half of those you drew with.",
  ],
  direct_encounter: ["DE", "Direct encounter", "Your points against those who are level with you."],
  wins: ["Wins", "Wins", "How many rounds you won."],
};

export function tieBreak(id: string) {
  const [short, name, meaning] = TIE_BREAKS[id] ?? [id, id, ""];
  return { short, name, meaning };
}

const FRACTIONS: Record<number, string> = { 25: "¼", 33: "⅓", 50: "½", 67: "⅔", 75: "¾" };

/** "2½". Rarer fractions, which larger tables and their tie-breaks give, are decimals. */
export function score(points: number): string {
  const hundredths = Math.round(points * 100);
  const fraction = FRACTIONS[hundredths % 100];
  return fraction ? `${points < 1 ? "" : whole(Math.floor(points))}${fraction}` : whole(hundredths / 100);
}

export function pointsOf(points: number): string {
  return `${score(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;
}

export function isElimination({ format }: Tournament): boolean {
  return format === "knockout" || format === "double_elimination";
}

/** Whether withdrawing is only a pause. */
export function canComeBack({ format, open }: Tournament): boolean {
  return open && (format === "swiss" || format === "arena");
}

function formatRules({ format, rounds, cycles, lasts, table_size }: Tournament): string[] {
  const shared = "You score the share of your table that you beat, and half for a tie";
  const scoring = table_size > 2 ? shared : "A win is 1 point and a draw is ½";
  switch (format) {
    case "knockout":
      return ["Win and you go through. Lose and you are out."];
    case "double_elimination":
      return [
        "A first loss sends you to the losers’ side, and a second puts you out.",
        "The winners of the two sides meet in the final. If the unbeaten one loses it, it is played once more.",
      ];
    case "round_robin":
      return [`Everyone meets everyone ${cycles === 1 ? "once" : "twice"}.`, `${scoring}.`];
    case "swiss":
      return [
        `You play ${counted(rounds ?? 0, "round")} against others with about your score. Nobody is knocked out.`,
        `${scoring}. A bye is 1 point.`,
        "You can join late or sit out, until the last round is paired. A round that you miss scores nothing.",
      ];
    case "arena":
      return [
        `Play as many games as you can in ${duration(lasts ?? 0)}. You are paired again as soon as you are free, and can join or pause at any time.`,
        table_size > 2 ? `${shared}, times 2.` : "A win is 2 points and a draw is 1.",
        "After two wins in a row you are on a streak: games count double, up to and including the first that you do not win.",
        "A game that is still on at the end does not count.",
      ];
  }
}

const DRAW_RULES: Record<Tournament["draws"], string> = {
  replay: "you play again with the seats changed. If three more are drawn, the better seed goes through",
  seed: "the better seed goes through",
  organiser: "the organiser decides who goes through",
};

export function rulesOf(tournament: Tournament): string[] {
  const { playoff, best_of, draws, rated } = tournament;
  return [
    ...formatRules(tournament),
    best_of > 1 && `Each pairing is the best of ${best_of} matches, and stops once it is decided.`,
    playoff !== null && `The best ${playoff} then play a knockout for the title, seeded by their places.`,
    (playoff !== null || isElimination(tournament)) &&
      `After a draw${playoff === null ? "" : " in the knockout"}, ${DRAW_RULES[draws]}.`,
    rated ? "Its matches are rated." : "No rating is at stake.",
  ].filter((rule) => rule !== false);
}

export function conditionsOf({ entry }: Tournament): string[] {
  return [
    entry.min_rating !== null && `a rating of at least ${whole(entry.min_rating)}`,
    entry.max_rating !== null && `a rating of at most ${whole(entry.max_rating)}`,
    entry.min_matches > 0 && `${counted(entry.min_matches, "finished match")} of this game`,
  ].filter((condition) => condition !== false);
}
