"""Three boards of the same million simulated players, in a database of each kind."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nsmallest
from random import Random
from typing import TypeAlias

from sqlalchemy import delete

from bench.speed.plan import Plan
from bench.speed.scale.halls import (
    NOW,
    SEASON,
    add_players,
    analyse,
    copy_in,
    empty_databases,
    opened,
    player_id,
)
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import ledger, rank_counts
from ladderhall.store.ladders.buckets import FIRST, LAST, sort_key
from ladderhall.store.ladders.ledger import Entry
from ladderhall.store.ladders.rank_counts import BoardId
from ladderhall.store.schema import rank_counts as pages
from ladderhall.store.schema import standings

PLAYERS = 1_000_000
START = 1000
_MEAN_ROUNDS = 60
_BUSY_PLAYERS = 50

# Each player's score and rounds, by their number.
Board: TypeAlias = list[tuple[int, int]]


@cache
def boards(plan: Plan) -> dict[str, Board]:
    """By ladder. On `level`, all but a few of the lowest have the same score and a single round."""
    rng, size = Random(1), plan.sized(PLAYERS)
    rounds = [1 + int(rng.expovariate(1 / _MEAN_ROUNDS)) for _ in range(size)]
    spread = [(round(rng.gauss(START, 200)), played) for played in rounds]
    tied = [(START, own[1]) if rng.random() < 0.9 else own for own in spread]
    level = [(START, 1)] * size
    for lower, number in enumerate(rng.sample(range(size), min(size, _BUSY_PLAYERS)), 1):
        level[number] = (START - lower, _MEAN_ROUNDS)
    return {"spread": spread, "tied": tied, "level": level}


@cache
def top_100(plan: Plan, ladder: str, min_rounds: int) -> list[str]:
    """Worked out with no database."""
    listed = (
        (-score, -rounds, n) for n, (score, rounds) in enumerate(boards(plan)[ladder]) if rounds >= min_rounds
    )
    return [player_id(number) for _, _, number in nsmallest(100, listed)]


def databases(plan: Plan) -> Iterator[tuple[str, str]]:
    return ((name, _filled(plan, location)) for name, location in empty_databases())


def add_standings(db: Db, ladder: str, board: Iterable[tuple[str, tuple[int, int]]]) -> None:
    prefix = BoardId(ladder, 0, SEASON).prefix
    rows = (
        (ladder, 0, SEASON, p, START, *at, 1, 0, True, None, prefix + sort_key(*at, p)) for p, at in board
    )
    copy_in(db, standings, rows)


def count(db: Db, ladder: str, min_rounds: int) -> None:
    db.execute(delete(pages).filter_by(ladder=ladder))
    rank_counts.recount(db, BoardId(ladder, 0, SEASON), (FIRST, LAST), min_rounds)


def _filled(plan: Plan, location: str) -> str:
    ids = [player_id(number) for number in range(plan.sized(PLAYERS))]
    with opened(location) as hall:
        with hall.database.write() as db:
            add_players(db, len(ids))
            for index in standings.indexes:
                index.drop(db)
            for ladder, board in sorted(boards(plan).items()):
                add_standings(db, ladder, zip(ids, board, strict=True))
            for index in standings.indexes:
                index.create(db)
            count(db, "spread", hall.ladder("spread").board.min_rounds)
            # Only those who have played can win a prize.
            leaders = nsmallest(
                1000, zip(boards(plan)["spread"], ids, strict=True), key=lambda pair: -pair[0][0]
            )
            played = (
                Entry(NOW, player, "spread", SEASON, "simulated", 1, "round", 0, 1) for _, player in leaders
            )
            ledger.add(db, [ledger.row(entry, START, 0) for entry in played])
        analyse(hall)
    return location
