// Phones show notifications only through a service worker. This one has no other job: it handles no
// request and caches nothing, so an upgrade of the hall reaches every page.

// The tag makes one notification of those from several tabs.
const TAG = "match";

addEventListener("install", () => skipWaiting());

function showNotification({ title, body, url }, tab) {
  // The tab goes by its id, since the address that a worker sees is the one that the tab first loaded.
  return registration.showNotification(title, { body, tag: TAG, renotify: true, data: { tab, url } });
}

async function closeNotification() {
  for (const notification of await registration.getNotifications({ tag: TAG })) notification.close();
}

async function bringForward({ tab, url }) {
  const open = await clients.get(tab);
  return open ? open.focus() : clients.openWindow(url);
}

addEventListener("message", (event) => {
  event.waitUntil(
    event.data.type === "show" ? showNotification(event.data, event.source.id) : closeNotification(),
  );
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
});
