"""A write held open on one ladder, queue, room or tournament, and how long other writes wait meanwhile."""

import asyncio
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from time import perf_counter
from typing import Any, TypeAlias, get_args

import msgspec

from bench.speed.launch import halls
from bench.speed.launch.callers import Call, Caller, connected, run
from bench.speed.launch.game_server import GameServer
from bench.speed.launch.holder import Order, Thing
from bench.speed.plan import Plan, note
from bench.speed.processes import LOAD_CORE, Broken, started
from bench.speed.rows import Figure, Row, Target
from bench.speed.servers import CHECKOUT, Server

# Makes a write or two, leaves things as they were, and gives the longest wait.
_Visit: TypeAlias = Callable[[Caller], Awaitable[float]]

_THINGS: Sequence[Thing] = get_args(Thing)
_SHARE_OF_A_RUN = 0.3
# Unrelated writes stop early, so that they do not meet the rush of related ones at the end.
_SHARE_OF_A_HOLD = 0.7
# More than a node has threads or connections for writes, so that waiting for the held one could use them up.
_RELATED_CALLERS = 16
_PAUSE_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class _Guest:
    id: str
    token: str


@dataclass(frozen=True, slots=True)
class _Waits:
    """The longest of each kind in one run, in seconds."""

    unrelated: float
    move: float
    related: float

    def __str__(self) -> str:
        return ", ".join(
            f"{name} {getattr(self, name) * 1000:.0f} ms" for name in ("unrelated", "move", "related")
        )


class _Scene:
    """Two of each thing. The first is held, the second is unrelated, and no player has to do with both."""

    def __init__(self, server: Server) -> None:
        self._server, self._game = server, GameServer([server], 0)
        self.ids: dict[Thing, Sequence[str]] = {
            "ladder": ("season", "duel"),
            "queue": ("one-queue", "another-queue"),
        }
        self._related: Mapping[Thing, list[_Visit]] = {thing: [] for thing in _THINGS}
        self._unrelated: list[_Visit] = [self._new_player]
        run(self._set_up())

    async def waits(self, held: Thing | None, seconds: float) -> _Waits:
        """Unrelated writes go on for so long. Those related to the `held` thing are all sent at the start."""
        until = perf_counter() + seconds

        async def longest(visits: Sequence[_Visit], again: bool = True) -> float:
            return max(await asyncio.gather(*(keep_visiting(visit, again) for visit in visits)), default=0)

        async def keep_visiting(visit: _Visit, again: bool) -> float:
            async with connected(self._server.port, self._game.key) as caller:
                waits = [await visit(caller)]
                while again and perf_counter() < until:
                    await asyncio.sleep(_PAUSE_SECONDS)
                    waits.append(await visit(caller))
            return max(waits)

        related = longest(self._related[held] if held else [], again=False)
        return _Waits(*await asyncio.gather(longest(self._unrelated), longest([self._move]), related))

    async def _set_up(self) -> None:
        async with connected(self._server.port, self._server.key) as admin:
            self.holders = (await _guest(admin)).id, (await _guest(admin)).id
            self.ids["room"] = [await _room(admin), await _room(admin)]
            self.ids["tournament"] = [await _tournament(admin), await _tournament(admin)]
            for thing in _THINGS:
                held, other = self.ids[thing]
                self._unrelated.append(await self._visitor(admin, thing, other))
                for _ in range(_RELATED_CALLERS):
                    self._related[thing].append(await self._visitor(admin, thing, held))
            self._seats = [await _guest(admin), await _guest(admin)]
            for seat in self._seats:
                ticket = await admin.json("POST", "/tickets", {"mode": "endless", "player": seat.id})
            self._table = await _match_of(admin, ticket)

    async def _visitor(self, admin: Caller, thing: Thing, id_: str) -> _Visit:
        guest, opponent = await _guest(admin), await _guest(admin)

        async def result(caller: Caller) -> float:
            return (await caller.make(self._game.result([[guest.id], [opponent.id]], id_))).seconds

        async def ticket(caller: Caller) -> float:
            # With an attribute of its own it finds nobody, so the player stays free for the next run.
            search = {"mode": id_, "player": guest.id, "attributes": {"pool": guest.id}}
            made = await caller.make(Call("POST", "/tickets", search))
            gone = await caller.make(Call("DELETE", f"/tickets/{msgspec.json.decode(made.body)['id']}"))
            return max(made.seconds, gone.seconds)

        def in_and_out(*paths: str) -> _Visit:
            async def visit(caller: Caller) -> float:
                return max(
                    [(await caller.make(Call("POST", path, token=guest.token))).seconds for path in paths]
                )

            return visit

        visits: dict[Thing, _Visit] = {
            "ladder": result,
            "queue": ticket,
            "room": in_and_out(f"/rooms/{id_}/watch", f"/rooms/{id_}/leave"),
            "tournament": in_and_out(f"/tournaments/{id_}/register", f"/tournaments/{id_}/withdraw"),
        }
        return visits[thing]

    async def _new_player(self, caller: Caller) -> float:
        return (await caller.make(next(self._game.new_players()))).seconds

    async def _move(self, caller: Caller) -> float:
        path = f"/matches/{self._table}"
        for seat in self._seats:
            if (you := (await caller.json("GET", path, token=seat.token))["you"])["moves"]:
                move = {"ask": you["ask"], "move": you["moves"][0]}
                return (await caller.make(Call("POST", f"{path}/moves", move, token=seat.token))).seconds
        raise Broken("Neither seat has a move.")


def measure(plan: Plan) -> Iterator[Row]:
    # SQLite has one writer at a time, whatever it writes.
    for database, things in {halls.POSTGRES: _THINGS, halls.SQLITE: _THINGS[:1]}.items():
        with halls.site(database, hosted=True) as site, site.node() as server:
            command = [sys.executable, "-m", Order.__module__, site.location, str(site.rulebook)]
            pipe, scene = subprocess.PIPE, _Scene(server)
            with started(command, LOAD_CORE, cwd=CHECKOUT, stdin=pipe, stdout=pipe, bufsize=0) as holder:
                yield from (_row(plan, database, thing, scene, holder) for thing in things)


def _row(plan: Plan, database: str, thing: Thing, scene: _Scene, holder: subprocess.Popen[bytes]) -> Row:
    assert holder.stdin
    assert holder.stdout
    seconds = plan.seconds * _SHARE_OF_A_RUN
    usual, held = [], []
    run(scene.waits(thing, 0))
    for _ in range(plan.runs):
        usual.append(run(scene.waits(None, seconds * _SHARE_OF_A_HOLD)))
        holder.stdin.write(
            msgspec.json.encode(Order(thing, scene.ids[thing][0], scene.holders, seconds)) + b"\n"
        )
        if not holder.stdout.readline():
            raise Broken("The write could not be held, for the reason above.")
        held.append(run(scene.waits(thing, seconds * _SHARE_OF_A_HOLD)))
        holder.stdout.readline()
        note(f"{thing} on {database}", f"held: {held[-1]}; not held: {usual[-1]}")
    figures = (
        Figure.of("Unrelated", [1000 * max(each.unrelated, each.move) for each in held], "ms"),
        Figure("The hold", 1000 * seconds, "ms"),
        Figure.of("Unrelated, with no hold", [1000 * max(each.unrelated, each.move) for each in usual], "ms"),
        Figure.of("Moves alone", [1000 * each.move for each in held], "ms"),
        Figure.of("Related", [1000 * each.related for each in held], "ms"),
    )
    name = f"Longest wait of a write while one on a {thing} is held open, on {database}"
    return Row(name, figures, figures[0].value / figures[1].value, Target("at most", 0.1))


async def _guest(admin: Caller) -> _Guest:
    made = await admin.json("POST", "/guests", {})
    return _Guest(made["player"]["id"], made["token"])


async def _room(admin: Caller) -> str:
    host = await _guest(admin)
    return str((await admin.json("POST", "/rooms", {"mode": "room"}, host.token))["code"])


async def _tournament(admin: Caller) -> str:
    starts_at = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    made = await admin.json(
        "POST", "/tournaments", {"mode": "cup", "title": "Simulated", "starts_at": starts_at}
    )
    return str(made["id"])


async def _match_of(admin: Caller, ticket: Any) -> str:
    while not ticket["match"]:
        await asyncio.sleep(_PAUSE_SECONDS)
        ticket = await admin.json("GET", f"/tickets/{ticket['id']}")
    return str(ticket["match"])
