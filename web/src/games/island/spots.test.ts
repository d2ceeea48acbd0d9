import { expect, test } from "vitest";
import { cornerAt, edgeAt, hexAt } from "./geometry";
import { ARROWS, nearest, type Spot, towards } from "./spots";

test.each([
  ["corners", 54, cornerAt],
  ["edges", 72, edgeAt],
  ["hexes", 19, hexAt],
])("the arrows lead to every one of any %s", (_, count, pointAt) => {
  let seed = 1;
  function chance() {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  }
  for (let board = 0; board < 50; board++) {
    const share = chance() ** 2;
    const spots: Spot[] = Array.from({ length: count }, (_, at) => ({
      ...pointAt(at),
      at,
      name: "",
      moves: [],
    })).filter(() => chance() < share);
    const first = nearest(spots, { x: 0, y: 0 });
    const reached = new Set(first ? [first] : []);
    for (const spot of reached) {
      for (const arrow of ARROWS) reached.add(towards(spots, spot, arrow) ?? spot);
    }
    expect(reached.size).toBe(spots.length);
  }
});
