"""The traffic's calls, made over HTTP."""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar

from bench.faults.players import Caller
from bench.traffic.calls import DOUBLES, DUELS, Refused, SeenEvent, SeenTicket, Sides

T = TypeVar("T")

_REASON = {"reason": "Simulated"}


class HttpCalls:
    def __init__(self, server: Caller) -> None:
        self._server = server
        self._tokens: dict[str, str] = {}

    async def sleep(self, least: float, most: float) -> None:
        await asyncio.sleep(self._server.rng.uniform(least, most))

    async def together(self, *calls: Coroutine[Any, Any, T]) -> list[T]:
        tasks = [asyncio.create_task(call) for call in calls]
        try:
            return await asyncio.gather(*tasks)
        except Refused:
            await asyncio.gather(*tasks, return_exceptions=True)
            raise

    async def new_player(self, player: str) -> None:
        await self._call("PUT", f"/players/{player}", {"name": "Simulated"})

    async def report(self, ladder: str, match: str, sides: Sides) -> object:
        return await self._call("PUT", f"/ladders/{ladder}/results/{match}", _result(sides))

    async def amend(self, match: str, amendment: str, sides: Sides) -> None:
        await self._call(
            "PUT", f"/ladders/{DUELS}/results/{match}/amendments/{amendment}", _result(sides) | _REASON
        )

    async def void(self, match: str) -> None:
        await self._call("POST", f"/ladders/{DUELS}/voids", {"results": [match], **_REASON})

    async def disqualify(self, player: str) -> None:
        await self._call("POST", f"/players/{player}/disqualification", _REASON)

    async def purchase(self, player: str, purchase: str, amount: int) -> None:
        await self._call("PUT", f"/players/{player}/purchases/{purchase}", {"coins": amount})

    async def give(self, player: str, gift: str, to: str, amount: int) -> None:
        await self._call("PUT", f"/gifts/{gift}", {"to": to, "coins": amount}, player)

    async def start_party(self, player: str) -> str:
        return str((await self._call("POST", "/parties", player=player))["code"])

    async def join_party(self, player: str, code: str) -> None:
        await self._call("POST", f"/parties/{code}/join", player=player)

    async def remove_from_party(self, leader: str, player: str) -> None:
        await self._call("DELETE", f"/me/party/members/{player}", player=leader)

    async def leave_party(self, player: str) -> None:
        await self._call("DELETE", "/me/party", player=player)

    async def party_of(self, player: str) -> Sequence[str]:
        party = await self._call("GET", f"/players/{player}/party")
        return [member["player"]["id"] for member in party["members"]]

    async def set_ready(self, player: str) -> None:
        await self._call("PUT", "/me/party/ready", {"mode": DOUBLES}, player)

    async def search(self, player: str, by_server: bool) -> SeenTicket:
        body = {"mode": DOUBLES, "player": player}
        return _seen(await self._call("POST", "/tickets", body, None if by_server else player))

    async def ticket(self, ticket: str) -> SeenTicket:
        return _seen(await self._call("GET", f"/tickets/{ticket}"))

    async def accept(self, ticket: str, player: str) -> SeenTicket:
        return _seen(await self._call("POST", f"/tickets/{ticket}/accept", player=player))

    async def cancel(self, ticket: str) -> SeenTicket:
        return _seen(await self._call("DELETE", f"/tickets/{ticket}"))

    async def sides_of(self, match: str) -> Sides:
        seats = (await self._call("GET", f"/matches/{match}"))["seats"]
        return tuple(tuple(seat["player"] for seat in seats if seat["side"] == side) for side in (0, 1))

    async def events(self, cursor: str) -> tuple[list[SeenEvent], str]:
        page = await self._call("GET", f"/events?cursor={cursor}" if cursor else "/events")
        return [SeenEvent(e["id"], e["type"], e["data"]) for e in page["events"]], page["next"]

    async def _call(self, method: str, path: str, body: object = None, player: str | None = None) -> Any:
        """As the game's server, or as that player."""
        if player and player not in self._tokens:
            self._tokens[player] = (await self._call("POST", f"/players/{player}/tokens"))["token"]
        caller = self._server.with_token(self._tokens[player]) if player else self._server
        accepted, reply = await caller.call(method, path, body)
        if not accepted:
            raise Refused(reply["code"], f"{method} {path}")
        return reply


def _result(sides: Sides) -> dict[str, object]:
    return {"sides": [{"players": side, "place": place} for place, side in enumerate(sides, 1)]}


def _seen(ticket: Any) -> SeenTicket:
    return SeenTicket(ticket["id"], ticket["state"], ticket["accepted"], ticket["match"])
