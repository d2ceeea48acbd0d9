"""An arena of 10,000 simulated players on a real server, beside tables that have nothing to do with it."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random
from time import perf_counter
from typing import Any

import aiohttp
import msgspec

from bench.speed import servers
from bench.speed.launch.callers import connected, run
from bench.speed.load import Load, Window, load_on
from bench.speed.plan import Plan
from bench.speed.processes import Broken
from bench.speed.rows import Figure, Row, Target
from bench.speed.trials import WARM_UP_MOVES, lagging, seat, windows

PLAYERS, OTHER_TABLES = 10_000, 500
# A game takes up to this long, so that about 40 end each second. A smaller arena has shorter games.
_LONGEST_GAME_SECONDS = 120
_MOVES = 6
_ARRIVING_AT_ONCE = 16
_PAIRED_WITHIN = Target("at most", 5)
_PATIENCE_SECONDS = 900


@dataclass(slots=True)
class _Crowd:
    longest_game: float
    free_since: dict[str, float] = field(default_factory=dict)
    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def end_wait(self, player: str) -> None:
        now = perf_counter()
        self.waits[player].append(now - self.free_since.pop(player, now))

    def first_and_later_waits(self) -> tuple[list[float], list[float]]:
        """Those that are not over count as far as they have gone."""
        for player in list(self.free_since):
            self.end_wait(player)
        return [own[0] for own in self.waits.values()], [w for own in self.waits.values() for w in own[1:]]


@dataclass(frozen=True, slots=True)
class _Evening:
    before: list[Window]
    during: list[Window]
    first_waits: list[float]
    later_waits: list[float]


def measure(plan: Plan) -> Iterator[Row]:
    players = 2 * plan.sized(PLAYERS // 2)
    with servers.ladderhall() as server, load_on(server) as load:
        seat("Other tables", load, plan.sized(OTHER_TABLES))
        load.advance(WARM_UP_MOVES)
        try:
            evening = run(_hold(plan, load, players), _PATIENCE_SECONDS)
        except ExceptionGroup as failed:
            raise Broken(f"Play stopped: {failed.exceptions[0]!r}") from failed
    for when, waits in {"at its start": evening.first_waits, "after a game": evening.later_waits}.items():
        if not waits:
            raise Broken(f"Nobody waited for an opponent {when}.")
        figures = (
            Figure("Longest", max(waits), "s"),
            Figure("Median", sorted(waits)[len(waits) // 2], "s"),
            Figure("Of", len(waits), "waits"),
        )
        yield Row(
            f"Wait for an opponent in an arena of {players:,}, {when}", figures, max(waits), _PAIRED_WITHIN
        )
    during, before = (
        Figure.of(label, [window.p99 for window in taken], "ms")
        for label, taken in {"During it": evening.during, "Before it": evening.before}.items()
    )
    name, faults = "99th percentile of a move at other tables", lagging(plan, evening.before, evening.during)
    yield Row.comparing(name, during, before, Target("at most", 2), faults)


async def _hold(plan: Plan, load: Load, players: int) -> _Evening:
    server, crowd = load.server, _Crowd(_LONGEST_GAME_SECONDS * players / PLAYERS)
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
        tasks, playing, ids = await stack.enter_async_context(asyncio.TaskGroup()), [], []
        arena = await _paused_arena(server)

        async def arrive(count: int) -> None:
            async with connected(server.port, server.key) as admin:
                for _ in range(count):
                    guest = await admin.json("POST", "/guests", {})
                    ids.append(player := guest["player"]["id"])
                    socket = await http.ws_connect(f"ws://127.0.0.1:{server.port}/v1/socket")
                    await socket.send_json({"type": "hello", "token": guest["token"]})
                    playing.append(tasks.create_task(_play(socket, player, crowd)))
                    await admin.json("PUT", f"{arena}/entrants/{player}", {})
                    # An address may open only 200 sockets a second.
                    await asyncio.sleep(_ARRIVING_AT_ONCE / 200)

        shares = (len(range(first, players, _ARRIVING_AT_ONCE)) for first in range(_ARRIVING_AT_ONCE))
        await asyncio.gather(*map(arrive, shares))
        before = await asyncio.to_thread(windows, "Before the arena", load, plan, True)
        crowd.free_since = dict.fromkeys(ids, perf_counter())
        async with connected(server.port, server.key) as admin:
            await admin.json("DELETE", f"{arena}/pause")
        during = await asyncio.to_thread(windows, "During the arena", load, plan, True)
        evening = _Evening(before, during, *crowd.first_and_later_waits())
        for task in playing:
            task.cancel()
    return evening


async def _paused_arena(server: servers.Server) -> str:
    """So that it starts when all have entered, however long that takes. Gives its path."""
    starts_at = (datetime.now(UTC) + timedelta(seconds=1)).isoformat()
    settings = {"mode": "arena", "title": "Simulated", "format": "arena", "lasts": 86_400, "check_in": False}
    async with connected(server.port, server.key) as admin:
        made = await admin.json("POST", "/tournaments", settings | {"starts_at": starts_at})
        path = f"/tournaments/{made['id']}"
        while (await admin.json("GET", path))["state"] != "running":  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await admin.json("PUT", f"{path}/pause", {"reason": "Players are arriving"})
    return path


async def _play(socket: aiohttp.ClientWebSocketResponse, player: str, crowd: _Crowd) -> None:
    async def move(match: Any) -> None:
        # Both players draw the same pace from the match's id.
        await asyncio.sleep(Random(match["id"]).random() * crowd.longest_game / _MOVES)
        you = match["you"]
        await socket.send_json(
            {"type": "move", "match": match["id"], "ask": you["ask"], "move": you["moves"][0]}
        )

    at, answered, thinking = None, None, None
    try:
        async for frame in socket:
            if (message := msgspec.json.decode(frame.data))["type"] == "error":
                raise Broken(f"A player was refused: {message}")
            if message["type"] != "match":
                continue
            if (match := message["match"])["state"] != "playing":
                if match["id"] == at:
                    crowd.free_since.setdefault(player, perf_counter())
                continue
            if match["id"] != at:
                at = match["id"]
                crowd.end_wait(player)
            if match["you"]["moves"] and (at, match["you"]["ask"]) != answered:
                # Apart, so that the server's pings are answered meanwhile.
                answered, thinking = (at, match["you"]["ask"]), asyncio.create_task(move(match))
    finally:
        if thinking:
            thinking.cancel()
    raise Broken("The server closed a player's socket.")
