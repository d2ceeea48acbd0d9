import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type Failure, failureOf } from "../api/http";
import type { Loading } from "../state/loading";

// With no socket to tell it that the hall is back, the console keeps asking.
const OFFLINE_RETRY_MS = 3000;

const readings = signal(0);

/** Reads all that is on the screen again, since one action can change several of its parts. */
export function reread() {
  readings.value += 1;
}

/** Reads on mount, when `inputs` change, and `everyMs` after each answer. The old value stays meanwhile. */
export function useReading<T>(read: () => Promise<T>, inputs: unknown[], everyMs?: number): Loading<T> {
  const [state, setState] = useState<{ value?: T; failure?: Failure }>({});
  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    async function run(skip: boolean) {
      let wait = skip ? (everyMs ?? OFFLINE_RETRY_MS) : everyMs;
      try {
        const value = skip ? undefined : await read();
        if (wanted && !skip) setState({ value });
      } catch (error) {
        const failure = failureOf(error);
        if (failure.kind === "offline") wait = OFFLINE_RETRY_MS;
        if (wanted) setState(({ value }) => ({ value, failure }));
      }
      if (wanted && wait) timer = setTimeout(() => run(document.hidden), wait);
    }
    void run(false);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [readings.value, ...inputs]);
  function retry() {
    setState(({ value }) => ({ value }));
    reread();
  }
  return { value: state.value, failure: state.failure, retry };
}
