"""Starts a bot when it has to move, and sends its move to the writer. If it fails, auto-play moves."""

import asyncio
import logging
from functools import partial

from msgspec import UNSET

from ladderhall.core.matches.table import engine
from ladderhall.core.matches.table.inputs import BotMove
from ladderhall.core.matches.table.plugin import GameFault, Plugin
from ladderhall.core.matches.table.state import Table
from ladderhall.node import metrics
from ladderhall.node.bots.pool import BotPool
from ladderhall.node.writer import Writer
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.updates import Snapshot

log = logging.getLogger(__name__)


class Bots:
    def __init__(self, writer: Writer, pool: BotPool) -> None:
        self._writer = writer
        self._pool = pool
        self._running: dict[tuple[str, int, int], asyncio.Task[None]] = {}
        self._closed = False

    def consider(self, snapshot: Snapshot, now: int) -> bool:
        """Starts each bot that has to move at this table and is not running yet. False if none has to."""
        table, plugin = snapshot.table, snapshot.rules.plugin_for(snapshot.table)
        if plugin is None or self._closed:
            return False
        for seat in (seats := engine.bot_turns(table, plugin, now)):
            turn = (table.match.id, seat, table.chairs[seat].ask)
            if turn not in self._running:
                self._running[turn] = task = asyncio.create_task(self._move(plugin, table, seat))
                task.add_done_callback(partial(self._finished, turn))
        return bool(seats)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    async def idle(self) -> None:
        """Returns when no bot has a move to make, and raises if one could not be stored."""
        while self._running:
            done, _ = await asyncio.wait(self._running.values())
            for task in done:
                task.result()

    async def close(self) -> None:
        self._closed = True
        for task in (tasks := list(self._running.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._pool.close()

    async def _move(self, plugin: Plugin, table: Table, seat: int) -> None:
        try:
            with metrics.bot_time.time():
                move = await self._pool.think(plugin, table, seat) if plugin.bot(table, seat) else UNSET
        except (GameFault, TimeoutError):
            metrics.bot_failures.inc()
            game, match = plugin.mode.game, table.match.id
            log.warning("A bot of %s failed in match %s, so auto-play moves", game, match, exc_info=True)
            move = UNSET
        await self._writer.step(TableInput(table.match.id, BotMove(seat, table.chairs[seat].ask, move)))

    def _finished(self, turn: tuple[str, int, int], task: asyncio.Task[None]) -> None:
        del self._running[turn]
        # The table stays overdue, so the next sweep tries again.
        if not task.cancelled() and (error := task.exception()):
            log.warning("A bot's move in match %s was not stored: %s", turn[0], error)
