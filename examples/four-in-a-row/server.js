// The game's HTTP server: its page, what a player can ask for, and a stream of updates for each page.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { BadWebhook, Refusal } from "#ladderhall";
import { Mistake, sessions, signIn } from "./accounts.js";
import * as ranked from "./ranked.js";
import * as tables from "./tables.js";

/** @typedef {import("node:http").IncomingMessage} Request */
/** @typedef {import("node:http").ServerResponse} Response */

const LARGEST_BODY = 65_536;
const FILES = new Map([
  ["/", ["page/index.html", "text/html"]],
  ["/page.css", ["page/page.css", "text/css"]],
  ["/page.js", ["page/page.js", "text/javascript"]],
  ["/client.js", ["client.js", "text/javascript"]],
]);

/** @type {Record<string, (account: import("./accounts.js").Account, form: URLSearchParams) => unknown>} */
const ACTIONS = {
  "/practise": ({ id }) => tables.isPlaying(id) || tables.open([id, null]),
  "/move": ({ id }, form) => tables.move(id, Number(form.get("column"))),
  "/resign": ({ id }) => tables.resign(id),
  "/admit": (account) => ranked.admit(account),
  "/search": ({ id }) => ranked.search(id),
};

/** @param {Request} request */
async function bodyOf(request) {
  let body = "";
  for await (const chunk of request.setEncoding("utf8")) {
    body += chunk;
    if (body.length > LARGEST_BODY) throw new Mistake("That is too long.");
  }
  return body;
}

/** @type {(player: string, response: Response) => void} */
function streamUpdates(player, response) {
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  const page = {
    player,
    send: (/** @type {object} */ update) => response.write(`data: ${JSON.stringify(update)}\n\n`),
  };
  tables.pages.add(page);
  response.on("close", () => tables.pages.delete(page));
  tables.show(player);
}

/** @type {(request: Request, response: Response) => Promise<unknown>} */
async function answer(request, response) {
  const { url = "/", method, headers } = request;
  const [file, type] = FILES.get(url) ?? [];
  if (file) {
    const content = await readFile(new URL(file, import.meta.url));
    return response.writeHead(200, { "Content-Type": `${type}; charset=utf-8` }).end(content);
  }
  const body = await bodyOf(request);
  if (url === "/webhook") return ranked.receiveWebhook(body, headers).then(() => response.end());
  const form = new URLSearchParams(body);
  if (url === "/sign-in" && method === "POST") {
    const session = signIn(form.get("name") ?? "", form.get("password") ?? "");
    return response.setHeader("Set-Cookie", `session=${session}; HttpOnly; SameSite=Strict`).end("{}");
  }
  const account = sessions.get(/\bsession=([\w-]+)/.exec(headers.cookie ?? "")?.[1] ?? "");
  if (!account) throw new Mistake("Sign in first.");
  if (url === "/updates") return streamUpdates(account.id, response);
  const action = method === "POST" && ACTIONS[url];
  return action
    ? response.end(JSON.stringify((await action(account, form)) ?? {}))
    : response.writeHead(404).end();
}

const server = createServer((request, response) =>
  answer(request, response).catch((error) => {
    // The hall words its refusals for players, such as that of a player who is restricted.
    const expected = [Mistake, Refusal, BadWebhook].some((kind) => error instanceof kind);
    if (!expected) console.error(error);
    response
      .writeHead(expected ? 400 : 500)
      .end(JSON.stringify({ message: expected ? error.message : "Try again soon." }));
  }),
);
await ranked.listen();
server.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Four in a Row is serving at http://127.0.0.1:${port}`);
});
