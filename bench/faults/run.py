"""One run of a hall under faults. It times each, and at the end checks the database for losses."""

import asyncio
import signal
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing
from itertools import count, cycle, islice
from random import Random
from time import monotonic, sleep, time

from bench import audit
from bench.faults.calls import HttpCalls
from bench.faults.nodes import Node
from bench.faults.players import Caller, Player, Records
from bench.stuck import Stuck
from bench.traffic import checks
from bench.traffic.calls import DOUBLES, DUELS
from bench.traffic.scripts import Acknowledged, Traffic
from ladderhall.services.ladders import verification
from ladderhall.store.database.transactions import Database
from ladderhall.store.matches import tables

_SEATS = {"court-ranked": 4, "tiles-ranked": 2, "island-ranked-1v1": 2}
# Long enough for a busy machine, and for a few outages' grace periods.
_PATIENCE_SECONDS = 150
# Long enough for the other nodes to give one up.
_SETTLE_SECONDS = 4


class GaveUp(Exception):
    pass


class FaultRun:
    def __init__(self, database: str, nodes: list[Node], rng: Random) -> None:
        self.nodes = nodes
        self.records = Records()
        self.acknowledged = Acknowledged()
        self.resumed: defaultdict[str, list[float]] = defaultdict(list)
        """By fault: the longest that any player waited, in seconds, each time."""
        self.live_tables: list[int] = []
        self.rng = rng
        self._database = database
        self._players: list[Player] = []
        self._found: list[str] = []
        self._probes = count()

    @asynccontextmanager
    async def playing(self, table_count: int) -> AsyncIterator[None]:
        try:
            await asyncio.gather(*(node.start() for node in self.nodes))
            async with asyncio.TaskGroup() as tasks:
                server, running = Caller(self.nodes, self.records, self.rng), []
                for mode in islice(cycle(_SEATS), table_count):
                    for _ in range(_SEATS[mode]):
                        guest = await server.insist("POST", "/guests", {})
                        player = Player(server.with_token(guest["token"]), guest["player"]["id"], mode)
                        self._players.append(player)
                        running.append(tasks.create_task(player.play()))
                traffic = Traffic(HttpCalls(server), self.rng, [player.id for player in self._players])
                self.acknowledged, scripts = traffic.acknowledged, tasks.create_task(traffic.run())
                await until("Not every kind of request is acknowledged", self._has_all_kinds)
                yield
                self.acknowledged.hosted, traffic.open = self.records.ended(), False
                await until("Some requests are never answered", scripts.done)
                self._found += await asyncio.to_thread(self._stuck)
                # Before the players go, or they would be leaving.
                await asyncio.gather(*(node.end(signal.SIGKILL) for node in self.nodes))
                for task in running:
                    task.cancel()
        finally:
            for node in self.nodes:
                await node.end(signal.SIGKILL)
                await node.http.close()

    @asynccontextmanager
    async def fault(
        self, name: str, outage: bool = False, lasting: float = _SETTLE_SECONDS
    ) -> AsyncIterator[None]:
        """Afterwards it waits for everyone to be playing again."""
        began = monotonic()
        self.live_tables.append(self.records.live_tables)
        yield
        over = monotonic()
        await asyncio.sleep(max(0.5, began + lasting - monotonic()))
        calm = monotonic()
        await until(
            f"Players are still waiting after this fault: {name}",
            lambda: all(since >= calm for p in self._players for since in p.waiting_since.values()),
        )
        # While the whole hall is down nobody can play, so that time is not counted.
        start = over if outage else began
        self.resumed[name].append(max([0, *(to - max(since, start) for since, to in self.records.waits)]))
        self.records.waits.clear()
        print(f"{name}: {self.resumed[name][-1]:.1f} s", file=sys.stderr, flush=True)

    async def felt_for(self, seconds: float) -> None:
        """Waits that long, and then until a request has failed, as one must during an outage."""
        failures = self.records.failures
        await asyncio.sleep(seconds)
        await until("No request fails during an outage", lambda: self.records.failures > failures)

    async def probe(self) -> None:
        """Callers get round a node that cannot write, so each is sent a job for every queue of its writer."""

        async def of(node: Node) -> None:
            caller, name = Caller([node], self.records, self.rng), f"simulated-probe-{next(self._probes)}"
            calls, guest = HttpCalls(caller), await caller.insist("POST", "/guests", {})
            own = caller.with_token(guest["token"])
            await calls.new_player(name)
            await asyncio.gather(
                calls.report(DUELS, name, ((name,), (guest["player"]["id"],))),
                calls.purchase(name, name, 1),
                caller.insist("POST", f"/players/{name}/tokens"),
                # Each of these is refused, but only by the writer.
                caller.call("POST", "/tickets", {"mode": DOUBLES, "player": "lh_nobody"}),
                own.call("POST", "/matches/none/moves", {"ask": 1, "move": None}),
                Player(own, guest["player"]["id"], "").be_welcomed(),
            )

        probes = asyncio.gather(*map(of, self.nodes))
        try:
            await until("A node no longer does every kind of write", probes.done)
            probes.result()
        finally:
            probes.cancel()

    def faults(self) -> Iterator[str]:
        yield from self._found
        if failed := sum(n for status, n in self.records.statuses.items() if status >= 500 and status != 503):
            yield f"{failed} requests failed with a server error other than 503"
        everyone = {player.id for player in self._players}
        with closing(Database(self._database)) as database, database.read() as db:
            yield from verification.verify(db).faults
            yield from checks.faults(db, self.acknowledged)
            stored = tables.load(db, self.records.seen)
            for key, seen in self.records.seen.items():
                if key not in stored or stored[key].table.seq < seen["seq"]:
                    yield f"Players were shown a state of {key} that is not stored"
                    continue
                match = stored[key].table.match
                if seen["places"] and seen["places"] != list(match.places or ()):
                    yield f"Players were shown a result of {key} that is not stored"
                yield from audit.moves(db, key, self.records.moves[key])
                yield from audit.standing(match, everyone)
                yield from audit.stand_ins(db, match, everyone)
                yield from audit.result(db, match)

    def _has_all_kinds(self) -> bool:
        return bool(self.records.moves) and all(self.acknowledged.counts().values())

    def _stuck(self) -> list[str]:
        stuck, deadline = Stuck(), monotonic() + _PATIENCE_SECONDS
        with closing(Database(self._database)) as database:
            while True:
                with database.read() as db:
                    left = stuck.look(db, round(time() * 1000))
                if not left or monotonic() > deadline:
                    return left
                sleep(0.3)


async def until(otherwise: str, is_so: Callable[[], bool]) -> None:
    deadline = monotonic() + _PATIENCE_SECONDS
    while not is_so():
        if monotonic() > deadline:
            raise GaveUp(otherwise)
        await asyncio.sleep(0.1)
