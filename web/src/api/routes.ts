import { client } from "./player";
import type { Room } from "./types";

const PAGE_LIMIT = 100;
// A move that is sent twice is played once, so it can outlast a node's death or a database's restart.
const MOVE_RETRIES = 4;

function page(limit: number, cursor: string | null) {
  return { limit: Math.min(limit, PAGE_LIMIT), cursor };
}

/** What a player may choose about a game against bots. The mode has a default for each. */
export interface Opponents {
  players?: number;
  level?: string;
}

/** Which season's board, and which of its rows. With none of these it is the current one's top. */
export interface BoardPart {
  season?: string | null;
  around?: string;
  friends?: boolean;
}

export const api = {
  createGuest: (name: string) => client.post("/guests", { body: name === "" ? {} : { name } }),
  me: () => client.get("/me"),
  acknowledge: (notice_id: string) => client.post("/notices/{notice_id}/acknowledge", { notice_id }),
  acknowledgeRestriction: (restriction_id: string) =>
    client.post("/restrictions/{restriction_id}/acknowledge", { restriction_id }),

  games: () => client.get("/games"),
  modes: () => client.get("/modes"),
  guide: (mode: string) => client.get("/modes/{mode}/guide", { mode }),
  ladders: () => client.get("/ladders"),
  ladder: (ladder: string) => client.get("/ladders/{ladder}", { ladder }),
  seasons: (ladder: string) => client.get("/ladders/{ladder}/seasons", { ladder }),
  board: (ladder: string, limit: number, cursor: string | null, part: BoardPart = {}) =>
    client.get("/ladders/{ladder}/board", { ladder, ...part, ...page(limit, cursor) }),
  standing: (ladder: string, player_id: string, season: string | null = null) =>
    client.get("/ladders/{ladder}/players/{player_id}", { ladder, player_id, season }),
  entries: (player_id: string, limit: number, cursor: string | null) =>
    client.get("/players/{player_id}/entries", { player_id, ...page(limit, cursor) }),
  career: (ladder: string, player_id: string, season: string | null) =>
    client.get("/ladders/{ladder}/players/{player_id}/career", { ladder, player_id, season }),
  opponents: (ladder: string, player_id: string, limit: number, cursor: string | null = null) =>
    client.get("/ladders/{ladder}/players/{player_id}/opponents", { ladder, player_id, limit, cursor }),

  queue: (mode: string) => client.get("/modes/{mode}/queue", { mode }),
  createTicket: (mode: string, attributes: Record<string, string>) =>
    client.post("/tickets", { body: { mode, attributes } }),
  acceptTicket: (ticket_id: string) => client.post("/tickets/{ticket_id}/accept", { ticket_id }),
  ticket: (ticket_id: string) => client.get("/tickets/{ticket_id}", { ticket_id }),
  cancelTicket: (ticket_id: string) => client.delete("/tickets/{ticket_id}", { ticket_id }),

  blocks: (player_id: string) => client.get("/players/{player_id}/blocks", { player_id }),
  block: (player_id: string, other_id: string) =>
    client.put("/players/{player_id}/blocks/{other_id}", { player_id, other_id }),
  unblock: (player_id: string, other_id: string) =>
    client.delete("/players/{player_id}/blocks/{other_id}", { player_id, other_id }),

  createMatch: (mode: string, opponents: Opponents = {}) =>
    client.post("/matches", { body: { mode, ...opponents } }),
  match: (match_id: string) => client.get("/matches/{match_id}", { match_id }),
  stakes: (match_id: string) => client.get("/matches/{match_id}/stakes", { match_id }),
  move: (match_id: string, ask: number, move: unknown) =>
    client.post("/matches/{match_id}/moves", { match_id, body: { ask, move } }, { retries: MOVE_RETRIES }),
  leave: (match_id: string) => client.post("/matches/{match_id}/leave", { match_id }),
  return: (match_id: string) => client.post("/matches/{match_id}/return", { match_id }),
  replay: (match_id: string, cursor: string | null) =>
    client.get("/matches/{match_id}/replay", { match_id, ...page(PAGE_LIMIT, cursor) }),

  pastMatches: (player_id: string, limit: number, cursor: string | null) =>
    client.get("/players/{player_id}/matches", { player_id, ...page(limit, cursor) }),
  statistics: (player_id: string) => client.get("/players/{player_id}/statistics", { player_id }),

  rooms: (game: string | null, limit: number, cursor: string | null) =>
    client.get("/rooms", { game, ...page(limit, cursor) }),
  createRoom: (mode: string, listed: boolean, options: Room["options"]) =>
    client.post("/rooms", { body: { mode, listed, options } }),
  room: (code: string) => client.get("/rooms/{code}", { code }),
  joinRoom: (code: string, seat?: number) => client.post("/rooms/{code}/join", { code, body: { seat } }),
  watchRoom: (code: string) => client.post("/rooms/{code}/watch", { code }),
  leaveRoom: (code: string) => client.post("/rooms/{code}/leave", { code }),
  addBot: (code: string, seat: number, level?: string) =>
    client.post("/rooms/{code}/bots", { code, body: { seat, level } }),
  removeBot: (code: string, seat: number) => client.delete("/rooms/{code}/bots/{seat}", { code, seat }),
  removePlayer: (code: string, player_id: string) =>
    client.delete("/rooms/{code}/players/{player_id}", { code, player_id }),
  startRoom: (code: string) => client.post("/rooms/{code}/start", { code }),

  tournaments: (limit: number, cursor: string | null) => client.get("/tournaments", page(limit, cursor)),
  tournament: (tournament_id: string) => client.get("/tournaments/{tournament_id}", { tournament_id }),
  bracket: (tournament_id: string) => client.get("/tournaments/{tournament_id}/bracket", { tournament_id }),
  register: (tournament_id: string, team?: string, party?: boolean) =>
    client.post("/tournaments/{tournament_id}/register", { tournament_id, body: { team, party } }),
  checkIn: (tournament_id: string) => client.post("/tournaments/{tournament_id}/check-in", { tournament_id }),
  withdraw: (tournament_id: string) =>
    client.post("/tournaments/{tournament_id}/withdraw", { tournament_id }),
};
