// The game comes from its own server. The search and the leaderboard come straight from the hall.
import { connect, Ladderhall } from "#ladderhall";

/** @typedef {import("#ladderhall").Schemas} Schemas */
/** @typedef {{ names: string[], side: number, grid: number[][], turn: number, ending?: { loser: number | null } }} Table */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const item = (/** @type {string} */ text) =>
  Object.assign(document.createElement("li"), { textContent: text });

/** @type {Ladderhall} */
let hall;
/** @type {Schemas["Ticket"] | undefined} */
let ticket;
let playing = false;

/** @param {string} text */
function say(text) {
  part("message").textContent = text;
}

/** @type {(path: string, form?: Record<string, string>) => Promise<unknown>} */
async function ask(path, form = {}) {
  const reply = await fetch(path, { method: "POST", body: new URLSearchParams(form) });
  const answer = await reply.json();
  if (!reply.ok) say(answer.message);
  return reply.ok ? answer : undefined;
}

function showButtons() {
  const searching = ticket?.state === "waiting";
  part("search").hidden = part("practise").hidden = playing || searching;
  part("cancel").hidden = !searching;
  part("resign").hidden = !playing;
}

/** @param {Schemas["Ticket"]} pushed */
function showTicket(pushed) {
  ticket = pushed;
  if (ticket.state === "waiting") say("Looking for an opponent. If nobody comes, you play the computer.");
  else if (ticket.state !== "matched") say("The search has ended.");
  showButtons();
}

/** @param {Table | null} table */
function showTable(table) {
  playing = table !== null && !table.ending;
  showButtons();
  part("grid").hidden = table === null;
  if (table === null) return;
  const { names, side, grid, turn, ending } = table;
  part("result").hidden = true;
  if (ending) say(ending.loser === null ? "It is a draw." : ending.loser === side ? "You lost." : "You won!");
  else
    say(
      `You are ${side ? "yellow" : "red"}, against ${names[1 - side]}. ${turn === side ? "Your turn." : ""}`,
    );
  const columns = grid.map((discs, column) => {
    const button = document.createElement("button");
    button.ariaLabel = `Column ${column + 1}`;
    button.disabled = !playing || turn !== side;
    button.onclick = () => ask("/move", { column: String(column) });
    for (let row = 0; row < 6; row++)
      button.appendChild(document.createElement("span")).dataset.side = String(discs[row] ?? "");
    return button;
  });
  part("grid").replaceChildren(...columns);
}

/** @param {{ entries: Schemas["Entry"][], rating: Schemas["RatingChange"], rank: number | null }} result */
function showResult({ entries, rating, rank }) {
  const lines = [
    `Rating ${rating.before} → ${rating.after}`,
    ...entries.map(({ reason, change }) => `${change < 0 ? "" : "+"}${change} for the ${reason}`),
    `Your chance against ${rating.opponents} was ${Math.round(100 * rating.expected)}%`,
    rank === null ? `${rating.placement_left} more to get a place` : `${rating.tier}, in place ${rank}`,
  ];
  part("result").replaceChildren(...lines.map(item));
  part("result").hidden = false;
  void showBoard();
}

async function showBoard() {
  const { rows } = await hall.get("/ladders/{ladder}/board", { ladder: "elo", limit: 10 });
  part("board").replaceChildren(...rows.map(({ player, score }) => item(`${player.name}, ${score}`)));
}

async function enter() {
  const access = /** @type {{ url: string, token: string } | undefined} */ (await ask("/admit"));
  if (!access) return;
  hall = new Ladderhall(access);
  connect(access, { pushed: (push) => push.type === "ticket" && showTicket(push.ticket) });
  const updates = new EventSource("/updates");
  updates.onopen = () => {
    part("sign-in").hidden = true;
    part("lobby").hidden = false;
  };
  updates.onerror = () => say("The game's server is not answering. Reload the page.");
  updates.onmessage = ({ data }) => {
    const { table, result, message } = JSON.parse(data);
    if (table !== undefined) showTable(table);
    if (result) showResult(result);
    if (message) say(message);
  };
  part("games").setAttribute("href", `${access.url}/#/games?token=${access.token}`);
  say("");
  await showBoard();
}

part("sign-in").onsubmit = async (event) => {
  event.preventDefault();
  const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
  if (await ask("/sign-in", { name: `${form.get("name")}`, password: `${form.get("password")}` }))
    await enter();
};
part("cancel").onclick = () => ticket && hall.delete("/tickets/{ticket_id}", { ticket_id: ticket.id });
for (const action of ["search", "practise", "resign"]) part(action).onclick = () => ask(`/${action}`);
await enter();
