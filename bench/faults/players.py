"""Simulated players who play ranked matches without end, and write down all that they are told is stored."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import cycle
from random import Random
from time import monotonic
from typing import Any

import aiohttp
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from bench.faults.nodes import ADMIN_KEY, REQUEST_SECONDS, Node

_THINK_SECONDS = (0.5, 3.0)
# As the browser client does.
_PING_SECONDS = 3.0


@dataclass(slots=True)
class Records:
    moves: defaultdict[str, list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))
    seen: dict[str, Any] = field(default_factory=dict)
    """The newest state of each match that anyone was shown."""
    statuses: Counter[int] = field(default_factory=Counter)
    failures: int = 0
    """How many requests had to be sent again."""
    waits: list[tuple[float, float]] = field(default_factory=list)
    """From when to when a player waited, for a move's answer or to be back at the table."""

    def see(self, match: Any) -> None:
        if match["seq"] >= self.seen.get(match["id"], match)["seq"]:
            self.seen[match["id"]] = match

    def ended(self) -> set[str]:
        return {key for key, match in self.seen.items() if match["state"] != "playing"}

    @property
    def live_tables(self) -> int:
        return len(self.seen) - len(self.ended())


class Caller:
    """Tries a node at random, and then the others in turn, as a client behind a balancer would."""

    def __init__(self, nodes: list[Node], records: Records, rng: Random, token: str = ADMIN_KEY) -> None:
        self.nodes, self.records, self.rng, self.token = nodes, records, rng, token

    def with_token(self, token: str) -> "Caller":
        return Caller(self.nodes, self.records, self.rng, token)

    def in_turn(self) -> Iterator[Node]:
        return cycle(self.rng.sample(self.nodes, len(self.nodes)))

    async def call(self, method: str, path: str, body: object = None) -> tuple[bool, Any]:
        """Whether it was accepted, and the reply."""
        headers = {"Authorization": f"Bearer {self.token}"}
        nodes = self.in_turn()
        while True:
            node = next(nodes)
            with suppress(aiohttp.ClientError, TimeoutError):
                async with node.http.request(method, f"/v1{path}", json=body, headers=headers) as reply:
                    self.records.statuses[reply.status] += 1
                    if reply.status < HTTPStatus.TOO_MANY_REQUESTS:
                        return reply.ok, json.loads(await reply.read() or "null")
            self.records.failures += 1
            await asyncio.sleep(self.rng.uniform(0.05, 0.5))

    async def insist(self, method: str, path: str, body: object = None) -> Any:
        accepted, reply = await self.call(method, path, body)
        if not accepted:
            raise RuntimeError(f"{method} {path} was refused: {reply}")
        return reply


class Player:
    def __init__(self, caller: Caller, player: str, mode: str) -> None:
        self.id = player
        self.waiting_since: dict[str, float] = {"socket": monotonic()}
        self._caller, self._records = caller, caller.records
        self._mode = mode
        self._match: Any = None
        self._updates = asyncio.Event()

    async def play(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stay_connected())
            await self._updates.wait()
            while True:
                self._updates.clear()
                if self._match is None or self._match["state"] != "playing":
                    await self._caller.call("POST", "/tickets", {"mode": self._mode})
                elif self._match["you"]["moves"]:
                    await asyncio.sleep(self._caller.rng.uniform(*_THINK_SECONDS))
                    await self._move()
                await self._updates.wait()

    async def be_welcomed(self) -> None:
        """Opens a socket, and closes it again."""
        connected = asyncio.create_task(self._stay_connected())
        try:
            await self._updates.wait()
        finally:
            connected.cancel()

    async def _move(self) -> None:
        match, you = self._match["id"], self._match["you"]
        if not you["moves"]:
            return
        self.waiting_since["move"] = monotonic()
        body = {"ask": you["ask"], "move": self._caller.rng.choice(you["moves"])}
        accepted, reply = await self._caller.call("POST", f"/matches/{match}/moves", body)
        self._stop_waiting("move")
        if accepted:
            self._records.moves[match].append((self.id, you["ask"]))
        if shown := reply if accepted else reply.get("current"):
            self._see(shown)

    async def _stay_connected(self) -> None:
        for node in self._caller.in_turn():
            with suppress(OSError, WebSocketException):
                await self._listen(node)
            self.waiting_since.setdefault("socket", monotonic())
            await asyncio.sleep(self._caller.rng.uniform(0.05, 0.5))

    async def _listen(self, node: Node) -> None:
        async with connect(
            f"ws://127.0.0.1:{node.port}/v1/socket",
            proxy=None,
            open_timeout=REQUEST_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=0.1,
        ) as socket:
            await socket.send(json.dumps({"type": "hello", "token": self._caller.token}))
            async for text in socket:
                message = json.loads(text)
                if message["type"] == "welcome":
                    self._stop_waiting("socket")
                    self._updates.set()
                    # A match that ended meanwhile is not pushed.
                    if self._match and self._match["state"] == "playing":
                        self._see(await self._caller.insist("GET", f"/matches/{self._match['id']}"))
                elif message["type"] == "match":
                    self._see(message["match"])
                elif message["type"] == "ticket" and message["ticket"]["state"] in ("cancelled", "expired"):
                    self._updates.set()

    def _see(self, match: Any) -> None:
        self._records.see(match)
        known = self._match
        if known is None or (
            match["seq"] >= known["seq"] if match["id"] == known["id"] else match["state"] == "playing"
        ):
            self._match = match
            self._updates.set()

    def _stop_waiting(self, what: str) -> None:
        if (since := self.waiting_since.pop(what, None)) is not None:
            self._records.waits.append((since, monotonic()))
