// The routes that only a tournament's own pages use. With a push's `seq`, its watchers share one read.
import { client } from "./player";

export interface PageOf {
  limit: number;
  cursor?: string;
  seq?: number;
  player?: string;
}

export interface PairingFilter {
  round?: number;
  player?: string;
  undecided?: boolean;
}

export const tournaments = {
  bracket: (tournament_id: string, seq?: number) =>
    client.get("/tournaments/{tournament_id}/bracket", { tournament_id, seq }),
  standings: (tournament_id: string, page: PageOf) =>
    client.get("/tournaments/{tournament_id}/standings", { tournament_id, ...page }),
  entrants: (tournament_id: string, page: PageOf) =>
    client.get("/tournaments/{tournament_id}/entrants", { tournament_id, ...page }),
  pairings: (tournament_id: string, page: PageOf & PairingFilter) =>
    client.get("/tournaments/{tournament_id}/pairings", { tournament_id, ...page }),
  register: (tournament_id: string, body: { team?: string; party?: boolean } = {}) =>
    client.post("/tournaments/{tournament_id}/register", { tournament_id, body }),
  withdraw: (tournament_id: string) =>
    client.post("/tournaments/{tournament_id}/withdraw", { tournament_id }),
};
