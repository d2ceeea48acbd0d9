// The API names a field as a program sends it. A form names it by its label.
import { explain, refusedWith } from "../api/http";

const LABELS: Record<string, string> = {
  change: "Change",
  reason: "Reason",
  report: "Cite a report",
  seconds: "Length",
  since: "All since",
  until: "Until",
  url: "URL",
};

const REASONS: [RegExp, string][] = [
  [/^String should have at most (\d+) characters/, "it can have at most $1 characters"],
  [/^String should have at least 1 character/, "it cannot be empty"],
  [/^String should match pattern .*/, "it cannot hold control characters."],
  [/^Input should be less than or equal to (\d+)\.$/, "it can be at most $1."],
  [/^Input should be less than .*/, "it is too far ahead."],
];

export interface FieldRefusal {
  field: string;
  text: string;
}

/** The field that a refusal names, with its reason in plain words. */
export function fieldRefusal(error: unknown): FieldRefusal | undefined {
  const [, field, reason = ""] = /^([\w.]+): (.*)$/s.exec(explain(error)) ?? [];
  if (!refusedWith(error, "invalid_request") || field === undefined) return undefined;
  const [pattern, plain] = REASONS.find(([pattern]) => pattern.test(reason)) ?? [];
  return { field, text: pattern && plain ? reason.replace(pattern, plain) : reason };
}

export function explainInForm(error: unknown): string {
  const refused = fieldRefusal(error);
  return refused && refused.field in LABELS ? `${LABELS[refused.field]}: ${refused.text}` : explain(error);
}
