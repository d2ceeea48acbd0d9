import { expect, test } from "vitest";
import type { Mode } from "../api/types";
import { timeControl } from "./timeControl";

test.each([
  [{ total_seconds: 300, increment_seconds: 3 }, "5 min + 3 s"],
  [{ total_seconds: 90, move_seconds: 5 }, "90 s each, 5 s free a move"],
  [{ total_seconds: 604_800, increment_seconds: 86_400 }, "7 days + 1 day"],
  [{ move_seconds: 259_200, pace: "correspondence" }, "3 days a move"],
  [{ move_seconds: 60, bank_seconds: 7200, loses_on_time: true }, "1 min a move, 2 h in the bank"],
  [{ move_seconds: 10, bank_seconds: 20 }, null],
])("%j is %s", (clock, words) => expect(timeControl({ pace: "live", ...clock } as Mode)).toBe(words));
