"""One running server: it carries requests to the services, and their news to whoever is listening."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from time import perf_counter
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from ladderhall.core.matches.table.inputs import Input, Move
from ladderhall.core.refusal import Refusal
from ladderhall.node import metrics
from ladderhall.node.bots.pool import ProcessBots, ThreadBots
from ladderhall.node.bots.scheduler import Bots
from ladderhall.node.cluster import OutboxRelay
from ladderhall.node.events.webhook_dispatcher import WebhookDispatcher
from ladderhall.node.listeners import VoiceListeners
from ladderhall.node.threads import Threads
from ladderhall.node.timers import Timers
from ladderhall.node.writer import Writer
from ladderhall.rulebook.games import InstalledGames
from ladderhall.services import timers
from ladderhall.services.clock import LAST_INSTANT, ManualClock
from ladderhall.services.cluster import nodes, outages, presence
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.hall import Hall, Work
from ladderhall.services.matches.play import Answer, Request
from ladderhall.services.updates import Alarm, Push, Reconnect, Snapshot, Update, VoiceUpdate, audience
from ladderhall.store.database.engines import READERS
from ladderhall.store.database.errors import CommitUnknown, DatabaseError

T = TypeVar("T")
P = ParamSpec("P")

log = logging.getLogger(__name__)

Listener: TypeAlias = Callable[[Push], None]


def may_share(hall: Hall) -> bool:
    """Whether other nodes may serve this hall too."""
    return not hall.database.file and not isinstance(hall.clock, ManualClock)


class Node:
    """Make it on the event loop, and use it as an async context manager."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.stopping = False
        self.voice_listeners = VoiceListeners()
        self._loop = asyncio.get_running_loop()
        self._listeners: dict[str, dict[object, Listener]] = {}
        self._readers = Threads(READERS, "reader")
        self._lease = lease = Lease(hall, self._committed, alone=not may_share(hall))
        self._writer = Writer(lease)
        # A test would wait longer for a process to start than for its bots.
        apart = isinstance(hall.games, InstalledGames) and not isinstance(hall.clock, ManualClock)
        self._bots = Bots(self._writer, ProcessBots() if apart else ThreadBots())
        self._timers = Timers(
            hall.clock,
            lambda: self.read(timers.due, None if lease.alone else lease.node),
            self._writer,
            self._bots,
        )
        self._relay = (
            None if lease.alone else OutboxRelay(hall, lease, self._listeners.__contains__, self._deliver)
        )
        self._running: list[asyncio.Task[None]] = []
        self._unclosed: set[presence.Closing] = set()
        self.webhooks = WebhookDispatcher(hall.clock, self.read, self.write)

    async def __aenter__(self) -> "Node":
        if isinstance(clock := self.hall.clock, ManualClock):
            stored = await self.read(outages.stored_time)
            clock.at = max(clock.at, stored or 0)
        await self._writer.beat()
        await self._settle()
        if self._relay:
            self._running += await self._relay.start()
        if not isinstance(clock, ManualClock):
            self._running += map(asyncio.create_task, [self._beat_forever(), self._timers.run_forever()])
        await self.webhooks.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.drain()
        for task in self._running:
            task.cancel()
        await self.webhooks.close()
        await self._bots.close()
        self._writer.close()
        self._readers.close()
        if self._relay:
            self._relay.close()

    def drain(self) -> None:
        """Call it before closing the sockets, so that their players are not taken to have gone."""
        self.stopping = True
        if self._lease.leaving_since is None:
            self._lease.leaving_since = self.hall.clock.now()

    async def check_health(self) -> None:
        await self.read(self._lease.check_health)

    async def read(self, service: Callable[Concatenate[Work, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._readers.run(lambda: self.hall.read(lambda work: service(work, *args, **kwargs)))

    async def write(self, service: Callable[Concatenate[Work, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        result = await self._writer.run(lambda work: service(work, *args, **kwargs))
        await self._settle()
        return result

    async def step(self, match: str, happening: Input) -> Answer:
        """Returns once the step is committed."""
        began = perf_counter()
        answer = await self._writer.step(Request(match, happening))
        if isinstance(happening, Move) and not answer.refusal:
            metrics.move_time.observe(perf_counter() - began)
        await self._settle()
        return answer

    async def advance(self, milliseconds: int) -> int:
        clock = self.hall.clock
        assert isinstance(clock, ManualClock), "only the test clock can be advanced"
        if clock.at + milliseconds > LAST_INSTANT:
            raise Refusal("invalid_request", "advance: the test clock ends with the year 9000.")
        await self._disconnect_again()
        await self.webhooks.advance(clock, milliseconds, self._timers.advance)
        return clock.at

    @contextmanager
    def listening(self, subject: str, listener: Listener) -> Iterator[None]:
        """While inside, `listener` gets the pushes for a player, a match or a tournament, given by id."""
        key = object()
        self._listeners.setdefault(subject, {})[key] = listener
        try:
            yield
        finally:
            del self._listeners[subject][key]
            if not self._listeners[subject]:
                del self._listeners[subject]

    @asynccontextmanager
    async def connected(self, player: str, listener: Listener) -> AsyncIterator[str]:
        """While inside, the player counts as connected and `listener` gets their pushes."""
        connection, stored, began = self.hall.new_id(), True, self.hall.clock.now()
        opened_at = None
        try:
            with self.listening(player, listener):
                try:
                    node = await self._follow(presence.Opening(connection, player))
                except DatabaseError as error:
                    stored = isinstance(error, CommitUnknown)
                    raise
                opened_at = self.hall.clock.now()
                with self.listening(node, listener):
                    if node != self._lease.node:
                        listener(Reconnect(node))
                    yield connection
        finally:
            if stored:
                await self._disconnect(presence.closing(self.hall, connection, began, opened_at))

    async def tell(self, updates: VoiceUpdate) -> None:
        """Sends news that changes nothing to every node."""
        await self._writer.run(lambda work: work.updates.append(updates))

    async def set_visible(self, player: str, connection: str, visible: bool, match: str | None) -> None:
        await self._follow(presence.Visibility(connection, player, visible, match))

    async def _follow(self, change: presence.Change) -> str:
        node = await self._writer.follow(change)
        await self._settle()
        return node

    async def _disconnect(self, closing: presence.Closing) -> None:
        try:
            if not self.stopping:
                await self._follow(closing)
        except DatabaseError:
            # A row that stayed would keep the player present for good.
            self._unclosed.add(closing)

    async def _disconnect_again(self) -> None:
        unclosed, self._unclosed = self._unclosed, set()
        await asyncio.gather(*map(self._disconnect, unclosed))

    async def _beat_forever(self) -> None:
        while True:
            try:
                await self._writer.beat()
                while self._lease.others.gone and await self._writer.run(nodes.release):
                    pass
                await self._disconnect_again()
            except DatabaseError as error:
                metrics.database_errors.inc()
                log.error("%s", error)
                await asyncio.sleep(outages.BEAT_EVERY / 1000)
            except Exception:
                log.exception("A beat failed")
            await asyncio.sleep(outages.BEAT_EVERY / 4000)

    async def _settle(self) -> None:
        """On the test clock, bots answer before the reply, so that a test never races with them."""
        if isinstance(clock := self.hall.clock, ManualClock):
            # The caller's own write is stored, whatever happens here.
            with suppress(DatabaseError):
                await self._timers.settle(clock)

    def _committed(self, updates: list[Update]) -> None:
        self._loop.call_soon_threadsafe(self._publish, updates)

    def _publish(self, updates: list[Update]) -> None:
        """This node's own news. Whoever wrote last sees to a table's bots and its timer."""
        now = self.hall.clock.now()
        for item in updates:
            if isinstance(item, Snapshot):
                # A table that waits for a bot needs no timer, since the bot's move will set the next.
                due = item.wake_at is not None and item.wake_at <= now
                if not (due and self._bots.consider(item, now)):
                    self._timers.arm(item.wake_at, now)
            elif isinstance(item, Alarm):
                self._timers.arm(item.at, now)
        if self._relay:
            self._relay.posted()
        self._deliver(updates)

    def _deliver(self, updates: list[Update]) -> None:
        for item in updates:
            if isinstance(item, Push):
                for subject in audience(item):
                    if listeners := self._listeners.get(subject):
                        # A copy, since a listener may stop listening when it hears.
                        for listener in [*listeners.values()]:
                            listener(item)
            elif isinstance(item, VoiceUpdate):
                self.voice_listeners.tell(item)
