import { notifying, reachable, setNotifying } from "../state/notifications";

const AWAY = "your turns in long games, challenges and tournament matches";

function whileAway(): string {
  switch (notifying.value) {
    case "unsupported":
      return "This browser has no notifications here. On an iPhone or iPad, first add this page to the Home Screen.";
    case "denied":
      return "Notifications are blocked in this browser’s settings for the site.";
    case "off":
      return `You can be told of ${AWAY}, even with this page closed.`;
    case "on":
      return reachable.value === false
        ? "This browser could not be set up for notifications with the page closed. It still tells you of a match while the page is open."
        : `This browser tells you of ${AWAY}, even with the page closed.`;
  }
}

/** For a player who waits. With `away`, they need not keep the page open. */
export function NotifyOffer({ away }: { away?: boolean }) {
  const promise = notifying.value === "on" ? ", and will be notified of a match." : ".";
  return (
    <p class="quiet" aria-live="polite">
      {away ? whileAway() : `Keep this page open. You can use other tabs meanwhile${promise}`}{" "}
      {notifying.value === "off" && (
        <button type="button" class="link" onClick={() => setNotifying(true)}>
          {away ? "Notify me" : "Notify me of a match"}
        </button>
      )}
    </p>
  );
}

export function NotifySetting() {
  const on = notifying.value === "on";
  return (
    <section class="panel stack" aria-label="Notifications">
      <h2>Notifications</h2>
      <p class="quiet" aria-live="polite">
        {whileAway()}
      </p>
      {(on || notifying.value === "off") && (
        <button type="button" class="button" onClick={() => setNotifying(!on)}>
          {on ? "Turn notifications off" : "Turn notifications on"}
        </button>
      )}
    </section>
  );
}
