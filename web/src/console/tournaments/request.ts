// From the form for a new tournament to its request, and from a refusal back to the form's field.
import { refusedWith } from "../../api/http";
import { capitalised } from "../../wording";
import type { Entered } from "../Action";
import { instantOf } from "../fields";
import { type FieldRefusal, fieldRefusal } from "../refusals";
import type { Wire } from "../session";

type Request = Wire["TournamentRequest"];

export const MOST_PRIZES = 100;

/** A field that does not apply is not in the form, and so is left out. */
export function requestOf(entered: Entered, request_id: string): Request {
  const number = (name: string) => (entered(name) === "" ? undefined : Number(entered(name)));
  const word = <K extends keyof Request>(name: K) => (entered(name) || undefined) as Request[K];
  const lasts = number("lasts");
  return {
    request_id,
    title: entered("title"),
    mode: entered("mode"),
    format: word("format"),
    starts_at: instantOf(entered("starts_at")),
    rounds: number("rounds"),
    lasts: lasts && lasts * Number(entered("unit")),
    cycles: number("cycles"),
    playoff: number("playoff"),
    table_size: number("table_size"),
    best_of: number("best_of"),
    draws: word("draws"),
    seeding: word("seeding"),
    check_in: entered("check_in") === "yes",
    max_entrants: number("max_entrants"),
    entry: {
      invited: entered("entry") === "invited",
      min_rating: number("entry.min_rating"),
      max_rating: number("entry.max_rating"),
      min_matches: number("entry.min_matches"),
    },
    rated: entered("rated") === "yes",
    prizes: Array.from({ length: MOST_PRIZES }, (_, place) => number(`prizes.${place}`) ?? []).flat(),
  };
}

/** Refusals that compare two settings name neither as their field. */
const COMPARISONS: [RegExp, field: string, text: string][] = [
  [/^max_entrants is at most (\S+) .*/, "max_entrants", "This format takes at most $1."],
  [
    /^a playoff of (\d+) needs more than the (\d+) .*/,
    "playoff",
    "Only $2 may enter, so $1 cannot go through.",
  ],
  [/^min_rating is above .*/, "entry.max_rating", "It is below the lowest rating, so nobody could enter."],
  [/^prizes go from .*/, "prizes.0", "No prize may be larger than the one before it."],
];

export function trace(error: unknown): FieldRefusal | undefined {
  if (refusedWith(error, "wrong_mode")) return { field: "mode", text: error.message };
  const refused = fieldRefusal(error);
  if (refused === undefined) return undefined;
  const [pattern, field = refused.field, text = ""] =
    COMPARISONS.find(([own]) => own.test(refused.text)) ?? [];
  return { field, text: pattern ? refused.text.replace(pattern, text) : capitalised(refused.text) };
}
