// What the player can see, and how they are called back from another tab.
import { computed, signal } from "@preact/signals";
import { route } from "./route";

export const hidden = signal(document.hidden);
/** True from a match being found behind the player's back until they look. */
export const foundUnseen = signal(false);
/** The match whose table the player is looking at. */
export const matchInView = computed(() =>
  !hidden.value && route.value.screen === "table" ? route.value.id : null,
);

document.addEventListener("visibilitychange", () => {
  hidden.value = document.hidden;
  if (!document.hidden) foundUnseen.value = false;
});

/** Asks the browser not to freeze this tab, by holding a lock until the returned function is called. */
export function stayAwake(): () => void {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  // Locks are missing on insecure pages, and refused where storage is blocked.
  navigator.locks?.request("ladderhall.awake", { mode: "shared" }, () => held).catch(() => {});
  return release;
}
