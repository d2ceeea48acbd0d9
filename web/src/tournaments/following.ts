// Keeping up with a tournament, without a crowd of watchers all reading it at each change.
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/routes";
import type { Tournament } from "../api/types";
import { setServerTime } from "../state/clock";
import { type Loading, useLoading } from "../state/loading";
import { notices } from "../state/notices";
import { ownChanges, tournamentNews } from "../state/tournaments";

const SHORTEST_GAP_MS = 1000;
/** With every entrant on the page, reads that are not shared then come to about 300 a second at any size. */
const GAP_MS_PER_ENTRANT = 3;

function useInView(): boolean {
  const [inView, setInView] = useState(!document.hidden);
  useEffect(() => {
    const look = () => setInView(!document.hidden);
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);
  return inView;
}

/**
 * Loads, and loads again once a push is newer than what it has. `load` is given that push's `seq`.
 * `crowd` is how many may be doing the same, where the hall cannot answer them all with one read.
 */
export function useFollowed<T extends { seq: number }>(
  id: string,
  load: (seq: number | undefined) => Promise<T>,
  inputs: unknown[],
  crowd: (value: T) => number = () => 0,
): Loading<T> {
  const pushed = tournamentNews.value?.id === id ? tournamentNews.value.seq : undefined;
  const [rereads, setRereads] = useState(0);
  // A read that is under way is waited for, or on a slow line each would be overtaken by the next.
  const [reading, setReading] = useState(true);
  const last = useRef({ seq: -1, at: -Infinity });
  const loading = useLoading(() => {
    last.current = { seq: pushed ?? -1, at: performance.now() };
    setReading(true);
    return load(pushed).finally(() => setReading(false));
  }, [rereads, ownChanges.value, ...inputs]);

  const { value } = loading;
  const inView = useInView();
  const behind = inView && !reading && (pushed ?? -1) > Math.max(last.current.seq, value?.seq ?? -1);
  useEffect(() => {
    if (!behind) return;
    const spread = value ? crowd(value) * GAP_MS_PER_ENTRANT : 0;
    const rest = last.current.at + Math.max(SHORTEST_GAP_MS, spread) - performance.now();
    // A push reaches everyone at once, so each waits a different time.
    const timer = setTimeout(() => setRereads(rereads + 1), Math.max(rest, (Math.random() * spread) / 2));
    return () => clearTimeout(timer);
  }, [behind, rereads]);
  return loading;
}

export async function readTournament(id: string): Promise<Tournament> {
  const tournament = await api.tournament(id);
  setServerTime(tournament.now);
  return tournament;
}

/** An input for what shows the player's own part: they get a notice whenever it changes without them. */
export function latestNotice(id: string): string | undefined {
  return notices.value.findLast(({ tournament }) => tournament === id)?.id;
}
