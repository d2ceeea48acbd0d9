// The places on the board that a move can name.
import { listed, RESOURCES } from "./cards";
import { cornerAt, cornersOf, distance, edgeAt, hexAt, hexesAt, type Point, SIDE } from "./geometry";
import type { Board, Move, Piece, View } from "./model";

export type Placing = Piece | "robber";

export interface Spot extends Point {
  /** The number of its hex, corner or edge. */
  at: number;
  name: string;
  /** More than one only for the robber, where there is a choice of victim. */
  moves: Move[];
}

/** In how many of 36 rolls a number comes up. */
export function odds(number: number): number {
  return 6 - Math.abs(7 - number);
}

export function hexName({ terrain, numbers }: Board, hex: number): string {
  const resource = terrain[hex] ?? null;
  return resource === null ? "the desert" : `${RESOURCES[resource]} ${numbers[hex]}`;
}

export function cornerName(board: Board, corner: number): string {
  const port = board.ports.find(({ edge }) => cornersOf(edge).includes(corner));
  const harbour = port ? [port.resource === null ? "a port" : `the ${RESOURCES[port.resource]} port`] : [];
  return listed([...hexesAt(corner).map((hex) => hexName(board, hex)), ...harbour]);
}

function edgeName(board: Board, edge: number): string {
  const beside = hexesAt(...cornersOf(edge));
  const sides = beside.map((hex) => hexName(board, hex));
  if (sides.length > 1) return `between ${listed(sides)}`;
  // One hex can have three coastal edges.
  const [shore, land] = [edgeAt(edge), hexAt(beside[0] ?? 0)];
  const upright = Math.abs(shore.y - land.y) < 1 ? "" : shore.y < land.y ? "north-" : "south-";
  return `on the ${upright}${shore.x < land.x ? "west" : "east"} coast of ${sides[0]}`;
}

function located(board: Board, move: Move): Omit<Spot, "moves"> | null {
  if ("hex" in move) return { ...hexAt(move.hex), at: move.hex, name: `on ${hexName(board, move.hex)}` };
  if ("edge" in move) return { ...edgeAt(move.edge), at: move.edge, name: edgeName(board, move.edge) };
  if (!("corner" in move)) return null;
  return { ...cornerAt(move.corner), at: move.corner, name: `by ${cornerName(board, move.corner)}` };
}

export function spotsFor(placing: Placing | null, board: Board, moves: Move[]): Spot[] {
  const spots = new Map<number, Spot>();
  for (const move of moves) {
    const place = move.type === placing && located(board, move);
    if (place) spots.set(place.at, { ...place, moves: [...(spots.get(place.at)?.moves ?? []), move] });
  }
  return [...spots.values()];
}

/** What the seat in turn has to place before anything else. */
export function demanded({ phase, free_roads }: View): Placing | null {
  if (phase === "opening_settlement") return "settlement";
  if (phase === "opening_road" || free_roads > 0) return "road";
  return phase === "robber" ? "robber" : null;
}

export function nearest(spots: Spot[], to: Point): Spot | undefined {
  return spots.toSorted((a, b) => distance(a, to) - distance(b, to))[0];
}

export const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** Left and right go row by row, so that they miss no spot. Up and down keep to their line as best they can. */
export function towards(spots: Spot[], from: Spot, arrow: string): Spot | undefined {
  const step = arrow === "ArrowRight" || arrow === "ArrowDown" ? 1 : -1;
  if (arrow === "ArrowLeft" || arrow === "ArrowRight") {
    const row = ({ y }: Point) => Math.round(y / (0.75 * SIDE));
    const inOrder = spots.toSorted((a, b) => row(a) - row(b) || a.x - b.x);
    return inOrder.at((inOrder.indexOf(from) + step) % spots.length);
  }
  const along = ({ y }: Point) => (y - from.y) * step;
  const cost = (spot: Point) => along(spot) + 1.5 * Math.abs(spot.x - from.x);
  return spots.filter((spot) => along(spot) > 1).toSorted((a, b) => cost(a) - cost(b))[0];
}
