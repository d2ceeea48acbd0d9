// The games in play, and the pages that show them. They know nothing of Ladderhall either.
import { Mistake, nameOf } from "./accounts.js";
import { computerMove, drop, emptyGrid, hasFour, openColumns } from "./rules.js";

/**
 * `players` are account ids by side, with null for the computer. `loser` is null after a draw.
 * @typedef {{ loser: number | null, by: "four" | "full" | "resignation" | "time" }} Ending
 * @typedef {{ players: (string | null)[], grid: number[][], turn: number, timer?: NodeJS.Timeout,
 *   onEnd(ending: Ending): void }} Table
 */

const [MOVE_MS, COMPUTER_MS] = [60_000, 300];
/** @type {Map<string | null, Table>} */
const tables = new Map();
/** @type {Set<{ player: string, send(update: object): void }>} */
export const pages = new Set();

/** @param {string} player */
export const isHere = (player) => [...pages].some((page) => page.player === player);

/** @param {string} player */
export const isPlaying = (player) => tables.has(player);

/** @type {(player: string | null, update: object) => void} */
export function tell(player, update) {
  for (const page of pages) if (page.player === player) page.send(update);
}

/** @type {(player: string | null, table?: Table, ending?: Ending) => void} */
export function show(player, table = tables.get(player), ending = undefined) {
  if (!table) return tell(player, { table: null });
  const { players, grid, turn } = table;
  tell(player, { table: { names: players.map(nameOf), side: players.indexOf(player), grid, turn, ending } });
}

/** @type {(players: Table["players"], onEnd?: Table["onEnd"]) => void} */
export function open(players, onEnd = () => {}) {
  const table = { players, grid: emptyGrid(), turn: 0, onEnd };
  for (const player of players.filter((each) => each !== null)) {
    // Only a practice game can still be on.
    if (isPlaying(player)) resign(player);
    tables.set(player, table);
  }
  beginTurn(table);
}

/** @type {(player: string, column: number) => void} */
export function move(player, column) {
  const table = tables.get(player);
  if (table?.players[table.turn] !== player) throw new Mistake("It is not your turn.");
  if (!openColumns(table.grid).includes(column)) throw new Mistake("There is no room there.");
  play(table, column);
}

/** @param {string} player */
export function resign(player) {
  const table = tables.get(player);
  if (table) end(table, { loser: table.players.indexOf(player), by: "resignation" });
}

/** @type {(table: Table, column: number) => void} */
function play(table, column) {
  table.grid = drop(table.grid, column, table.turn);
  if (hasFour(table.grid, table.turn)) return end(table, { loser: 1 - table.turn, by: "four" });
  if (openColumns(table.grid).length === 0) return end(table, { loser: null, by: "full" });
  table.turn = 1 - table.turn;
  beginTurn(table);
}

/** @param {Table} table */
function beginTurn(table) {
  clearTimeout(table.timer);
  table.timer =
    table.players[table.turn] === null
      ? setTimeout(() => play(table, computerMove(table.grid, table.turn)), COMPUTER_MS)
      : setTimeout(() => end(table, { loser: table.turn, by: "time" }), MOVE_MS);
  for (const player of table.players) show(player, table);
}

/** @type {(table: Table, ending: Ending) => void} */
function end(table, ending) {
  clearTimeout(table.timer);
  for (const player of table.players) {
    tables.delete(player);
    show(player, table, ending);
  }
  table.onEnd(ending);
}
