"""Creating, changing and replaying webhooks. `deliveries` decides what is sent when."""

import re
from base64 import b64encode
from collections.abc import Collection
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from ladderhall.core.events import EventType
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY
from ladderhall.services.accounts import audit
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.store.accounts.keys import Key
from ladderhall.store.events import feed as stored_events
from ladderhall.store.events import webhooks
from ladderhall.store.events.feed import Event
from ladderhall.store.events.webhooks import Delivery, Webhook

MOST_WEBHOOKS = 10
OLD_SECRET_LASTS = DAY


@dataclass(frozen=True, slots=True)
class Health:
    webhook: Webhook
    waiting: int
    failures: int


def create(work: Work, key: Key, url: str, types: Collection[EventType], id_: str | None = None) -> Webhook:
    """The webhook gets only the events from now on."""
    existing = {webhook.id: webhook for webhook in webhooks.every(work.db)}
    if id_ in existing:
        return existing[id_]
    _check_url(work, url)
    if len(existing) >= MOST_WEBHOOKS:
        raise Refusal("webhooks_full.hall", most=MOST_WEBHOOKS)
    made = Webhook(
        id_ or work.new_id(),
        url,
        tuple(sorted(set(types))),
        _secret(work),
        work.now,
        stored_events.newest_of_all(work.db),
    )
    return _save(work, key, made, "created")


def every(work: Work) -> list[Health]:
    return [health(work, webhook) for webhook in webhooks.every(work.db)]


def show(work: Work, webhook: str) -> Health:
    return health(work, _known(work, webhook))


def health(work: Work, webhook: Webhook) -> Health:
    """Counting can be slow, so do not call this inside a write."""
    return Health(
        webhook, webhooks.count_waiting(work.db, webhook), webhooks.count_failures(work.db, webhook.id)
    )


def change(
    work: Work,
    key: Key,
    webhook: str,
    url: str | None,
    types: Collection[EventType] | None,
    enabled: bool | None,
) -> Webhook:
    """One that is enabled again goes on from where it stopped."""
    found, changes = _known(work, webhook), []
    if url is not None and url != found.url:
        _check_url(work, url)
        found = replace(found, url=url, throttled_until=None, probes_left=0)
        changes.append("new URL")
    if types is not None and set(types) != set(found.types):
        found = replace(found, types=tuple(sorted(set(types))))
        changes.append(" ".join(found.types) or "every type")
    if enabled is not None and enabled != (found.stopped_by is None):
        found = replace(found, stopped_by=None if enabled else "admin", failing_since=None)
        found = replace(found, throttled_until=None, probes_left=0)
        changes.append("resumed" if enabled else "paused")
    return _save(work, key, found, "changed", *changes) if changes else found


def rotate(work: Work, key: Key, webhook: str, id_: str | None = None) -> Webhook:
    """The old secret signs too for a while, so that the receiver can change over in its own time."""
    found = _known(work, webhook)
    # A second rotation would drop the only secret that the receiver has.
    if id_ and id_ == found.rotation:
        return found
    until = work.now + OLD_SECRET_LASTS
    return _save(
        work,
        key,
        replace(found, secret=_secret(work), old_secret=found.secret, old_secret_until=until, rotation=id_),
        "rotated",
    )


def remove(work: Work, key: Key, webhook: str) -> None:
    audit.record(work, key, "webhook.removed", webhook, _origin(_known(work, webhook)))
    webhooks.remove(work.db, webhook)


def failures(work: Work, webhook: str, before: int | None, limit: int) -> list[tuple[Delivery, Event]]:
    found = webhooks.failures(work.db, _known(work, webhook).id, before, limit)
    carried = stored_events.find(work.db, [delivery.event for delivery in found])
    return [(delivery, carried[delivery.event]) for delivery in found]


def replay_event(work: Work, key: Key, webhook: str, event: str) -> Webhook:
    found = _known(work, webhook)
    webhooks.schedule(work.db, [Delivery(found.id, feed.known(work, event).number, 0, work.now, work.now)])
    return _save(work, key, found, "replayed", event)


def replay_failures(work: Work, key: Key, webhook: str) -> Webhook:
    found = _known(work, webhook)
    ranged = replace(found, replay_after=0, replay_until=stored_events.newest(work.db), replay_of="failures")
    return _save(work, key, ranged, "replayed", "failures")


def replay_after(work: Work, key: Key, webhook: str, after: int) -> Webhook:
    """This includes events from before the webhook was created."""
    found = _known(work, webhook)
    ranged = replace(found, replay_after=after, replay_until=found.position, replay_of="events")
    return _save(work, key, ranged, "replayed", f"{max(0, found.position - after)} events at most")


def _known(work: Work, webhook: str) -> Webhook:
    for found in webhooks.every(work.db):
        if found.id == webhook:
            return found
    raise Refusal("not_found.webhook")


def _save(work: Work, key: Key, webhook: Webhook, action: str, *details: str) -> Webhook:
    webhooks.save(work.db, webhook)
    audit.record(work, key, f"webhook.{action}", webhook.id, ", ".join([_origin(webhook), *details]))
    return webhook


def _origin(webhook: Webhook) -> str:
    """Moderators read the audit log, and the rest of a URL may be a secret."""
    parts = urlsplit(webhook.url)
    return f"{parts.scheme}://{parts.netloc}"


def _secret(work: Work) -> str:
    return "whsec_" + b64encode(work.hall.entropy(33)).decode()


def _check_url(work: Work, url: str) -> None:
    _check_syntax(url)
    if any(webhook.url == url for webhook in webhooks.every(work.db)):
        raise Refusal("webhook_exists.url")


def _check_syntax(url: str) -> None:
    if not re.fullmatch(r"[!-\[\]-~]*", url):
        raise Refusal("invalid_request.url_characters")
    try:
        parts = urlsplit(url)
        reachable = parts.hostname and parts.port != 0
    except ValueError:
        raise Refusal("invalid_request.url_host") from None
    if parts.scheme not in ("http", "https") or not reachable:
        raise Refusal("invalid_request.url_scheme")
    if "@" in parts.netloc or "#" in url:
        raise Refusal("invalid_request.url_extras")
