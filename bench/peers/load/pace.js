// When tables move, and what is measured of their moves.

import { setTimeout as sleep } from "node:timers/promises";

const share = (sorted, part) => sorted[Math.ceil(sorted.length * part) - 1] ?? 0;

export class Pace {
  #waiting = [];
  #underWay = 0;
  #eager = () => false;
  #timer = null;
  #delays = [];
  #since = performance.now();

  offer(table) {
    if (this.#eager(table)) this.#move(table);
    else this.#waiting.push(table);
  }

  moved(delay) {
    this.#underWay -= 1;
    this.#delays.push(delay);
  }

  /** Each table for which `eager` holds moves as soon as it can. */
  rush(eager = () => true) {
    this.#stop();
    this.#eager = eager;
    for (const table of this.#waiting.splice(0)) this.offer(table);
  }

  /** Moves fall due at random, however slow the answers are. The table that has waited longest takes each. */
  hold(rate) {
    this.#stop();
    let due = performance.now();
    this.#timer = setInterval(() => {
      while (due <= performance.now() && this.#waiting.length) {
        if (this.#move(this.#waiting.shift())) due -= (Math.log(1 - Math.random()) * 1000) / rate;
      }
    }, 1);
  }

  /** Returns once every move that was sent has been shown. */
  async rest() {
    this.#stop();
    while (this.#underWay) await sleep(20);
  }

  /** Since the last call. */
  measured() {
    const now = performance.now();
    const delays = Float64Array.from(this.#delays.splice(0)).sort();
    const seconds = (now - this.#since) / 1000;
    this.#since = now;
    return { moves: delays.length, seconds, p50: share(delays, 0.5), p99: share(delays, 0.99) };
  }

  #move(table) {
    const moved = table.move();
    if (moved) this.#underWay += 1;
    return moved;
  }

  #stop() {
    this.#eager = () => false;
    clearInterval(this.#timer);
  }
}
