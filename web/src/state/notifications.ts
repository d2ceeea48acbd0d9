// The page's side of public/service-worker.js.
import { effect, signal } from "@preact/signals";

// Both exist only on secure pages, and not on every phone.
const supported = "Notification" in window && "serviceWorker" in navigator;
export const notifying = signal(supported ? Notification.permission : "denied");

// Only a player who wants notifications gets the worker. A browser that blocks storage refuses it.
effect(() => {
  if (notifying.value !== "granted") return;
  navigator.serviceWorker.register("/service-worker.js").catch(() => (notifying.value = "denied"));
});

/** Only the player's own press may lead here. */
export async function askToNotify() {
  notifying.value = await Notification.requestPermission();
}

async function tellWorker(message: object) {
  if (notifying.peek() === "granted") (await navigator.serviceWorker.ready).active?.postMessage(message);
}

/** A tap on it brings this tab forward, or opens `url` if the tab has gone. */
export function showNotification(title: string, body: string, url: string) {
  void tellWorker({ type: "show", title, body, url });
}

export function closeNotification() {
  void tellWorker({ type: "close" });
}
