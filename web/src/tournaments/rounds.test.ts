import { expect, test } from "vitest";
import type { Pairing } from "../api/types";
import { inRound, partAround, roundTitle, type Section } from "./rounds";

function side(section: Section, sizes: number[]): Pairing[][] {
  return sizes.map((size) => Array(size).fill({ section }));
}

const HALVING = Array.from({ length: 10 }, (_, round) => 2 ** (9 - round));
const KNOCKOUT = side("winners", HALVING);
const DOUBLE = [
  ...KNOCKOUT,
  ...side(
    "losers",
    HALVING.slice(1).flatMap((size) => [size, size]),
  ),
  ...side("final", [1, 1]),
];

test("every pairing of 1,024 entrants lies in a small part of its side of the bracket", () => {
  for (const [round, pairings] of DOUBLE.entries()) {
    for (const [index, { section }] of pairings.entries()) {
      const { columns, number, count } = partAround({ round, index }, DOUBLE);
      const own = columns.find((column) => column.round === round);
      expect(own && own.from <= index && index < own.to).toBe(true);
      expect(
        columns.every(
          ({ round, from, to }) =>
            [1, 2, 4, 8].includes(to - from) && DOUBLE[round]?.[to - 1]?.section === section,
        ),
      ).toBe(true);
      expect(number).toBeLessThan(count);
    }
  }
});

test("a bracket of two is its final", () => {
  const rounds = side("winners", [1]);
  expect(partAround({ round: 0, index: 0 }, rounds)).toEqual({
    columns: [{ round: 0, from: 0, to: 1 }],
    number: 0,
    count: 1,
  });
  expect(roundTitle(rounds, 0)).toBe("Final");
});

test("double elimination names each side's rounds", () => {
  expect([0, 9, 10, 27, 28, 29].map((round) => roundTitle(DOUBLE, round))).toEqual([
    "Winners’ round 1",
    "Winners’ final",
    "Losers’ round 1",
    "Losers’ final",
    "Final",
    "Second final",
  ]);
});

test("changing round keeps to the same branch", () => {
  expect(inRound({ round: 0, index: 301 }, 2, KNOCKOUT)).toEqual({ round: 2, index: 75 });
  expect(inRound({ round: 2, index: 75 }, 1, KNOCKOUT)).toEqual({ round: 1, index: 150 });
  expect(inRound({ round: 10, index: 75 }, 11, DOUBLE)).toEqual({ round: 11, index: 75 });
});
