"""Ten thousand simulated players arrive at once. Each signs up, searches, plays a short match and leaves."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Any

import aiohttp
import msgspec

from bench.speed.launch import halls
from bench.speed.launch.callers import Call, connected, run
from bench.speed.plan import Plan, note
from bench.speed.rows import Figure, Row, Target

PLAYERS = 10_000
_RUNS_TO_ARRIVE = 2
_PATIENCE_SECONDS = 120
# As real players do, they come from many addresses, and so stay within the limits on one.
_ADDRESSES = [f"127.0.1.{number}" for number in range(1, 251)]
_THINK_SECONDS = (0.2, 1.0)
_QUICK_MS = 1000
_TOO_MANY, _SERVER_ERROR = 429, 500
_STATUSES = {"too_many_requests": _TOO_MANY, "unavailable": 503}


@dataclass(slots=True)
class _Day:
    """What the players met with."""

    played: int = 0
    seconds: float = 0
    server_errors: int = 0
    refusals: list[float] = field(default_factory=list)
    """The seconds that each 429 took."""
    faults: Counter[str] = field(default_factory=Counter)


class _Player:
    """After a refusal or a failure they wait and try again, as the clients do."""

    def __init__(self, day: _Day, port: int, address: str, http: aiohttp.ClientSession, rng: Random) -> None:
        self._day, self._port, self._address, self._http, self._rng = day, port, address, http, rng
        self._token = ""
        self._match: Any = None
        self._search: asyncio.Task[None] | None = None

    async def visit(self) -> None:
        self._token = (await self._call("POST", "/guests", {}))["token"]
        while not self._finished():
            began = perf_counter()
            try:
                async with self._http.ws_connect(f"ws://127.0.0.1:{self._port}/v1/socket") as socket:
                    await self._play(socket)
            except aiohttp.WSServerHandshakeError as error:
                after = error.headers.get("Retry-After") if error.headers else None
                await self._back_off(error.status, perf_counter() - began, float(after) if after else None)
            except (aiohttp.ClientError, OSError):
                await self._lost()
        self._day.played += 1

    async def _play(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Until the match ends, or the socket has to be opened again."""
        await socket.send_json({"type": "hello", "token": self._token})
        sent_at, answered = perf_counter(), None
        async for frame in socket:
            if frame.type is not aiohttp.WSMsgType.TEXT:
                break
            kind = (message := msgspec.json.decode(frame.data))["type"]
            if kind == "error":
                status = _STATUSES.get(message["code"], message["code"])
                return await self._back_off(status, perf_counter() - sent_at, message.get("retry_after"))
            if kind == "match":
                self._match = message["match"]
            elif kind == "welcome" and self._match:
                # A match that ended meanwhile is not pushed.
                self._match = await self._call("GET", f"/matches/{self._match['id']}")
            elif kind == "welcome" and (not self._search or self._search.done()):
                # Apart, so that the server's pings are answered however long the ticket takes.
                self._search = asyncio.create_task(self._ask_for_a_match())
            if self._finished():
                return None
            if self._match and (you := self._match["you"])["moves"] and you["ask"] != answered:
                await asyncio.sleep(self._rng.uniform(*_THINK_SECONDS))
                sent_at, answered = perf_counter(), you["ask"]
                move = {"match": self._match["id"], "ask": answered, "move": self._rng.choice(you["moves"])}
                await socket.send_json({"type": "move", **move})
        return await self._lost()

    async def _ask_for_a_match(self) -> None:
        while not self._match and not await self._try(Call("POST", "/tickets", {"mode": "short"})):
            pass

    async def _call(self, method: str, path: str, body: object = None) -> Any:
        while not (reply := await self._try(Call(method, path, body))):
            pass
        return msgspec.json.decode(reply)

    async def _try(self, call: Call) -> bytes | None:
        """Gives the reply, or None once it is time to try again."""
        try:
            async with connected(self._port, self._token, self._address) as caller:
                reply = await caller.send(call)
        except OSError:
            await self._lost()
            return None
        if reply.status < 300:
            return reply.body
        await self._back_off(reply.status, reply.seconds, reply.retry_after)
        return None

    async def _back_off(self, refusal: int | str, took: float, retry_after: float | None) -> None:
        """The `refusal` is a status, or else a socket's code."""
        if refusal == _TOO_MANY:
            self._day.refusals.append(took)
            self._day.faults["429s had no Retry-After"] += retry_after is None
        elif isinstance(refusal, int) and refusal >= _SERVER_ERROR:
            self._day.server_errors += 1
        else:
            self._day.faults[f"refusals were {refusal}"] += 1
        await asyncio.sleep((retry_after or 1) * self._rng.uniform(1, 2))

    async def _lost(self) -> None:
        self._day.faults["connections were lost"] += 1
        await asyncio.sleep(self._rng.uniform(1, 2))

    def _finished(self) -> bool:
        return bool(self._match) and self._match["state"] != "playing"


def measure(plan: Plan) -> Iterator[Row]:
    players, seconds = 2 * plan.sized(PLAYERS // 2), _RUNS_TO_ARRIVE * plan.seconds
    for database in halls.DATABASES:
        with halls.site(database, hosted=True) as site, site.node() as server:
            day = run(_arrive(server.port, players, seconds), patience=2 * (seconds + _PATIENCE_SECONDS))
        note(database, f"{day.played:,} played in {day.seconds:.0f} s, after {len(day.refusals):,} 429s")
        day.faults["players did not finish"] = players - day.played
        name = f"{players:,} players arrive in {seconds:g} s, on {database}"
        figures = (
            Figure("5xx", day.server_errors, "replies"),
            Figure("429", len(day.refusals), "replies"),
            Figure("Until the last has played", day.seconds, "s"),
        )
        faults = tuple(f"{count:,} {fault}" for fault, count in day.faults.items() if count)
        yield Row(name, figures, day.server_errors, Target("at most", 0), faults)
        waits = sorted(day.refusals) or [0]
        p99 = Figure("p99", waits[len(waits) * 99 // 100] * 1000, "ms")
        quick = Figure("Counted as quick", _QUICK_MS, "ms")
        yield Row.comparing(
            f"The wait for one of those 429s, on {database}", p99, quick, Target("at most", 1)
        )


async def _arrive(port: int, players: int, seconds: float) -> _Day:
    day, rng = _Day(), Random(1)
    async with AsyncExitStack() as stack:
        connectors = {each: aiohttp.TCPConnector(limit=0, local_addr=(each, 0)) for each in _ADDRESSES}
        sessions = {
            address: await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
            for address, connector in connectors.items()
        }

        async def visit(number: int) -> None:
            await asyncio.sleep(seconds * number / players)
            address = _ADDRESSES[number % len(_ADDRESSES)]
            await _Player(day, port, address, sessions[address], rng).visit()

        began = perf_counter()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(visit, range(players))), seconds + _PATIENCE_SECONDS)
        day.seconds = perf_counter() - began
    return day
