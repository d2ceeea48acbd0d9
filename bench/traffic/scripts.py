"""Results, corrections, coins, parties and searches without end, with a note of all that is acknowledged.

A copy of a request may arrive long after its retry was answered. So a script never undoes what it has done in
a way that such a copy would redo: parties and wallets get new players, and nobody is reinstated.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random

from bench.traffic.calls import DOUBLES, DUELS, Calls, Refused, SeenEvent, SeenTicket, Sides

# Few, so that their results often wait for each other.
_DUELLISTS = 10
_POLL_SECONDS = (0.3, 0.9)


@dataclass(slots=True)
class Reported:
    ladder: str
    first: Sides
    reply: object
    amended: list[Sides] = field(default_factory=list)
    void: bool = False


@dataclass(slots=True)
class Search:
    players: Sequence[str]
    seen: SeenTicket
    accepted: bool = False
    """By all of its players, who never asked to cancel it."""


@dataclass(slots=True)
class Acknowledged:
    results: dict[str, Reported] = field(default_factory=dict)
    disqualified: list[str] = field(default_factory=list)
    coins: list[tuple[str, str]] = field(default_factory=list)
    """The reason and the id of each entry."""
    parties: int = 0
    searches: dict[str, Search] = field(default_factory=dict)
    events: list[SeenEvent] = field(default_factory=list)
    hosted: set[str] = field(default_factory=set)
    """The hosted matches that had ended while the feed was being read."""
    wrong: list[str] = field(default_factory=list)
    """The answers that could not be right."""

    def counts(self) -> Counter[str]:
        results, coins = self.results.values(), Counter(reason for reason, _ in self.coins)
        return Counter(
            {
                "results": len(results),
                "amendments": sum(len(result.amended) for result in results),
                "voids": sum(result.void for result in results),
                "disqualifications": len(self.disqualified),
                "purchases": coins["purchase"],
                "gifts": coins["gift_received"],
                "parties": self.parties,
                "tickets": len(self.searches),
                "ready checks passed": sum(result.ladder == DOUBLES for result in results),
                "events": len(self.events),
            }
        )


class Traffic:
    def __init__(self, calls: Calls, rng: Random, bystanders: Sequence[str], slowness: float = 1) -> None:
        """The `bystanders` are players who are busy elsewhere. They are sent gifts."""
        self.acknowledged = Acknowledged()
        self.open = True
        self._calls, self._rng, self._bystanders, self._slowness = calls, rng, bystanders, slowness
        self._numbers = count()
        self._duellists: list[str] = []
        self._uncorrected: list[str] = []
        self._corrections = cycle([1, 0, 2])
        self._answers = cycle(["ignore", "decline", *["accept"] * 20])
        self._writing = True

    async def run(self, only: Collection[str] | None = None) -> None:
        """Once it is no longer `open`, it returns when every request has been answered."""
        # With how many run side by side, and about how many seconds each rests between its rounds.
        scripts = {
            "results": (self._duel, 3, 1),
            "corrections": (self._correct, 2, 2),
            "disqualifications": (self._disqualify, 1, 20),
            "coins": (self._pass_coins, 1, 1),
            "parties": (self._play_as_party, 2, 1),
            "searches": (self._play_alone, 3, 1),
        }

        async def write() -> None:
            self._duellists = await self._new_players(_DUELLISTS)
            await self._calls.together(
                *(
                    self._repeat(name, script, rest * self._slowness)
                    for name, (script, copies, rest) in scripts.items()
                    if only is None or name in only
                    for _ in range(copies)
                )
            )
            while self.open:
                await self._calls.sleep(1, 1)
            self._writing = False

        await self._calls.together(write(), self._follow_feed())

    async def _repeat(self, name: str, script: Callable[[], Awaitable[object]], rest: float) -> None:
        while self.open:
            try:
                await script()
            except Refused as refusal:
                self.acknowledged.wrong.append(f"The script of {name} was refused: {refusal}")
            for _ in range(round(rest)):
                if self.open:
                    await self._calls.sleep(0.5, 1.5)

    async def _follow_feed(self) -> None:
        cursor, last = "", False
        while True:
            events, cursor = await self._calls.events(cursor)
            self.acknowledged.events += events
            if last and not events:
                return
            last = not self._writing
            await self._calls.sleep(0, 0 if last else 0.5 * self._slowness)

    async def _duel(self, winner: str | None = None) -> None:
        one, other = self._rng.sample(self._duellists, 2)
        match, sides = self._new_id("match"), ((winner or one,), (other,))
        # A game server that has heard nothing sends it again while the first is still on its way.
        await self._calls.together(
            *(self._report(DUELS, match, sides) for _ in range(self._rng.randint(1, 2)))
        )
        self._uncorrected.append(match)

    async def _report(self, ladder: str, match: str, sides: Sides) -> None:
        reply = await self._calls.report(ladder, match, sides)
        if self.acknowledged.results.setdefault(match, Reported(ladder, sides, reply)).reply != reply:
            self.acknowledged.wrong.append(f"A repeat of the result {match} got another reply: {reply}")

    async def _correct(self) -> None:
        """Amends a recent result once or twice, or voids it."""
        if not self._uncorrected:
            await self._duel()
        match = self._uncorrected.pop(-self._rng.randint(1, min(20, len(self._uncorrected))))
        result, amendments = self.acknowledged.results[match], next(self._corrections)
        for number in range(amendments):
            sides = (result.amended or [result.first])[-1][::-1]
            await self._calls.together(*(self._calls.amend(match, str(number), sides) for _ in range(2)))
            result.amended.append(sides)
        if not amendments:
            await self._calls.together(self._calls.void(match), self._calls.void(match))
            result.void = True
        await self._report(DUELS, match, result.first)

    async def _disqualify(self) -> None:
        (cheat,) = await self._new_players(1)
        await self._duel(cheat)
        await self._calls.together(self._duel(cheat), *(self._calls.disqualify(cheat) for _ in range(2)))
        self.acknowledged.disqualified.append(cheat)

    async def _pass_coins(self) -> None:
        """Two gifts at once, from a wallet that can pay for only one."""

        async def give(gift: str) -> None:
            with _expecting("not_enough_coins"):
                to = self._rng.choice([*self._duellists, *self._bystanders])
                await self._calls.give(giver, gift, to, coins)
                self.acknowledged.coins += [
                    (f"gift_{end}", f"{giver}/{gift}") for end in ("sent", "received")
                ]

        (giver,), purchase, coins = (
            await self._new_players(1),
            self._new_id("purchase"),
            self._rng.randint(2, 99),
        )
        await self._calls.together(*(self._calls.purchase(giver, purchase, coins + 1) for _ in range(2)))
        self.acknowledged.coins.append(("purchase", purchase))
        await self._calls.together(give("one"), give("other"))

    async def _play_as_party(self) -> None:
        calls, (leader, friend, third) = self._calls, await self._new_players(3)
        code = await calls.start_party(leader)
        await calls.together(calls.join_party(friend, code), calls.join_party(third, code))
        await self._check_party(leader, friend, third)
        # A retry finds that they have gone.
        with _expecting("not_found"):
            await calls.remove_from_party(leader, third)
        self.acknowledged.parties += 1
        for _ in range(3):
            # An outage ends a member's readiness, and a late copy of a search uses it up.
            with _expecting("party_not_ready"):
                await calls.set_ready(friend)
                if not await self._see_through(await calls.search(leader, by_server=False), leader, friend):
                    break
        await self._check_party(leader, friend)
        await calls.together(calls.leave_party(leader), calls.leave_party(friend))

    async def _check_party(self, *members: str) -> None:
        if set(found := await self._calls.party_of(members[0])) != set(members):
            self.acknowledged.wrong.append(f"The party of {members} has the members {found}")

    async def _play_alone(self) -> None:
        (player,) = await self._new_players(1)
        await self._see_through(await self._calls.search(player, by_server=True), player)

    async def _see_through(self, ticket: SeenTicket, *players: str) -> bool:
        """Answers its ready checks, and reports its match. Says whether they want to search again."""
        calls, search = self._calls, Search(players, ticket)
        self.acknowledged.searches[ticket.id] = search
        answer = next(self._answers)
        while search.seen.state in ("waiting", "proposed"):
            asked = [p for p in players if search.seen.state == "proposed" and p not in search.seen.accepted]
            if asked and answer == "ignore":
                return False
            with _expecting("not_proposed", "already_matched"):
                if not self.open or (asked and answer == "decline"):
                    search.accepted = False
                    search.seen = await calls.cancel(ticket.id)
                    break
                if asked:
                    await calls.together(*(calls.accept(ticket.id, player) for player in asked))
                    search.accepted = True
            await calls.sleep(*_POLL_SECONDS)
            search.seen = await calls.ticket(ticket.id)
        if match := search.seen.match:
            # Each ticket of the match reports the same result.
            await self._report(DOUBLES, match, await calls.sides_of(match))
        return self.open

    async def _new_players(self, how_many: int) -> list[str]:
        players = [self._new_id("player") for _ in range(how_many)]
        await self._calls.together(*map(self._calls.new_player, players))
        return players

    def _new_id(self, kind: str) -> str:
        return f"simulated-{kind}-{next(self._numbers)}"


@contextmanager
def _expecting(*codes: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.args[0] not in codes:
            raise
