// Works out the server's time from the times in its messages, which arrive late by varying amounts.

const REMEMBERED_MS = 10_000;
/** The messages of one commit have the same time, but arrive closer together than this. */
const SAME_INSTANT_MS = 200;

export interface Sample {
  server: number;
  /** When it arrived, by the device's own steady clock. */
  local: number;
}

/** Keeps the recent samples that no later one has beaten, so the first is the one that came most quickly. */
export function withSample(samples: Sample[], sample: Sample): Sample[] {
  const last = samples.at(-1);
  // Only a test clock stands still.
  if (last?.server === sample.server && sample.local - last.local > SAME_INSTANT_MS) return [sample];
  const kept = (old: Sample) => sample.local - old.local < REMEMBERED_MS && lead(old) > lead(sample);
  return [...samples.filter(kept), sample];
}

/** How far the server's clock is ahead of the device's, at least. */
export function lead({ server, local }: Sample): number {
  return server - local;
}
