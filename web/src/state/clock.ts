// The server's time. The device's own clock may be wrong, and a test clock stands still and jumps.

import { useEffect, useState } from "preact/hooks";
import { lead, type Sample, withSample } from "./serverTime";

let samples: Sample[] = [];

export function setServerTime(now: string) {
  samples = withSample(samples, { server: Date.parse(now), local: performance.now() });
}

export function serverNow(): number {
  return (samples[0] ? lead(samples[0]) : 0) + performance.now();
}

/** The server's time, with a fresh render every `everyMs` while `running`. */
export function useServerNow(everyMs: number, running = true): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs, running]);
  return serverNow();
}

export function secondsUntil(instant: string, now: number): number {
  return Math.max(0, (Date.parse(instant) - now) / 1000);
}
