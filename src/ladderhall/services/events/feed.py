"""Events are stored by the transaction that causes them, read as a feed, and removed when they are old."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec

from ladderhall.core.events import Happened, RestrictionData
from ladderhall.core.instants import instant
from ladderhall.core.refusal import Refusal
from ladderhall.services import deadlines
from ladderhall.services.accounts import notifications
from ladderhall.services.hall import Work
from ladderhall.services.updates import Alarm
from ladderhall.store.events import feed
from ladderhall.store.events.feed import Event
from ladderhall.store.moderation.restrictions import Restriction

# Kept whatever their age, so that a reader loses nothing to a quiet month or a jump of the test clock.
NEWEST_KEPT = 10_000
_CURSOR = re.compile(r"lh_([0-9]{12})_(-?[0-9a-f]{1,12})")
_ID = re.compile(r"lh_e[0-9a-f]{41}_[0-9]{1,9}_-?[0-9]{1,19}")
_START = "lh_000000000000_0"


class Page(NamedTuple):
    events: list[Event]
    next: str
    first_since_restore: bool


def record(work: Work, happened: Sequence[Happened]) -> None:
    """One insert, however many events there are."""
    feed.add(work.db, work.now, happened)
    notifications.queue(work, happened)


def number(work: Work) -> bool:
    """Puts some committed events into the feed. Says whether more may be waiting."""
    if more := feed.number_some(work.db):
        work.updates.append(Alarm(work.now))
    return more


def is_behind(work: Work) -> bool:
    return feed.any_unnumbered(work.db)


def restriction_data(made: Restriction) -> RestrictionData:
    return RestrictionData(made.id, made.player, made.kind, made.seconds, made.reason, made.disqualifies)


def cursor_of(event: Event) -> str:
    return feed.cursor(event.number, event.at)


def shown(event: Event) -> dict[str, Any]:
    """The event as both the feed and the webhooks carry it, for msgspec to encode."""
    return {
        "id": event.id,
        "cursor": cursor_of(event),
        "type": event.type,
        "at": instant(event.at),
        "data": msgspec.Raw(event.data),
    }


def known(work: Work, event: str) -> Event:
    """Finds an event by its id or its cursor."""
    number = _with_id(work, event) or _at_cursor(work, event)
    for found in feed.find(work.db, [number] if number else []).values():
        return found
    raise Refusal("not_found.event")


def page(work: Work, cursor: str, limit: int, key: str = "") -> Page:
    """The events after a cursor or an event's id, and the cursor after them."""
    restored = feed.unread_restore(work.db, key)
    if cursor == "now":
        last = feed.after(work.db, feed.newest(work.db) - 1, 1)
        return Page([], cursor_of(last[0]) if last else _START, restored is not None)
    found = feed.after(work.db, _number_at(work, cursor, restored) if cursor else 0, limit)
    return Page(found, cursor_of(found[-1]) if found else cursor or _START, restored is not None)


def note_reader(work: Work, key: str) -> None:
    """From now on, event ids that this key sends are assumed to be from after the restore."""
    feed.add_reader(work.db, key)


def _number_at(work: Work, cursor: str, restored: int | None) -> int:
    if number := _at_cursor(work, cursor):
        return number
    if number := _with_id(work, cursor):
        # The reader may have seen this event before the restore, and so have missed events now ahead of it.
        if restored is not None and number > restored + 1:
            raise Refusal("cursor_expired.other_hall")
        return number
    if _ID.fullmatch(cursor):
        raise Refusal("cursor_expired.unknown_event")
    if (parts := _CURSOR.fullmatch(cursor)) is None:
        raise Refusal("invalid_request.event_cursor")
    number = int(parts[1])
    found = feed.after(work.db, number - 1, 1)
    if found[0].number == number + 1 if found else number == 0:
        return number
    if found and found[0].number > number:
        raise Refusal("cursor_expired.not_kept")
    raise Refusal("cursor_expired.other_hall")


def _at_cursor(work: Work, cursor: str) -> int | None:
    parts = _CURSOR.fullmatch(cursor)
    found = feed.find(work.db, [int(parts[1])]).values() if parts else ()
    return next((event.number for event in found if cursor_of(event) == cursor), None)


def _with_id(work: Work, event: str) -> int | None:
    return feed.number_of(work.db, event) if _ID.fullmatch(event) or _CURSOR.fullmatch(event) else None


def last_before(work: Work, at: int) -> int:
    first = feed.first_since(work.db, at)
    return feed.newest(work.db) if first is None else first - 1


def last_old(work: Work, most: int) -> int | None:
    """The number of the last event that is due to be removed, among the oldest `most`."""
    kept_for, spare = work.hall.rulebook.events.kept_for, feed.newest(work.db) - NEWEST_KEPT
    oldest = feed.after(work.db, 0, most) if spare > 0 else []
    old = list(takewhile(lambda event: event.at + kept_for < work.now and event.number <= spare, oldest))
    # Nobody could read them while the hall was down.
    due = bisect_left(old, work.now, key=lambda event: deadlines.after(work, event.at, kept_for))
    return old[due - 1].number if due else None
