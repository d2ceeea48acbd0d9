"""A player's own rank and the top 100, through the services, against counting everyone above them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from time import perf_counter

from sqlalchemy import text

from bench.speed.plan import Plan
from bench.speed.rows import Figure, Row, Target
from bench.speed.scale import million
from bench.speed.scale.halls import SEASON, opened, player_id
from ladderhall.services.hall import Hall, Work
from ladderhall.services.ladders import boards
from ladderhall.services.ladders.boards import Ranked

_SAMPLED = 15
_ON_BOARD = "FROM standings WHERE ladder = :ladder AND edition = 0 AND season = :season AND placed = true"
# Each part is one range of the index, and needs nothing from the table.
_COUNT = text(f"""
    SELECT 1 + (SELECT count(*) {_ON_BOARD} AND score > :score AND rounds >= :min_rounds)
    + (SELECT count(*) {_ON_BOARD} AND score = :score AND rounds > :rounds)
    + (SELECT count(*) {_ON_BOARD} AND score = :score AND rounds = :rounds AND player < :player)
""")


@dataclass(frozen=True, slots=True)
class _Case:
    name: str
    ladder: str
    min_rounds: int
    target: Target | None


_CASES = (
    _Case("scores spread", "spread", 20, Target("at least", 20)),
    _Case("90% of scores tied", "tied", 20, Target("at least", 20)),
    _Case("scores and rounds all tied", "level", 1, Target("at least", 20)),
    _Case("only 50 qualified", "level", 20, None),
)


def measure(plan: Plan, database: str, location: str) -> Iterator[Row]:
    for case in _CASES:
        with opened(location) as hall:
            _set_bar(hall, case)
            yield _compare(plan, hall, case, database)


def _set_bar(hall: Hall, case: _Case) -> None:
    ladder = hall.ladder(case.ladder)
    barred = ladder.model_copy(
        update={"board": ladder.board.model_copy(update={"min_rounds": case.min_rounds})}
    )
    with hall.database.write() as db:
        million.count(db, case.ladder, case.min_rounds)
    hall.rulebook = hall.rulebook.model_copy(update={"ladders": {case.ladder: barred}})


@cache
def _sample(plan: Plan, case: _Case) -> list[dict[str, object]]:
    """Players at even steps from the top of the board to its bottom."""
    board = million.boards(plan)[case.ladder]
    listed = sorted(
        (n for n, at in enumerate(board) if at[1] >= case.min_rounds), key=board.__getitem__, reverse=True
    )
    chosen = [listed[(2 * step + 1) * len(listed) // (2 * _SAMPLED)] for step in range(_SAMPLED)]
    common = {"ladder": case.ladder, "season": SEASON, "min_rounds": case.min_rounds}
    return [common | {"player": player_id(n), "score": board[n][0], "rounds": board[n][1]} for n in chosen]


def _compare(plan: Plan, hall: Hall, case: _Case, database: str) -> Row:
    sample, expected_top = _sample(plan, case), million.top_100(plan, case.ladder, case.min_rounds)
    own_runs, both_runs, count_runs, faults = [], [], [], set()
    # The first run only warms the caches.
    for _ in range(1 + plan.runs):
        began = perf_counter()
        ranks = [hall.read(partial(_own_rank, case.ladder, str(place["player"]))) for place in sample]
        ranked = perf_counter()
        tops = [hall.read(partial(_top_100, case.ladder)) for _ in sample]
        listed = perf_counter()
        counted = [hall.read(partial(_count, place)) for place in sample]
        count_runs.append((perf_counter() - listed) * 1000 / _SAMPLED)
        own_runs.append((ranked - began) * 1000 / _SAMPLED)
        both_runs.append((listed - began) * 1000 / _SAMPLED)
        faults |= {f"Rank {a} was given for {b}" for a, b in zip(ranks, counted, strict=True) if a != b}
        if any(
            [(r.rank, r.standing.player.id) for r in top] != [*enumerate(expected_top, 1)] for top in tops
        ):
            faults.add("The top 100 is wrong")
    count, both, own = (
        Figure.of(label, runs[1:], "ms")
        for label, runs in (
            ("indexed COUNT", count_runs),
            ("own rank and top 100", both_runs),
            ("own rank alone", own_runs),
        )
    )
    name = f"Own rank and top 100 among {plan.sized(million.PLAYERS):,} players, {case.name}, on {database}"
    return Row(name, (count, both, own), count.value / both.value, case.target, (*sorted(faults),))


def _own_rank(ladder: str, player: str, work: Work) -> int | None:
    return boards.standing(work, ladder, None, player).rank


def _top_100(ladder: str, work: Work) -> list[Ranked]:
    return boards.page(work, ladder, None, None, 100)[1]


def _count(place: dict[str, object], work: Work) -> int:
    return int(work.db.execute(_COUNT, place).scalar_one())
