"""Runs what falls due. The database says what that is, so a restart needs no timers restored."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ladderhall.core.matches.table.inputs import Tick
from ladderhall.node.bots.scheduler import Bots
from ladderhall.node.writer import Writer
from ladderhall.services.clock import Clock, ManualClock
from ladderhall.services.cluster import outages
from ladderhall.services.matches.play import Request
from ladderhall.services.timers import HANDLERS
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.timers import Due, TimerKind

log = logging.getLogger(__name__)

_SWEEP_EVERY = 1_000
# While a table that is due waits for another node's beat.
_LOOK_AGAIN_AFTER = 100


class Timers:
    def __init__(
        self, clock: Clock, read_due: Callable[[], Awaitable[Due]], writer: Writer, bots: Bots
    ) -> None:
        self._clock = clock
        self._read_due = read_due
        self._writer = writer
        self._bots = bots
        self._alarm = 0
        self._overdue = True
        self._earlier = asyncio.Event()
        self._by_hand = asyncio.Lock()

    def arm(self, at: int | None, now: int) -> None:
        if at is not None and at <= now:
            self._overdue = True
        if at is not None and at < self._alarm:
            self._alarm = at
            self._earlier.set()

    async def run_forever(self) -> None:
        """On the system's clock: wakes for the earliest deadline, and to sweep once a second."""
        while True:
            began = self._clock.now()
            self._alarm = began + _SWEEP_EVERY
            try:
                due = await self._read_due()
                await self._run(due)
                if due.next_at is not None:
                    self._alarm = min(
                        self._alarm, due.next_at if due.next_at > began else began + _LOOK_AGAIN_AFTER
                    )
            except DatabaseError as error:
                log.error("%s", error)
            except Exception:
                log.exception("A timer failed")
            while 0 < (wait := self._alarm - self._clock.now()) <= _SWEEP_EVERY:
                self._earlier.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._earlier.wait(), wait / 1000)

    async def settle(self, clock: ManualClock) -> None:
        """On the test clock: runs what the last write has made due."""
        if self._overdue or self._bots.thinking or self._by_hand.locked():
            await self.advance(clock, 0)

    async def advance(self, clock: ManualClock, by: int) -> None:
        """On the test clock: stops at each deadline on the way, and lets the bots finish there."""
        async with self._by_hand:
            target = clock.at + by
            # Writes that were sent earlier, such as a socket's close, happen at the old time.
            await self._writer.flush()
            while True:
                await self._bots.idle()
                self._overdue = False
                due = await self._read_due()
                if due.now:
                    await self._run(due)
                elif clock.at < target:
                    clock.at = min(target, due.next_at or target)
                    await self._writer.run(outages.beat)
                else:
                    return

    async def _run(self, due: Due) -> None:
        await asyncio.gather(*(self._wake(*timer) for timer in due.now))

    async def _wake(self, kind: TimerKind, key: str) -> None:
        if kind != "match":
            await self._writer.run(lambda work: HANDLERS[kind](work, key))
        # A bot's wait running out changes nothing at the table, so it makes no news.
        elif snapshot := (await self._writer.step(Request(key, Tick()))).snapshot:
            self._bots.consider(snapshot, self._clock.now())
