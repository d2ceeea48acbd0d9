"""The traffic's calls, made on the services. Its coroutines run on simulated time, and not on asyncio."""

from collections.abc import Callable, Coroutine, Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import msgspec

from bench.simulator.cluster import Cluster
from bench.simulator.environment import Timeline
from bench.simulator.servers import Call
from bench.traffic.calls import DOUBLES, DUELS, Refused, SeenEvent, SeenTicket, Sides
from ladderhall.core.external.reports import Ended
from ladderhall.core.external.results import LineUp, Result
from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.core.refusal import Refusal
from ladderhall.services import coins, external, privacy
from ladderhall.services.batching import Batched
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matchmaking import parties, queues
from ladderhall.services.matchmaking.new_tickets import Search
from ladderhall.services.moderation import actions, amendments, corrections
from ladderhall.store.accounts.keys import Key

T = TypeVar("T")

_KEY = Key("simulated", "Simulated game server", "server", 0, None)
_REASON = "Simulated"


@dataclass(frozen=True, slots=True)
class _Later:
    """`begin` is given the function to call with the answer, or with an exception."""

    begin: Callable[[Callable[[Any], None]], object]

    def __await__(self) -> Generator["_Later", Any, Any]:
        answer = yield self
        if isinstance(answer, Exception):
            raise Refused(answer.code) if isinstance(answer, Refusal) else answer
        return answer


def start(coroutine: Coroutine[Any, Any, Any], then: Callable[[Any], object]) -> None:
    """`then` gets what it returns, or its refusal."""

    def resume(answer: object) -> None:
        try:
            later = coroutine.send(answer)
        except StopIteration as done:
            then(done.value)
        except Refused as refusal:
            then(refusal)
        else:
            later.begin(resume)

    resume(None)


class ServiceCalls:
    def __init__(self, cluster: Cluster, time: Timeline) -> None:
        self._cluster, self._time = cluster, time

    async def sleep(self, least: float, most: float) -> None:
        await _Later(lambda resume: self._time.after(least, most, partial(resume, None)))

    async def together(self, *calls: Coroutine[Any, Any, T]) -> list[T]:
        answers: dict[int, Any] = {}

        def note(resume: Callable[[Any], None], number: int, answer: object) -> None:
            answers[number] = answer
            if len(answers) == len(calls):
                resume(next((each for each in answers.values() if isinstance(each, Refused)), None))

        def begin(resume: Callable[[Any], None]) -> None:
            for number, call in enumerate(calls):
                start(call, partial(note, resume, number))

        if calls:
            await _Later(begin)
        return [answers[number] for number in range(len(calls))]

    async def new_player(self, player: str) -> None:
        await self._in_batch(privacy.NAMING, privacy.Naming(player, "Simulated"))

    async def report(self, ladder: str, match: str, sides: Sides) -> object:
        result = _result(sides)
        sent = external.Sent(match, external.WHOLE_RESULT, str(sides), result, result.line_up, ladder)
        return msgspec.json.encode((await self._in_batch(external.TAKING, sent)).receipt)

    async def amend(self, match: str, amendment: str, sides: Sides) -> None:
        request = corrections.Request(_KEY, DUELS, f"amendment/{match}/{amendment}", str(sides), _REASON)
        await self._ask(amendments.amend, request, match, _result(sides))

    async def void(self, match: str) -> None:
        await self._ask(corrections.void, _KEY, DUELS, [match], _REASON)

    async def disqualify(self, player: str) -> None:
        await self._ask(actions.disqualify, _KEY, player, _REASON)

    async def purchase(self, player: str, purchase: str, amount: int) -> None:
        await self._ask(coins.credit_purchase, _KEY, player, purchase, amount)

    async def give(self, player: str, gift: str, to: str, amount: int) -> None:
        await self._ask(coins.give, player, gift, to, amount)

    async def start_party(self, player: str) -> str:
        return str((await self._ask(parties.create, player)).party.code)

    async def join_party(self, player: str, code: str) -> None:
        await self._ask(parties.join, player, code)

    async def remove_from_party(self, leader: str, player: str) -> None:
        await self._ask(parties.remove, leader, player)

    async def leave_party(self, player: str) -> None:
        await self._ask(parties.leave, player)

    async def party_of(self, player: str) -> Sequence[str]:
        return list((await self._ask(parties.of_player, player)).party.players)

    async def set_ready(self, player: str) -> None:
        await self._ask(parties.set_ready, player, DOUBLES)

    async def search(self, player: str, by_server: bool) -> SeenTicket:
        return _seen(await self._in_batch(parties.SEARCHING, Search([player], DOUBLES, by_server)))

    async def ticket(self, ticket: str) -> SeenTicket:
        return _seen(await self._ask(queues.show, _KEY, ticket))

    async def accept(self, ticket: str, player: str) -> SeenTicket:
        return _seen(await self._ask(queues.accept, _KEY, ticket, player))

    async def cancel(self, ticket: str) -> SeenTicket:
        return _seen(await self._ask(queues.cancel, _KEY, ticket))

    async def sides_of(self, match: str) -> Sides:
        seats = (await self._ask(play.show, match, None)).table.match.seats
        return tuple(tuple(seat.player for seat in seats if seat.side == side) for side in (0, 1))

    async def events(self, cursor: str) -> tuple[list[SeenEvent], str]:
        page = await self._ask(feed.page, cursor, 100)
        return [SeenEvent(e.id, e.type, msgspec.json.decode(e.data)) for e in page.events], page.next

    def _ask(self, service: Callable[..., object], *arguments: object) -> _Later:
        def job(work: Work) -> object:
            return service(work, *arguments)

        return _Later(lambda resume: self._cluster.send(Call(job, resume)))

    def _in_batch(self, service: Batched[T, Any], job: T) -> _Later:
        return _Later(lambda resume: self._cluster.send(Call(job, resume, service)))


def _result(sides: Sides) -> Result:
    return Result(LineUp(sides), Ended((1, 2)))


def _seen(ticket: Ticket) -> SeenTicket:
    return SeenTicket(ticket.id, ticket.state, ticket.accepted, ticket.match)
