"""Starts a bot when it has to move, and sends its move to the writer. If it fails, auto-play moves."""

import asyncio
import logging
from functools import partial
from typing import TypeAlias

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

_Turn: TypeAlias = tuple[str, int, int]
"""The match, the seat and its `ask`."""


class Bots:
    def __init__(self, writer: Writer, pool: BotPool) -> None:
        self._writer = writer
        self._pool = pool
        self._running: dict[_Turn, asyncio.Task[None]] = {}
        self._waiting: dict[str, tuple[_Turn, int | None]] = {}
        """For each table that waits for a bot: that turn, and when anything else is due there."""
        self._closed = False

    def consider(self, snapshot: Snapshot, now: int) -> bool:
        """Starts each bot that has to move at this table and is not running yet. False if none has to."""
        table = snapshot.table
        self._waiting.pop(table.match.id, None)
        if snapshot.wake_at is None or snapshot.wake_at > now or self._closed:
            return False
        if (plugin := snapshot.rules.plugin_for(table)) is None:
            return False
        for seat in (seats := engine.bot_turns(table, plugin, now)):
            turn = (table.match.id, seat, table.chairs[seat].ask)
            self._waiting[table.match.id] = turn, engine.wake_at(table, plugin, now, thinking=seats)
            if turn not in self._running:
                self._running[turn] = task = asyncio.create_task(self._move(plugin, table, seat))
                task.add_done_callback(partial(self._finished, turn))
        return bool(seats)

    def only_thinking(self, now: int) -> list[str]:
        """The tables that are overdue only because a bot is thinking here, and so need no waking."""
        return [match for match, (_, at) in self._waiting.items() if at is None or at > now]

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

    def _finished(self, turn: _Turn, task: asyncio.Task[None]) -> None:
        del self._running[turn]
        if (waiting := self._waiting.get(turn[0])) and waiting[0] == turn:
            del self._waiting[turn[0]]
        # The table stays overdue, so the next sweep tries again.
        if not task.cancelled() and (error := task.exception()):
            log.warning("A bot's move in match %s was not stored: %s", turn[0], error)
