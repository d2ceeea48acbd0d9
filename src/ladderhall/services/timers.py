"""What a timer does when it rings."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ladderhall.services import (
    nodes,
    personal,
    queues,
    recordings,
    retention,
    rooms,
    seasons,
    tokens,
    tournaments,
)
from ladderhall.services.hall import Work
from ladderhall.store import timers
from ladderhall.store.timers import Due, Sleeper

# A match is woken by a Tick, which shares a commit with other steps.
REVIEWS: Mapping[Sleeper, Callable[[Work, str], object]] = {
    "erasure": personal.resume,
    "queue": queues.regroup,
    "recording": recordings.expire,
    "retention": lambda work, _: retention.prune(work),
    "room": rooms.review,
    "season": seasons.close_due,
    "token": tokens.expire,
    "tournament": tournaments.review,
}


def due(work: Work, node: str | None = None) -> Due:
    """`node` is the one that asks, if there may be others."""
    found = timers.due(work.db, work.now, nodes.horizon(work, node) if node else work.now)
    # No `wake_at` can hold this one, since a change to the rulebook applies to old matches too.
    return replace(found, now=[*found.now, ("retention", "")]) if retention.is_due(work) else found
