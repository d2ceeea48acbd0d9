"""One tournament of each format, each followed by another when it ends."""

import asyncio
from itertools import count
from typing import Any, NamedTuple

from ladderhall.cli.demo.players import POLL_SECONDS, PlayerPool
from ladderhall.rulebook.tournaments import TournamentRules
from ladderhall.services.hall import Work
from ladderhall.services.tournaments import creation, director, registration

_NOTICE = 20_000


class Series(NamedTuple):
    """One that `waits` starts soon after a person enters it. The others start at once, to be watched."""

    title: str
    entrants: int
    settings: dict[str, Any]
    waits: bool = False


SERIES = (
    # An odd number, so that a person who joins is paired at once.
    Series("Arena", 7, {"format": "arena", "lasts": 1800}),
    Series("Swiss", 6, {"format": "swiss", "rounds": 3, "playoff": 2}),
    Series("Round Robin", 4, {"format": "round_robin"}),
    Series("Double Elimination", 4, {"format": "double_elimination"}),
    Series("Knockout", 7, {}, waits=True),
)


async def hold(pool: PlayerPool, mode: str, series: Series) -> None:
    for number in count(1):
        title = f"Demo {series.title} {number}"
        rules = TournamentRules(title=title, mode=mode, prizes=(100, 50), **series.settings)
        async with pool.lent(series.entrants) as entrants:
            found = await pool.node.write(_create, rules)
            for player in entrants:
                await pool.node.write(registration.register, player, found)
            while not (held := await pool.node.read(director.show, found)).over:
                if held.upcoming and (not series.waits or held.size > series.entrants):
                    await pool.node.write(_bring_forward, found, _NOTICE if series.waits else 0)
                await asyncio.sleep(POLL_SECONDS)


def _create(work: Work, rules: TournamentRules) -> str:
    """With its check-in open, so that registering is enough."""
    times = work.hall.mode(rules.mode).knockout
    assert times
    return creation.create(work, rules, work.now + times.check_in).id


def _bring_forward(work: Work, tournament: str, notice: int) -> None:
    with director.changing(work, tournament) as draft:
        draft.become(draft.tournament.starting(min(draft.tournament.starts_at, work.now + notice)))
