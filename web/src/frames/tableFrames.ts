// What the people at the open table wear.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { coins } from "../api/coins";
import { api } from "../api/routes";
import type { Match, Plate, Seat, Standing } from "../api/types";
import { findMode } from "../state/hall";
import { useLoading, usePolling } from "../state/loading";
import { type Decoration, decorationOf } from "./decoration";

const REREAD_MS = 5 * 60_000;

const worn = signal<{ standings?: Standing[]; plates?: Plate[] }>({});

/** Dresses the seats while mounted. A failed reading leaves them as they were, until the next. */
export function useFrames(match: Match, roundsShown: number) {
  const ladder = findMode(match.mode)?.frame_ladder ?? null;
  const people = match.seats.flatMap((seat) => seat.player ?? []);
  const plated = match.seats.some((seat) => seat.plate !== null);
  const occasions = [roundsShown, usePolling(REREAD_MS)];
  const standings = useLoading(
    async () => (ladder === null ? [] : Promise.all(people.map((player) => api.standing(ladder, player)))),
    [ladder, ...occasions],
  ).value;
  const plates = useLoading(
    async () => (plated ? (await coins.shop()).plates : []),
    [plated, ...occasions],
  ).value;
  useEffect(() => {
    worn.value = { standings, plates };
    return () => {
      worn.value = {};
    };
  }, [standings, plates]);
}

export function wornBy(seat: Seat): Decoration {
  const { standings, plates } = worn.value;
  return decorationOf(
    standings?.find(({ player }) => player.id === seat.player),
    plates?.find(({ id }) => id === seat.plate),
  );
}
