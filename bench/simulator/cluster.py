"""The servers, the balancer in front of them, and what goes wrong."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from random import Random

from bench.simulator.environment import FaultyDatabase, Timeline
from bench.simulator.servers import Call, Server
from ladderhall.rulebook.games import Games
from ladderhall.rulebook.rules import Rulebook
from ladderhall.services.hall import Hall

_REPEAT, _DELAY = 0.03, 0.03
# Each fault can add the grace to a deadline, so without a calm after each storm no timeout would ever fire.
_STORM, _CALM_SECONDS = 8, 240
_LONGEST_FAULT = 45
# Longer than a player may be gone, and well within the grace period.
_BALANCER_NOTICES_AFTER = 12_000
# Longer than the shortest clock.
_LEAST_BACKLOG = 25_000


class Cluster:
    def __init__(
        self,
        location: str,
        size: int,
        rulebook: Rulebook,
        games: Games,
        time: Timeline,
        only: Sequence[str] | None,
    ) -> None:
        """With `only` there are no storms. Each fault that it names hits all nodes but one, once."""
        self._time = time
        self._alone = size == 1
        self._faults = count(1)
        self._no_sockets_until = 0
        self._unmet: list[str] = []
        self._kinds: dict[str, Callable[[Server, int], None]] = {
            "kills": lambda server, _: self._replace(server, partial(server.crash, noticed_within=0.1)),
            "kills with a backlog": self._kill_with_backlog,
            "kills behind a slow balancer": self._kill_behind_slow_balancer,
            "power cuts": lambda server, _: self._replace(server, partial(server.crash, noticed_within=10)),
            "drains": lambda server, _: self._replace(server, server.drain),
            "freezes": lambda server, until: setattr(server, "frozen_until", until),
            "database outages": lambda server, until: setattr(server.database, "down_until", until),
            "full disks": lambda server, until: setattr(server.database, "full_until", until),
        }
        entropy = Random(time.rng.random()).randbytes
        self._halls = [
            Hall(FaultyDatabase(location, time, remote=size > 1), rulebook, games, time, entropy=entropy)
            for _ in range(size)
        ]
        self._servers: list[Server] = []
        self._servers += [Server(hall, time, self._servers, self._alone) for hall in self._halls]
        if only is None:
            time.after(5, 20, self._go_wrong)
        for kind in only or ():
            time.after(
                6, 8, partial(self._strike, kind, _LONGEST_FAULT * 1000, self._servers[1:] or self._servers)
            )

    def pick(self) -> Server | None:
        """As a balancer with health checks would."""
        healthy = [server for server in self._servers if server.healthy]
        return self._time.rng.choice(healthy) if healthy else None

    def pick_for_socket(self) -> Server | None:
        return self.pick() if self._time.now() >= self._no_sockets_until else None

    def send(self, call: Call, through: Server | None = None) -> None:
        """Until it is answered. It may be slow on the way, and may arrive twice."""
        time = self._time
        if call.answered:
            return
        for server in [through or self.pick(), *([self.pick()] if time.chance(_REPEAT) else [])]:
            if server:
                time.counts["requests"] += 1
                time.after(0, 1.5 if time.chance(_DELAY) else 0.05, partial(server.receive, call))
        time.after(1.5, 2.5, partial(self.send, call))

    def close(self) -> None:
        for hall in self._halls:
            hall.database.close()

    def _go_wrong(self) -> None:
        time = self._time
        calm = _CALM_SECONDS if next(self._faults) % _STORM == 0 else 0
        time.after(calm + 2, calm + 30, self._go_wrong)
        # Every kind comes once before any comes again, so that a short run meets them all.
        self._unmet = self._unmet or time.rng.sample(list(self._kinds), len(self._kinds))
        kind = self._unmet.pop()
        lasting = time.rng.choice([1, 2, 4, 8, 15, _LONGEST_FAULT]) * time.rng.randint(700, 1300)
        everywhere = kind == "full disks" or time.chance(0.5 if kind == "database outages" else 0.15)
        self._strike(kind, lasting, self._servers if everywhere else [time.rng.choice(self._servers)])

    def _strike(self, kind: str, lasting: int, servers: list[Server]) -> None:
        time = self._time
        time.counts[kind] += 1
        for server in list(servers):
            self._kinds[kind](server, time.now() + lasting)

    def _kill_with_backlog(self, server: Server, until: int) -> None:
        self._replace(server, partial(server.crash, noticed_within=0.1))
        for other in self._servers:
            other.backlog_until = until + _LEAST_BACKLOG

    def _kill_behind_slow_balancer(self, server: Server, _: int) -> None:
        self._replace(server, partial(server.crash, noticed_within=0.1))
        self._no_sockets_until = self._time.now() + _BALANCER_NOTICES_AFTER

    def _replace(self, server: Server, end: Callable[[], None]) -> None:
        def start() -> None:
            successor = Server(server.hall, self._time, self._servers, self._alone)
            successor.backlog_until = server.backlog_until
            self._servers[self._servers.index(server)] = successor

        if server.alive and self._time.now() >= server.frozen_until:
            end()
            self._time.after(0.5, self._time.rng.choice([2, 10, 60]), start)
