"""A node's threads and timers, replaced by one loop on simulated time. All below that is the real thing."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from bench.simulator.environment import FaultyDatabase, Timeline
from ladderhall.core.matches.table import engine
from ladderhall.core.matches.table.inputs import BotMove, Tick
from ladderhall.core.refusal import Refusal
from ladderhall.services import timers
from ladderhall.services.batching import Batched, SomeRefused
from ladderhall.services.cluster import nodes, presence
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.cluster.outbox import Reader
from ladderhall.services.hall import Hall, Work
from ladderhall.services.ladders import rebuild
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.updates import Push, Reconnect, Snapshot, Update, audience
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.transactions import Database

_SLOW_POLL = 1_000
_LOST_NOTIFY = 0.2
_LOST_REPLY = 0.02
_STEPS: Batched[TableInput, Any] = Batched(play.apply, optimistic=True)
_ALONE: Batched[Any, Any] = Batched(lambda work, jobs: [jobs[0](work)])


@dataclass(slots=True, eq=False)
class Call:
    """A request. `then` gets its result or its refusal, once."""

    job: Any
    then: Callable[[Any], object] = lambda _: None
    service: Batched[Any, Any] | None = None
    """Without one, the job is a table's input, or a function of the `Work`."""
    answered: bool = False


@dataclass(slots=True, eq=False)
class Socket:
    player: str
    hear: Callable[[Push], None]
    lost: Callable[["Socket"], None]
    server: "Server"
    connection: str
    node: str | None = None
    asked_at: int = 0
    opened_at: int | None = None


class Server:
    """One process, from its start to its end."""

    def __init__(self, hall: Hall, time: Timeline, peers: list["Server"], alone: bool) -> None:
        assert isinstance(hall.database, FaultyDatabase)
        self.database = hall.database
        self.hall = hall
        self.alive, self.frozen_until, self.ready = True, 0, False
        self.backlog_until = 0
        self._time = time
        self._peers = peers
        self._lease = Lease(hall, self._publish, alone)
        self._reader: Reader | None = None
        self._inbox: list[Call] = []
        self._sockets: defaultdict[str, list[Socket]] = defaultdict(list)
        self._closing: list[presence.Closing] = []
        self._bot_turns: set[tuple[str, int, int]] = set()
        self._notified: set[str] = set()
        self._poll_at = 0
        time.after(0, 0.2, self._turn)

    @property
    def healthy(self) -> bool:
        return self.alive and self.ready and self._time.now() >= self.frozen_until

    def receive(self, call: Call) -> None:
        if self.alive:
            self._inbox.append(call)

    def open(self, socket: Socket) -> None:
        def welcomed(node: str) -> None:
            socket.node, socket.opened_at = node, self._time.now()

        socket.asked_at = self._time.now()
        self._sockets[socket.player].append(socket)
        opening = presence.Opening(socket.connection, socket.player)
        # With a backlog, it opens after its client has given up.
        late = self._time.now() < self.backlog_until
        if late:
            socket.hear = lambda _: None
        self.receive(Call(lambda work: presence.follow(work, [opening]), welcomed, answered=late))

    def close(self, socket: Socket) -> None:
        if socket in self._sockets[socket.player]:
            self._sockets[socket.player].remove(socket)
            self._closing.append(
                presence.closing(self.hall, socket.connection, socket.asked_at, socket.opened_at)
            )

    def crash(self, noticed_within: float) -> None:
        self.alive = False
        for socket in self._every_socket():
            self._time.after(0, noticed_within, partial(socket.lost, socket))

    def drain(self) -> None:
        self._lease.leaving_since = self._time.now()
        self.crash(noticed_within=0.1)
        self._lease.leave()

    def _every_socket(self) -> list[Socket]:
        return [socket for sockets in self._sockets.values() for socket in sockets]

    def _turn(self) -> None:
        if not self.alive:
            return
        self._time.after(0.2, 0.3, self._turn)
        if self._time.now() < self.frozen_until:
            return
        calls, self._inbox = self._inbox, []
        polling = self._time.now() >= self._poll_at
        try:
            self.ready = False
            self._lease.heartbeat()
            self._reader = self._reader or self.hall.read(Reader)
            self.ready = True
            while self._lease.others.any_dead and self._lease.write(nodes.release):
                pass
        except DatabaseError:
            return
        if polling:
            self._poll_at = self._time.now() + _SLOW_POLL
            with suppress(DatabaseError):
                calls += self._sweep()
        self._write(calls)
        with suppress(DatabaseError):
            if self._closing:
                self._lease.write(partial(presence.follow, changes=self._closing))
                self._closing = []
            self._read_outbox(polling)

    def _sweep(self) -> list[Call]:
        due = self.hall.read(lambda work: timers.due(work, None if self._lease.alone else self._lease.node))
        calls = []
        for kind, key in due.now:
            if kind == "rebuild":
                self._rebuild(key)
            elif kind == "match":
                calls.append(Call(TableInput(key, Tick()), lambda answer: self._consider(answer.snapshot)))
            else:
                calls.append(Call(partial(_review, timers.HANDLERS[kind], key)))
        return calls

    def _rebuild(self, ladder: str) -> None:
        """It meets no faults: it sizes its writes by real time, so a seed would not replay them."""
        hall = self.hall
        with closing(Database(self.database.location)) as sound:
            rebuild.of_pending(Hall(sound, hall.rulebook, hall.games, hall.clock), ladder)

    def _write(self, calls: list[Call]) -> None:
        """A job that shares a subject with an earlier one waits for the next turn."""
        batches: defaultdict[Batched[Any, Any], list[Call]] = defaultdict(list)
        seen: set[str] = set()
        for call in calls:
            if service := _STEPS if isinstance(call.job, TableInput) else call.service:
                subjects = list(service.subjects(call.job)) if service.subjects else []
                (batches[service] if seen.isdisjoint(subjects) else self._inbox).append(call)
                seen.update(subjects)
            else:
                self._write_batch(_ALONE, [call])
        for service, batch in batches.items():
            self._write_batch(service, batch)

    def _write_batch(self, service: Batched[Any, Any], calls: list[Call]) -> None:
        jobs = [call.job for call in calls]
        try:
            answers = self._lease.write(lambda work: service.do(work, jobs), service.optimistic)
        except (Refusal, SomeRefused) as refusal:
            if len(calls) == 1:
                self._reply(calls[0], refusal)
            else:
                for call in calls:
                    self._write_batch(service, [call])
        except DatabaseError:
            pass
        else:
            for call, answer in zip(calls, answers, strict=True):
                self._reply(call, answer)

    def _reply(self, call: Call, result: object) -> None:
        if not call.answered and not self._time.chance(_LOST_REPLY):
            call.answered = True
            call.then(result)

    def _read_outbox(self, polling: bool) -> None:
        if self._lease.alone or (reader := self._reader) is None:
            return
        notified, self._notified = None if polling else self._notified, set()
        if notified != set():
            own = self._lease.node
            self._deliver(self.hall.read(lambda work: reader.read(work, own, notified, self._listens_to)))

    def _listens_to(self, player: str) -> bool:
        return bool(self._sockets.get(player))

    def _publish(self, updates: list[Update]) -> None:
        for peer in self._peers:
            if peer is not self and self._lease.node and not self._time.chance(_LOST_NOTIFY):
                peer._notified.add(self._lease.node)
        for item in updates:
            if isinstance(item, Snapshot):
                self._consider(item)
        self._deliver(updates)

    def _deliver(self, updates: list[Update]) -> None:
        for item in updates:
            if isinstance(item, Reconnect):
                for socket in self._every_socket():
                    if socket.node == item.id:
                        self._time.after(0, 0.1, partial(socket.lost, socket))
            elif isinstance(item, Push) and self.alive:
                for player in sorted(audience(item)):
                    for socket in self._sockets.get(player, ()):
                        socket.hear(item)

    def _consider(self, snapshot: Snapshot) -> None:
        table, plugin = snapshot.table, snapshot.rules.installed
        if plugin is None:
            return
        for seat in engine.bot_turns(table, plugin, self._time.now()):
            turn = table.match.id, seat, table.chairs[seat].ask
            if turn not in self._bot_turns:
                self._bot_turns.add(turn)
                self.receive(
                    Call(TableInput(table.match.id, BotMove(seat, turn[2], plugin.think(table, seat))))
                )
                self._time.after(0.5, 0.5, partial(self._bot_turns.discard, turn))


def _review(review: Callable[[Work, str], object], key: str, work: Work) -> None:
    review(work, key)
