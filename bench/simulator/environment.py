"""Simulated time, and a database that fails on cue."""

import heapq
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from random import Random

from ladderhall.services.clock import SystemClock
from ladderhall.store.database.errors import CommitUnknown, Conflict, DatabaseError, DiskFull
from ladderhall.store.database.locks import WHOLE_HALL, Wanted
from ladderhall.store.database.transactions import Database, Db

# A heartbeat changes this many rows, so it still fits on a full disk.
_ROOM_WHEN_FULL = 2
_CONFLICT, _DOUBT = 0.01, 0.002


class Timeline(SystemClock):
    """Nothing happens but what is put here, and only `rng` decides anything."""

    def __init__(self, seed: int, start: int) -> None:
        self.rng = Random(seed)
        self.counts: Counter[str] = Counter()
        self._now = start
        self._order = count()
        self._coming: list[tuple[int, int, Callable[[], object]]] = []

    def now(self) -> int:
        return self._now

    def after(self, least: float, most: float, action: Callable[[], object]) -> None:
        """Some seconds from now."""
        at = self._now + round(1000 * self.rng.uniform(least, most))
        heapq.heappush(self._coming, (at, next(self._order), action))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def run(self, seconds: float) -> None:
        until = self._now + round(1000 * seconds)
        while self._coming and self._coming[0][0] <= until:
            self._now, _, action = heapq.heappop(self._coming)
            action()
        self._now = until


class FaultyDatabase(Database):
    """One node's connection. A `remote` one can lose a race, or the answer to a commit."""

    def __init__(self, location: str, time: Timeline, remote: bool) -> None:
        super().__init__(location)
        self._time = time
        self._remote = remote
        self.down_until = self.full_until = 0

    @contextmanager
    def read(self, snapshot: bool = True, by_index: bool = False) -> Iterator[Db]:
        self._reach()
        with super().read(snapshot, by_index) as db:
            yield db

    @contextmanager
    def write(self, wanted: Wanted = WHOLE_HALL, durable: bool = True) -> Iterator[Db]:
        self._reach()
        time = self._time
        doubtful = self._remote and time.chance(_DOUBT)
        with super().write(wanted, durable) as db:
            connection = db.connection.driver_connection
            assert isinstance(connection, sqlite3.Connection)
            before = connection.total_changes
            yield db
            if time.now() < self.full_until and connection.total_changes - before > _ROOM_WHEN_FULL:
                raise DiskFull("The simulated disk is full")
            if self._remote and time.chance(_CONFLICT):
                time.counts["lost races"] += 1
                raise Conflict
            if doubtful and time.chance(0.5):
                raise CommitUnknown("The simulated commit was not made")
        if doubtful:
            time.counts["unanswered commits"] += 1
            raise CommitUnknown("The simulated commit was made, but not answered")

    def _reach(self) -> None:
        if self._time.now() < self.down_until:
            raise DatabaseError("The simulated database is out of reach")
