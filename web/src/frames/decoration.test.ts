import { expect, test } from "vitest";
import { decorationOf, isPale } from "./decoration";

test("a metal frame has its place and a crown, and any other the size of its group", () => {
  const bronze = decorationOf({ rank: 4, frame: { up_to: 5, look: "bronze" } });
  expect(bronze).toMatchObject({ label: "4th", crowned: true });
  const shining = decorationOf({ rank: 6, frame: { up_to: 10, look: "shining" } });
  expect(shining).toMatchObject({ label: "TOP 10", crowned: false });
  expect(decorationOf({ rank: 101, frame: null }).label).toBeUndefined();
});

test("pale plates are told from dark ones", () => {
  expect(isPale(["#FFF2C0", "#9fe0c0"])).toBe(true);
  expect(isPale(["#0000ff", "#a33b1c"])).toBe(false);
});
