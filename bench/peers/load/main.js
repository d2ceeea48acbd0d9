// The load. It takes one command a line as JSON, and answers each with a line.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as boardgame from "./boardgame.js";
import { churn, counts } from "./churn.js";
import * as colyseus from "./colyseus.js";
import * as ladderhall from "./ladderhall.js";
import { Pace } from "./pace.js";

const protocols = { boardgame, colyseus, ladderhall };
const pace = new Pace();
const tables = [];

const commands = {
  async seat(order) {
    const seated = await protocols[order.protocol].seat(order, pace);
    if (seated.length !== order.tables) throw new Error(`${seated.length} of ${order.tables} tables opened.`);
    await Promise.all(seated.map((table) => table.seated));
    tables.push(...seated);
  },

  /** The tables make from `least` to `most` moves each, evenly spread. */
  async advance({ least, most }) {
    const step = (most - least) / tables.length;
    const goals = new Map(tables.map((table, index) => [table, table.moves + least + step * index]));
    const behind = (table) => table.moves < goals.get(table);
    pace.rush(behind);
    while (tables.some(behind)) await sleep(20);
  },

  play: ({ rate }) => (rate ? pace.hold(rate) : pace.rush()),
  rest: () => pace.rest(),
  measured: () => pace.measured(),
  /** The changes at the tables that none of these players made. */
  others: () => tables.reduce((sum, table) => sum + table.version - table.moves, 0),
  ping: ladderhall.ping,
  churn,
  counts: () => counts,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...order } = JSON.parse(line);
  console.log(JSON.stringify((await commands[command](order)) ?? null));
}
process.exit(0);
