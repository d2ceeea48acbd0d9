// A hidden tab's own timers may be slowed to one a minute, and a worker's are not.
const due = new Map<number, () => void>();
const worker = new Worker(new URL("./alarm.worker.ts", import.meta.url));
worker.onmessage = ({ data: id }) => due.get(id)?.();

/** Calls back once after `ms`, also in the background, unless the returned function is called first. */
export function setAlarm(callback: () => void, ms: number): () => void {
  // The page's own timer runs too, in case the worker could not be loaded.
  const id = setTimeout(wake, ms);
  function cancel() {
    clearTimeout(id);
    due.delete(id);
  }
  function wake() {
    cancel();
    callback();
  }
  due.set(id, wake);
  worker.postMessage({ id, ms });
  return cancel;
}

export function repeatAlarm(callback: () => void, everyMs: number): () => void {
  let cancel = setAlarm(again, everyMs);
  function again() {
    cancel = setAlarm(again, everyMs);
    callback();
  }
  return () => cancel();
}
