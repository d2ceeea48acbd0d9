import { signal } from "@preact/signals";
import type { Restriction } from "../api/types";
import { secondsUntil, useServerNow } from "./clock";

export const restrictions = signal<Restriction[]>([]);

/** Copies race, but a restriction only moves on: it is made, then acknowledged, then lifted. */
function stage({ ends_at, lifted_at }: Restriction): number {
  return lifted_at === null ? Number(ends_at !== null) : 2;
}

function merged(list: Restriction[], copy: Restriction): Restriction[] {
  if (!list.some(({ id }) => id === copy.id)) return [...list, copy];
  return list.map((known) => (known.id === copy.id && stage(copy) >= stage(known) ? copy : known));
}

export function acceptRestriction(copy: Restriction) {
  restrictions.value = merged(restrictions.value, copy);
}

/** Call before asking the hall, and give its answer to the result: what was pushed meanwhile is kept. */
export function beginRereadingRestrictions() {
  const before = new Set(restrictions.peek());
  return (read: Restriction[]) => {
    restrictions.value = restrictions.value.filter((known) => !before.has(known)).reduce(merged, read);
  };
}

/** All of it is left until it is acknowledged. */
function secondsLeft({ holds, ends_at, seconds }: Restriction, now: number): number {
  if (!holds) return 0;
  return ends_at === null ? seconds : Math.min(seconds, secondsUntil(ends_at, now));
}

/** The restriction of that kind that lasts the longest, with a fresh render each second. */
export function useClosure(
  of: Restriction["kind"] = "ranked",
): { restriction: Restriction; left: number } | undefined {
  const held = restrictions.value.filter(({ kind, holds }) => kind === of && holds);
  const now = useServerNow(1000, held.length > 0);
  return held
    .map((restriction) => ({ restriction, left: secondsLeft(restriction, now) }))
    .filter(({ left }) => left > 0)
    .toSorted((a, b) => b.left - a.left)[0];
}
