"""Simulated players. Each knows only what its socket has been told.

A faithful one answers every prompt at once and reconnects when it must, so nothing may ever be held against
it. A fickle one also naps, leaves and goes offline.
"""

from collections.abc import Callable
from functools import partial

from bench.simulator.cluster import Cluster
from bench.simulator.environment import Timeline
from bench.simulator.servers import Call, Socket
from ladderhall.core.matches.table.inputs import Leave, Move, Return
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matches.play import Answer
from ladderhall.services.updates import Push, Snapshot
from ladderhall.store.accounts.players import Player

# How long the browser client waits for a welcome or a pong.
_PATIENCE = 8_000


class Person:
    def __init__(self, player: Player, faithful: bool, cluster: Cluster, time: Timeline) -> None:
        self.player, self.id = player, player.id
        self.faithful = faithful
        self.acknowledged: dict[str, list[int]] = {}
        """The asks that it has answered, by match."""
        self.tables: dict[str, Snapshot] = {}
        self._cluster = cluster
        self._time = time
        self._socket: Socket | None = None
        self._answered: dict[str, int] = {}
        self._sockets_opened = self._heard_at = self._offline_until = self._asleep_until = 0
        time.after(0, 1, self._mind_socket)
        if not faithful:
            time.after(10, 120, self._have_a_whim)

    @property
    def idle(self) -> bool:
        playing = any(snapshot.table.live for snapshot in self.tables.values())
        return not playing and self._socket is not None and self._socket.node is not None

    def _mind_socket(self) -> None:
        self._time.after(0.5, 1.5, self._mind_socket)
        now, socket = self._time.now(), self._socket
        if socket and socket.node and socket.server.alive and now >= socket.server.frozen_until:
            self._heard_at = now
        elif socket and now - self._heard_at > (_PATIENCE if socket.node else _PATIENCE // 2):
            self._lose(socket)
        if (
            self._socket is None
            and now >= self._offline_until
            and (server := self._cluster.pick_for_socket())
        ):
            self._sockets_opened += 1
            self._socket = Socket(
                self.id, self._hear, self._lose, server, f"{self.id}/{self._sockets_opened}"
            )
            self._heard_at, self.tables = now, {}
            server.open(self._socket)

    def _lose(self, socket: Socket) -> None:
        socket.server.close(socket)
        if self._socket is socket:
            self._socket = None

    def _hear(self, push: Push) -> None:
        if not isinstance(push, Snapshot):
            return
        match, known = push.table.match.id, self.tables.get(push.table.match.id)
        if known is None or known.table.seq <= push.table.seq:
            self.tables[match] = push
            asleep = max(0, self._asleep_until - self._time.now()) / 1000
            self._time.after(asleep, asleep + 0.4, partial(self._act, match))

    def _act(self, match: str) -> None:
        if (snapshot := self.tables.get(match)) is None or not snapshot.table.live:
            self._answered.pop(match, None)
            return
        table, time = snapshot.table, self._time
        seat = table.match.seat_of(self.id)
        assert seat is not None
        ask, moves = table.chairs[seat].ask, snapshot.views[seat].moves
        if table.match.seats[seat].presence != "present":
            if not self.faithful and time.chance(0.05):
                self._send(TableInput(match, Return(self.id)))
        elif moves and self._answered.get(match) != ask:
            self._answered[match] = ask
            request = TableInput(match, Move(self.id, ask, time.rng.choice(moves)))
            self._send(request, partial(self._note, match, ask))

    def _note(self, match: str, ask: int, answer: Answer) -> None:
        if answer.refusal is None:
            self.acknowledged.setdefault(match, []).append(ask)
        elif answer.refusal.code == "illegal_move" and self._answered.get(match) == ask:
            # Another seat took its choice first, as can happen in a draw.
            del self._answered[match]
            self._time.after(0, 0.4, partial(self._act, match))

    def _send(self, request: TableInput, then: Callable[[Answer], None] = lambda _: None) -> None:
        by_socket = self._socket and self._time.chance(0.5)
        self._cluster.send(Call(request, then), self._socket.server if self._socket and by_socket else None)

    def _have_a_whim(self) -> None:
        time = self._time
        time.after(20, 200, self._have_a_whim)
        until = time.now() + time.rng.choice([2_000, 8_000, 40_000, 100_000])
        whim = time.rng.choice(["nap", "go offline", "leave"])
        if whim == "nap":
            self._asleep_until = until
        elif whim == "go offline" and self._socket:
            self._offline_until = until
            self._lose(self._socket)
        else:
            for match, snapshot in self.tables.items():
                if snapshot.table.live:
                    self._send(TableInput(match, Leave(self.id)))
