"""Runs whatever has reached its deadline.

Deadlines are columns in the database, so a restart has no timers to restore. The loop sleeps until the
earliest one, and also checks once a second for those that another node or a command has set.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from ladderhall.core.matches.table.inputs import Tick
from ladderhall.node.bots.scheduler import Bots
from ladderhall.node.rebuilds import Rebuilds
from ladderhall.node.writer import Writer
from ladderhall.services.clock import Clock
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.timers import HANDLERS
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.timers import Due, TimerKind

log = logging.getLogger(__name__)

_SWEEP_EVERY = 1_000
# While a table that is due waits for another node's heartbeat.
_RECHECK_AFTER = 100


class Timers:
    def __init__(
        self,
        clock: Clock,
        read_due: Callable[[], Awaitable[Due]],
        writer: Writer,
        bots: Bots,
        rebuilds: Rebuilds,
    ) -> None:
        self._clock = clock
        self._read_due = read_due
        self._writer = writer
        self._bots = bots
        self._rebuilds = rebuilds
        self._wake_at = 0
        self._earlier = asyncio.Event()
        self._running: dict[tuple[TimerKind, str], asyncio.Task[None]] = {}
        self._due_again: set[tuple[TimerKind, str]] = set()

    def arm(self, at: int | None) -> None:
        """Makes the loop wake no later than `at`."""
        if at is not None and at < self._wake_at:
            self._wake_at = at
            self._earlier.set()

    def close(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def run_forever(self) -> None:
        while True:
            began = self._clock.now()
            self._wake_at = began + _SWEEP_EVERY
            with _logged_failure():
                due = await self._read_due()
                await self._start(due)
                if due.next_at is not None:
                    self._wake_at = min(
                        self._wake_at, due.next_at if due.next_at > began else began + _RECHECK_AFTER
                    )
            while 0 < (wait := self._wake_at - self._clock.now()) <= _SWEEP_EVERY:
                self._earlier.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._earlier.wait(), wait / 1000)

    async def _start(self, due: Due) -> None:
        """One that waits for a lock is left running, so that it holds up no other."""
        self._due_again |= self._running.keys() & due.now
        skipped = {*self._running, *(("match", key) for key in self._bots.only_thinking(self._clock.now()))}
        new = {timer: asyncio.create_task(self._run(timer)) for timer in due.now if timer not in skipped}
        self._running |= new
        if new:
            await asyncio.wait(new.values(), timeout=_RECHECK_AFTER / 1000)

    async def _run(self, timer: tuple[TimerKind, str]) -> None:
        try:
            with _logged_failure():
                await self._wake(*timer)
        finally:
            del self._running[timer]
            if timer in self._due_again:
                self._due_again.remove(timer)
                self.arm(self._clock.now())

    async def _wake(self, kind: TimerKind, key: str) -> None:
        if kind == "rebuild":
            await self._rebuilds.start(key)
        elif kind != "match":
            await self._writer.run(lambda work: HANDLERS[kind](work, key))
        # A bot's wait running out changes nothing at the table, so no update would start the bot.
        elif snapshot := (await self._writer.step(TableInput(key, Tick()))).snapshot:
            self._bots.consider(snapshot, self._clock.now())


@contextmanager
def _logged_failure() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        log.error("%s", error)
    except Exception:
        log.exception("A timer failed")
