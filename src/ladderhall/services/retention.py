"""Deletes old move logs, events and other rows that are no longer needed, a few at a time."""

from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.updates import Alarm
from ladderhall.store import retention
from ladderhall.store.database import locks
from ladderhall.store.events import feed as stored_events

# Well past the week that the console's activity shows, and any retry of a request.
STALE_KEPT_FOR = 30 * DAY

# A short write and then a pause, so that a backlog never delays moves.
MOST_ROWS = 1000
_MOST_MATCHES = 100
_PAUSE = 50


def is_due(work: Work) -> bool:
    return (
        bool(_expired(work, 1))
        or retention.first_stale(work.db, _limits(work)) is not None
        or feed.last_old(work, 1) is not None
    )


def prune(work: Work) -> None:
    locks.take_one(work.db, "feature", "retention")
    limits = _limits(work)
    if matches := _expired(work, _MOST_MATCHES):
        retention.prune(work.db, matches, MOST_ROWS, work.now)
    elif (table := retention.first_stale(work.db, limits)) is not None:
        retention.prune_stale(work.db, table, limits, MOST_ROWS)
    elif (last := feed.last_old(work, MOST_ROWS)) is not None:
        stored_events.remove_until(work.db, last)
    else:
        return
    work.updates.append(Alarm(work.now + _PAUSE))


def require_kept(work: Work, match: str) -> None:
    if retention.is_pruned(work.db, match):
        raise Refusal("replay_unavailable.deleted")


def _limits(work: Work) -> retention.Limits:
    queues = (mode.queue for mode in work.hall.rulebook.modes.values())
    remembered = (queue.cooldown.memory for queue in queues if queue and queue.cooldown)
    return retention.Limits(work.now - STALE_KEPT_FOR, work.now - max([STALE_KEPT_FOR, *remembered]))


def _expired(work: Work, most: int) -> list[str]:
    kept_for = work.hall.rulebook.replays.kept_for
    return [] if kept_for is None else retention.expired(work.db, work.now - kept_for, most)
