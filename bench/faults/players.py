"""Simulated players who play ranked matches without end, and write down all that they are told is stored."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import count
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
    coins: list[tuple[str, str]] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)
    waits: list[tuple[float, float]] = field(default_factory=list)
    """From when to when a player waited, for a move's answer or to be back at the table."""

    def see(self, match: Any) -> None:
        if match["seq"] >= self.seen.get(match["id"], match)["seq"]:
            self.seen[match["id"]] = match

    @property
    def live_tables(self) -> int:
        return sum(match["state"] == "playing" for match in self.seen.values())


class Caller:
    """Tries a node at random until one answers, as a client behind a balancer would."""

    def __init__(self, nodes: list[Node], records: Records, rng: Random, token: str = ADMIN_KEY) -> None:
        self.nodes, self.records, self.rng, self.token = nodes, records, rng, token
        self._avoided: Node | None = None

    def pick(self) -> Node:
        return self.rng.choice([node for node in self.nodes if node is not self._avoided] or self.nodes)

    def avoid(self, node: Node) -> None:
        self._avoided = node

    async def call(self, method: str, path: str, body: object = None) -> tuple[bool, Any]:
        """Whether it was accepted, and the reply."""
        headers = {"Authorization": f"Bearer {self.token}"}
        while True:
            node = self.pick()
            with suppress(aiohttp.ClientError, TimeoutError):
                async with node.http.request(method, f"/v1{path}", json=body, headers=headers) as reply:
                    self.records.statuses[reply.status] += 1
                    if reply.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                        return reply.ok, json.loads(await reply.read())
            self.avoid(node)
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
        while True:
            node = self._caller.pick()
            with suppress(OSError, WebSocketException):
                await self._listen(node)
            self.waiting_since.setdefault("socket", monotonic())
            self._caller.avoid(node)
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


async def sell_coins(shop: Caller, players: list[Player]) -> None:
    for number in count():
        path = f"/players/{shop.rng.choice(players).id}/purchases/{number}"
        await shop.insist("PUT", path, {"coins": 10})
        shop.records.coins.append(("purchase", str(number)))
        await asyncio.sleep(0.2)
