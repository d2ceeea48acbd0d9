import { list } from "../api";
import { type Wire, withKey } from "../session";

export type Tournament = Wire["Tournament"];
export type Entrant = Wire["Entrant"];
/** A pairing with its entrants, in order of seat. One that is not known yet is missing. */
export type Pairing = Wire["Pairing"] & { id: string; sides: (Entrant | undefined)[] };

export interface PairingFilter {
  round?: number;
  player?: string;
  undecided?: boolean;
}

// An arena's standings can take seconds to write out.
const PATIENT = { timeoutMs: 60_000 };

function joined({ pairings, entrants }: Wire["Pairings"]): Pairing[] {
  return pairings.map((pairing) => ({
    ...pairing,
    id: `${pairing.round}/${pairing.position}`,
    sides: pairing.entrants.map((own) => entrants.find(({ number }) => number === own)),
  }));
}

export const tournaments = {
  all: list("tournaments", (hall, page) => hall.get("/tournaments", page)),
  schedules: () => withKey((hall) => hall.get("/tournaments/schedules")),
  create: (body: Wire["TournamentRequest"]) => withKey((hall) => hall.post("/tournaments", { body })),
};

/** What can be read of one tournament, and done to it. */
export function tournament(tournament_id: string) {
  const own = { tournament_id };
  const at = ({ round, position }: Pairing) => ({ tournament_id, round, position });
  return {
    read: () => withKey((hall) => hall.get("/tournaments/{tournament_id}", own)),
    bracket: () => withKey((hall) => hall.get("/tournaments/{tournament_id}/bracket", own)),
    entrants: (player?: string) =>
      list("entrants", (hall, page) =>
        hall.get("/tournaments/{tournament_id}/entrants", { ...own, player, ...page }),
      ),
    standings: (player?: string) =>
      list("rows", (hall, page) =>
        hall.get("/tournaments/{tournament_id}/standings", { ...own, player, ...page }),
      ),
    pairings: (filter: PairingFilter) =>
      list("rows", async (hall, page) => {
        const found = await hall.get("/tournaments/{tournament_id}/pairings", { ...own, ...filter, ...page });
        return { rows: joined(found), next: found.next };
      }),
    file: (kind: "csv" | "trf") =>
      withKey((hall) => hall.get(`/tournaments/{tournament_id}/standings.${kind}`, own, PATIENT)),

    enter: ([player_id = "", ...team_mates]: string[]) =>
      withKey((hall) =>
        hall.put("/tournaments/{tournament_id}/entrants/{player_id}", {
          ...own,
          player_id,
          body: { team_mates },
        }),
      ),
    remove: (player_id: string, reason: string) =>
      withKey((hall) =>
        hall.delete("/tournaments/{tournament_id}/entrants/{player_id}", { ...own, player_id, reason }),
      ),
    preview: (pairing: Pairing, body: Wire["PairingOutcome"]) =>
      withKey((hall) =>
        hall.post("/tournaments/{tournament_id}/pairings/{round}/{position}/decision/preview", {
          ...at(pairing),
          body,
        }),
      ).then(joined),
    decide: (pairing: Pairing, body: Wire["DecisionRequest"]) =>
      withKey((hall) =>
        hall.put("/tournaments/{tournament_id}/pairings/{round}/{position}/decision", {
          ...at(pairing),
          body,
        }),
      ),
    extend: (body: Wire["DeadlineRequest"], pairing?: Pairing) =>
      withKey((hall) =>
        pairing
          ? hall.put("/tournaments/{tournament_id}/pairings/{round}/{position}/deadline", {
              ...at(pairing),
              body,
            })
          : hall.put("/tournaments/{tournament_id}/deadline", { ...own, body }),
      ),
    pause: (reason: string) =>
      withKey((hall) => hall.put("/tournaments/{tournament_id}/pause", { ...own, body: { reason } })),
    resume: () => withKey((hall) => hall.delete("/tournaments/{tournament_id}/pause", own)),
    cancel: () => withKey((hall) => hall.delete("/tournaments/{tournament_id}", own)),
  };
}
