"""Where `now` comes from, and the settings that depend on how time passes."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ladderhall.store.cluster import outages
from ladderhall.store.database.transactions import Db

# The end of the year 9000, well short of what dates can hold.
LAST_INSTANT = 221_876_927_999_000


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970."""

    def sync_with(self, other: Callable[[], int]) -> None:
        """`other` reads a clock that this one should agree with."""


class SystemClock:
    def __init__(self) -> None:
        self._ahead = 0

    def now(self) -> int:
        return _machine_time() + self._ahead

    def sync_with(self, other: Callable[[], int]) -> None:
        """Moves by the least that makes the two agree, however long it takes to read the other."""
        before, answer, after = _machine_time(), other(), _machine_time()
        self._ahead = min(max(self._ahead, answer - after), answer - before)


@dataclass(eq=False)
class ManualClock:
    """It stands still until `at` is changed."""

    at: int

    def now(self) -> int:
        return self.at

    def sync_with(self, other: Callable[[], int]) -> None:
        pass


@dataclass(frozen=True, slots=True)
class Timing:
    """The defaults suit a server in real time."""

    detects_outages: bool = True
    """Whether a gap between heartbeats means that the server was down."""
    commit_spacing: int = 8
    """While many players are moving, the least time from the start of one commit of moves to the next."""
    webhook_concurrency: int = 16
    """How many requests one webhook is sent at a time."""
    webhook_prefetch: int = 256
    """How many new events are leased for a working webhook, so that a busy writer does not hold it back."""
    webhook_jitter_percent: int = 10
    """Retries wait up to this much longer, so that what failed together is not all retried together."""
    announcement_pause: int = 1000
    """Between one part of a rebuild's events and the next, so that they do not hold up those of play."""
    store_heartbeat: Callable[[Db, int], None] = partial(outages.beat, test_clock=False)  # noqa: RUF009


def _machine_time() -> int:
    return time.time_ns() // 1_000_000
