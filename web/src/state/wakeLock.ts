// A phone that locks its screen drops the connection, which costs the player their search or their turn.
import { computed, effect } from "@preact/signals";
import { onGesture } from "./gestures";
import { liveTable, ticket } from "./live";
import { hidden } from "./tab";

/** Holds a lock until the returned function is called. */
function holdWakeLock(): () => void {
  let lock: Promise<WakeLockSentinel | null> | null = null;
  function request() {
    // The API is missing on insecure pages. After a refusal or a revocation, the next gesture asks again.
    lock ??= navigator.wakeLock?.request("screen").then(
      (granted) => {
        granted.onrelease = () => (lock = null);
        return granted;
      },
      () => (lock = null),
    );
  }
  request();
  const stopAsking = onGesture(request);
  return () => {
    stopAsking();
    void lock?.then((granted) => granted?.release());
  };
}

export function keepScreenOn() {
  // A browser takes the lock from a hidden page, so each return asks for a new one.
  const needed = computed(() => !hidden.value && (ticket.value !== null || liveTable() !== undefined));
  effect(() => (needed.value ? holdWakeLock() : undefined));
}
