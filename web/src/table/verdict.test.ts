import { expect, test } from "vitest";
import type { Match, PastMatch } from "../api/types";
import { scoredUpTo } from "./sides";
import { pastOutcome, verdict } from "./verdict";

/** Three rounds between lone players, as the second of them sees it. */
function ended(totals: number[], places: number[] | null, rest: object = {}): Match {
  const seats = totals.map((_, seat) => ({ seat, side: seat, name: `Seat ${seat}`, forfeited: false }));
  const round_wins = totals.map(() => 1);
  return {
    state: "finished",
    ended_by: "score",
    round_count: 3,
    you: { seat: 1 },
    seats,
    totals,
    places,
    round_wins,
    ...rest,
  } as Match;
}

test.each([
  [[4, 9], [2, 1], "Victory"],
  [[9, 4], [1, 2], "Defeat"],
  [[4, 4], [1, 1], "Draw"],
  [[9, 4, 2], [1, 2, 3], "2nd place"],
  [[9, 9, 2], [1, 1, 3], "Joint 1st"],
  [[4, 4, 4], [1, 1, 1], "Draw"],
])("totals of %j, placed %j, are a %s", (totals, places, title) => {
  expect(verdict(ended(totals, places)).title).toBe(title);
});

test("a result that the totals or the stars would not suggest says why", () => {
  expect(verdict(ended([9, 4], [1, 2])).note).toBeNull();
  expect(verdict(ended([9, 4], [1, 2], { round_wins: [1, 2] })).note).toMatch("total decides");
  expect(verdict(ended([4, 4], [2, 1], { round_wins: [1, 2] })).note).toMatch("rounds won decided");
  expect(verdict(ended([4, 4], [2, 1], { ended_by: "tile_draw" })).note).toMatch("the tile draw decided");
});

test("a match without a result is neither won nor lost", () => {
  expect(verdict(ended([0, 4], null, { state: "void", ended_by: "game_error" }))).toMatchObject({
    title: "Match void",
    won: null,
  });
  expect(verdict(ended([0, 4], null, { state: "abandoned", ended_by: "abandoned" }))).toMatchObject({
    title: "Match abandoned",
    won: null,
  });
});

test("a spectator is told who won", () => {
  expect(verdict(ended([4, 9], [2, 1], { you: null }))).toMatchObject({
    title: "\u2068Seat 1\u2069 won",
    score: "4:9",
  });
});

test("rounds that are not yet shown add no points and no star", () => {
  const rounds = [
    [5, 1],
    [3, 3],
    [0, 2],
  ].map((points) => ({ points }));
  expect(scoredUpTo(ended([8, 6], [1, 2], { rounds }), 1)).toMatchObject({
    totals: [5, 1],
    round_wins: [1, 0],
  });
});

test("a table that everyone left is decided by its scores, or called off without any", () => {
  const decided = verdict(ended([3, 5], [2, 1], { ended_by: "absence" }));
  expect(decided).toMatchObject({ title: "Victory", score: "5:3", note: expect.stringMatching("away") });
  const calledOff = verdict(ended([0, 0], null, { ended_by: "absence", state: "void" }));
  expect(calledOff).toMatchObject({ title: "Match called off", score: null });
});

test("a moderator's void overrides a result", () => {
  const voided = verdict(ended([3, 0], [1, 2], { state: "void", ended_by: "moderator" }));
  expect(voided).toMatchObject({ note: expect.stringContaining("moderator"), score: null, won: null });
});

test("second of four has a place, and second of two has lost", () => {
  const past = (places: number[]) =>
    ({ outcome: "lost", places, seat: 0, seats: [{ side: 0 }] }) as PastMatch;
  expect(pastOutcome(past([2, 1, 3, 4]))).toBe("2nd place");
  expect(pastOutcome(past([2, 1]))).toBe("Lost");
});

test.each([
  ["timeout", [1, 2], "Defeat", "You ran out of time."],
  ["timeout", [2, 1], "Victory", "\u2068Seat 0\u2069 ran out of time."],
  ["timeout", [1, 1], "Draw", "Time ran out, but the other side could not have won, so it is a draw."],
  ["agreement", [1, 1], "Draw", "The players agreed to a draw."],
])("an ending by %s, placed %j, is a %s without a score", (ended_by, places, title, note) => {
  expect(verdict(ended([0, 0], places, { ended_by, round_count: 1 }))).toMatchObject({
    title,
    note,
    score: null,
  });
});

test("an aborted match has no result", () => {
  const aborted = { state: "void", ended_by: "aborted" };
  expect(verdict(ended([0, 0], null, aborted))).toMatchObject({ title: "Match aborted", won: null });
  expect(pastOutcome({ ...aborted, outcome: "void" } as unknown as PastMatch)).toBe("Aborted");
});
