"""Writing a lot beside a running server: short writes, each followed by a pause that lets it in."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import TypeVar

from ladderhall.store.database.locks import Lock, Wanted
from ladderhall.store.database.transactions import Database, Db

T = TypeVar("T")

# About as long as the slowest of a hundred moves takes anyway.
_AIM_SECONDS = 0.002
_FEWEST_ROWS, _MOST_ROWS = 50, 1000
# With nobody to wait for it, a write may be this many times as long, and needs no pause.
_ALONE = 100
# SQLite keeps no queue: a waiting writer polls, at gaps that grow to a tenth of a second but stay below
# what it has waited so far. A pause as long as the write therefore holds one of its polls.
_LONGEST_PAUSE = 0.11
_MARGIN_SECONDS = 0.001


class ChunkedWriter:
    def __init__(self, database: Database, lock: Lock, is_served: Callable[[Db], bool]) -> None:
        self._database, self._lock, self._is_served = database, lock, is_served
        self._served, self._ask_at = True, 0.0
        self._next_at = 0.0
        self._held = 0.0
        self.rows = _FEWEST_ROWS
        """How many to write at once, going by how long the last took."""

    def write(self, job: Callable[[Db], T], durable: bool = True) -> T:
        began = 0.0

        def timed(db: Db) -> T:
            nonlocal began
            if (began := time.monotonic()) >= self._ask_at:
                self._served, self._ask_at = self._is_served(db), began + _LONGEST_PAUSE
            return job(db)

        time.sleep(max(0.0, self._next_at - time.monotonic()))
        result = self._database.run(timed, Wanted(self._lock), durable)
        self._held = time.monotonic() - began
        self._next_at = time.monotonic() + min(self._held + _MARGIN_SECONDS, _LONGEST_PAUSE) * self._served
        return result

    def write_rows(self, job: Callable[[Db], T]) -> T:
        """For a job of about `rows` rows, which counts for nothing until a later write says so."""
        result, leeway = self.write(job, durable=False), 1 if self._served else _ALONE
        scale = min(1.5 * leeway, _AIM_SECONDS * leeway / max(self._held, 1e-4))
        self.rows = max(_FEWEST_ROWS, min(_MOST_ROWS * leeway, int(self.rows * scale)))
        return result

    def write_all(self, rows: Iterable[T], job: Callable[[list[T], Db], object]) -> None:
        waiting, self.rows = iter(rows), _FEWEST_ROWS
        while some := list(islice(waiting, self.rows)):
            self.write_rows(partial(job, some))
        self.rows = _FEWEST_ROWS
