import { askToNotify, notifying } from "../state/notifications";

export function NotifyOffer() {
  return (
    <p class="quiet" aria-live="polite">
      Keep this page open. You can use other tabs meanwhile
      {notifying.value === "granted" ? ", and will be notified of a match. " : ". "}
      {notifying.value === "default" && (
        <button type="button" class="link" onClick={askToNotify}>
          Notify me of a match
        </button>
      )}
    </p>
  );
}
