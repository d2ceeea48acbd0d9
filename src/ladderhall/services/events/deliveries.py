"""Decides what each webhook is sent next, and stores the outcome of each attempt.

Storing an event does nothing for the webhooks: each has a position in the feed, so a dead one's backlog costs
nothing. Any node may lease an attempt, by setting its `wake_at` to the lease's end. It sends outside any
transaction and then stores the outcome. If it dies between the two, the lease runs out and another tries.

A receiver that says it is overloaded is throttled: no node sends it anything for a while. Then it is probed
with one event at a time, whose lease holds the whole webhook, until enough have got through.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import msgspec

from ladderhall.services import deadlines
from ladderhall.services.clock import Timing
from ladderhall.services.events import feed
from ladderhall.services.events.webhooks import OLD_SECRET_LASTS
from ladderhall.services.hall import Work
from ladderhall.store.events import feed as stored_events
from ladderhall.store.events import webhooks
from ladderhall.store.events.webhooks import Delivery, Stop, Webhook

log = logging.getLogger(__name__)

LEASE = 30_000
AT_ONCE = Timing().webhook_concurrency
_MINUTE, _HOUR = 60, 3600
# Players may be waiting for the first few.
RETRY_SECONDS = (1, 5, 30, 5 * _MINUTE, 30 * _MINUTE, *(hours * _HOUR for hours in (2, 5, 10, 14, 20, 24)))
_STOPPED_AFTER = 5 * 24 * _HOUR * 1000
# How many events one write looks through for those of a webhook's types.
_WINDOW = 2000
PROBES = 16
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1000, _MINUTE * 1000
# An overloaded receiver moves an event no further along the retries than this, so overload never drops one.
_MOST_OVERLOADED_ATTEMPTS = 5


@dataclass(frozen=True, slots=True)
class Attempt:
    delivery: Delivery
    url: str
    secrets: tuple[str, ...]
    id: str
    body: bytes
    probe: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """It succeeded if it was `sent` and there is no `error`. `retry_after` is in seconds."""

    delivery: Delivery
    error: str | None
    gone: bool = False
    retry_after: int = 0
    overloaded: bool = False
    sent: bool = True


@dataclass(frozen=True, slots=True)
class Status:
    """Whether any webhook is enabled, whether a lease would do anything now, and when one next would."""

    enabled: bool
    due: bool
    next_at: int | None
    throttled: frozenset[str] = frozenset()


def status(work: Work, sending: Collection[Delivery]) -> Status:
    enabled = _enabled(work)
    plans = ((webhook, *_plan(work, webhook, sending)) for webhook in enabled)
    # Passing over a few events of other types is not worth a write.
    due = any(
        planned or moved.replay_after != was.replay_after or moved.position - was.position >= _WINDOW
        for was, moved, planned in plans
    )
    due = due or bool(enabled and feed.is_behind(work))
    later = [at for webhook in enabled if (at := _next_at(work, webhook)) is not None]
    return Status(bool(enabled), due, min(later, default=None), _throttled(enabled))


def throttled(work: Work) -> frozenset[str]:
    """The webhooks that may be sent nothing but a probe, whatever was leased before."""
    return _throttled(webhooks.every(work.db))


def lease(work: Work, sending: Collection[Delivery]) -> list[Attempt]:
    """`sending` is what this node has under way, which limits what more each webhook gets."""
    feed.number(work)
    attempts = []
    for webhook in _enabled(work):
        moved, planned = _plan(work, webhook, sending)
        if probe := bool(planned and webhook.probes_left):
            moved = replace(moved, throttled_until=work.now + LEASE)
        if moved != webhook:
            webhooks.save(work.db, moved)
        webhooks.schedule(work.db, planned)
        secrets = _secrets(work, webhook) if planned else ()
        carried = stored_events.find(work.db, [delivery.event for delivery in planned]) if planned else {}
        for delivery in planned:
            event = carried[delivery.event]
            body = msgspec.json.encode(feed.shown(event))
            attempts.append(Attempt(delivery, webhook.url, secrets, event.id, body, probe))
    return attempts


def store_outcomes(work: Work, outcomes: Sequence[Outcome]) -> None:
    for webhook in webhooks.every(work.db) if outcomes else []:
        own = [outcome for outcome in outcomes if outcome.delivery.webhook == webhook.id]
        for outcome in own:
            if not outcome.sent:
                webhooks.give_back(work.db, outcome.delivery)
            webhook = _with_throttle(work, webhook, outcome)
        if failed := [outcome for outcome in own if outcome.error]:
            webhook = _fail(work, webhook, failed)
        if succeeded := [outcome.delivery.event for outcome in own if outcome.sent and not outcome.error]:
            webhooks.succeed(work.db, webhook.id, succeeded)
            webhook = replace(webhook, delivered_at=work.now, failing_since=None)
        if own:
            webhooks.save(work.db, webhook)


def _enabled(work: Work) -> list[Webhook]:
    return [webhook for webhook in webhooks.every(work.db) if webhook.stopped_by is None]


def _secrets(work: Work, webhook: Webhook) -> tuple[str, ...]:
    if webhook.old_secret and webhook.old_secret_until is not None:
        rotated_at = webhook.old_secret_until - OLD_SECRET_LASTS
        if work.now < deadlines.after(work, rotated_at, OLD_SECRET_LASTS):
            return webhook.secret, webhook.old_secret
    return (webhook.secret,)


def _throttled(among: Sequence[Webhook]) -> frozenset[str]:
    return frozenset(webhook.id for webhook in among if webhook.probes_left)


def _is_held(work: Work, webhook: Webhook) -> bool:
    return webhook.throttled_until is not None and work.now < webhook.throttled_until


def _next_at(work: Work, webhook: Webhook) -> int | None:
    if _is_held(work, webhook):
        return webhook.throttled_until
    return webhooks.next_due(work.db, webhook.id, work.now)


def _with_throttle(work: Work, webhook: Webhook, outcome: Outcome) -> Webhook:
    until, left = webhook.throttled_until, webhook.probes_left
    # Only the probe's own answer ends the hold, and not that of an attempt from before it.
    if left and until == outcome.delivery.wake_at:
        left -= outcome.sent and not outcome.error
        until = work.now if left else None
    if outcome.overloaded:
        # As long as it has been failing, which doubles each time.
        failing = work.now - (work.now if webhook.failing_since is None else webhook.failing_since)
        pause = max(_SHORTEST_PAUSE, min(failing, _LONGEST_PAUSE), 1000 * min(outcome.retry_after, _HOUR))
        until, left = max(until or work.now, work.now + pause), PROBES
    return replace(webhook, throttled_until=until, probes_left=left)


def _plan(work: Work, webhook: Webhook, sending: Collection[Delivery]) -> tuple[Webhook, list[Delivery]]:
    """New events go first, since players wait for those; then retries; then a replay."""
    db, busy = work.db, {delivery.event for delivery in sending if delivery.webhook == webhook.id}
    most, prefetch = work.hall.timing.webhook_concurrency, work.hall.timing.webhook_prefetch
    working = webhook.delivered_at is not None and webhook.failing_since is None
    if _is_held(work, webhook):
        return webhook, []
    if webhook.probes_left:
        most, working = 1, False
    if (room := (prefetch if working else most) - len(busy)) <= 0:
        return webhook, []
    until = min(stored_events.newest(db), webhook.position + _WINDOW)
    fresh = webhooks.wanted(db, webhook, webhook.position, until, room)
    webhook = replace(webhook, position=fresh[-1] if len(fresh) == room else until)
    tried = dict.fromkeys(fresh, 0)
    room = max(0, most - len(busy) - len(fresh))
    for retry in webhooks.due(db, webhook.id, work.now, [*busy, *fresh], room):
        tried[retry.event] = retry.attempts
    if (room := most - len(busy) - len(tried)) > 0 and webhook.replay_after < webhook.replay_until:
        # What is no longer kept need not be looked through.
        after = max(webhook.replay_after, stored_events.after(db, 0, 1)[0].number - 1)
        until = min(webhook.replay_until, after + _WINDOW)
        search = webhooks.failed if webhook.replay_of == "failures" else webhooks.wanted
        again = search(db, webhook, after, until, room)
        webhook = replace(webhook, replay_after=again[-1] if len(again) == room else until)
        tried |= dict.fromkeys(again, 0)
    return webhook, [
        Delivery(webhook.id, event, before + 1, work.now, work.now + LEASE) for event, before in tried.items()
    ]


def _fail(work: Work, webhook: Webhook, failed: Sequence[Outcome]) -> Webhook:
    since = work.now if webhook.failing_since is None else webhook.failing_since
    stop_at = deadlines.after(work, since, _STOPPED_AFTER)
    stop: Stop | None = None
    for outcome in failed:
        retry_at = _retry_at(work, outcome)
        counted = not outcome.overloaded or outcome.delivery.attempts <= _MOST_OVERLOADED_ATTEMPTS
        webhooks.fail(work.db, outcome.delivery, outcome.error or "", retry_at, counted)
        if outcome.gone:
            stop = "gone"
        elif (retry_at is None or outcome.overloaded) and work.now >= stop_at:
            stop = stop or "failing"
    if stop and not webhook.stopped_by:
        log.warning("Webhook %s is stopped until an admin resumes it: %s", webhook.id, failed[-1].error)
    elif webhook.failing_since is None:
        log.warning("Webhook %s has begun to fail: %s", webhook.id, failed[-1].error)
    return replace(webhook, failing_since=since, stopped_by=webhook.stopped_by or stop)


def _retry_at(work: Work, outcome: Outcome) -> int | None:
    attempts = outcome.delivery.attempts
    if outcome.overloaded:
        attempts = min(attempts, _MOST_OVERLOADED_ATTEMPTS)
    if attempts > len(RETRY_SECONDS):
        return None
    wait = 1000 * max(RETRY_SECONDS[attempts - 1], min(outcome.retry_after, _HOUR))
    most_jitter = wait * work.hall.timing.webhook_jitter_percent // 100
    jitter = most_jitter * work.hall.entropy(1)[0] // 256 if most_jitter else 0
    return work.now + wait + jitter
