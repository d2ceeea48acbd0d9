// The client that our pages use, and that games use. It imports nothing from outside this folder.
import { type Access, baseOf } from "./access.js";
import { isTransient, pause, send } from "./http.js";
import type { HallEvent, Inputs, Method, Reply, Route } from "./types.js";

export { Refusal, refusedWith, Unreachable } from "./http.js";
export { type ClientMessage, connect, type Line, type Listener, type Push } from "./socket.js";
export type { HallEvent, Schemas } from "./types.js";
export { BadWebhook, verifyWebhook } from "./webhooks.js";

export interface CallOptions {
  /**
   * How many more times to send what is safe to repeat, after a 429, a 503 or no answer. 4 unless given.
   * Even with 0, a 429 that asks for two seconds or less is waited for, up to four times.
   */
  retries?: number;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type Options = Access & CallOptions;

export interface FeedOptions {
  /** An event's id or a page's `next` to go on after, or "now". Without one, it begins with the oldest. */
  cursor?: string;
  pollMs?: number;
  /** Ends the loop. */
  signal?: AbortSignal;
}

type Caller<M extends Method> = <R extends Route<M>>(
  route: R,
  ...rest: object extends Inputs<M, R>
    ? [inputs?: Inputs<M, R>, options?: CallOptions]
    : [inputs: Inputs<M, R>, options?: CallOptions]
) => Promise<Reply<M, R>>;

export class Ladderhall {
  readonly get = this.#caller("get");
  readonly post = this.#caller("post");
  readonly put = this.#caller("put");
  readonly patch = this.#caller("patch");
  readonly delete = this.#caller("delete");
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = { ...options, url: baseOf(options) };
  }

  /** The feed, for a server key. It waits for more at the end, and waits through an outage. */
  async *events({ cursor, pollMs = 500, signal }: FeedOptions = {}): AsyncGenerator<HallEvent, void> {
    let down = false;
    while (!signal?.aborted) {
      const page = await this.get("/events", { cursor }, { signal }).catch((error) => {
        if (signal?.aborted) return;
        if (!isTransient(error)) throw error;
        // Otherwise a wrong URL would look like a feed with no events.
        if (!down) console.warn(`The feed cannot be read, and will be tried until it can: ${error}`);
      });
      down = !page;
      cursor = page?.next ?? cursor;
      if (page?.events.length) yield* page.events;
      else await pause(pollMs, signal);
    }
  }

  #caller<M extends Method>(method: M) {
    const call = (route: string, inputs: Record<string, unknown> = {}, options?: CallOptions) => {
      return send({ retries: 4, ...this.#options, ...options, method, route, inputs });
    };
    return call as Caller<M>;
  }
}
