"""A player's own rank and the top 100, through the services, against counting everyone above them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from time import perf_counter

from msgspec.structs import replace
from sqlalchemy import text

from bench.speed.plan import Plan
from bench.speed.rows import Figure, Row, Target
from bench.speed.scale import history, million
from bench.speed.scale.halls import SEASON, add_players, analyse, empty_databases, opened, player_id
from ladderhall.core.ladders.record import Standing
from ladderhall.services.hall import Hall, Work
from ladderhall.services.ladders import board_views, boards
from ladderhall.services.ladders.boards import Ranked
from ladderhall.store.ladders import boards as stored_boards
from ladderhall.store.ladders import standings
from ladderhall.store.ladders.boards import Board, Place
from ladderhall.store.ladders.buckets import sort_key
from ladderhall.store.ladders.rank_counts import BoardId

_SAMPLED = 15
_SMALL, _TIED, _LARGE = 1000, 20_000, 100_000
_BATCH = 24
# It is one range of the index, and needs nothing from the table.
_COUNT = text(
    "SELECT 1 + count(*) FROM standings WHERE place >= :top AND place < :own AND rounds >= :min_rounds"
)


@dataclass(frozen=True, slots=True)
class _Case:
    name: str
    ladder: str
    min_rounds: int
    target: Target | None


_CASES = (
    _Case("scores spread", "spread", 20, Target("at least", 20)),
    _Case("90% of scores tied", "tied", 20, Target("at least", 20)),
    _Case("scores and rounds all tied", "level", 1, None),
    _Case("only 50 qualified", "level", 20, None),
)


def measure(plan: Plan, database: str, location: str) -> Iterator[Row]:
    for case in _CASES:
        with opened(location) as hall:
            _set_bar(hall, case)
            yield from _compare(plan, hall, case, database)


def in_batches(plan: Plan) -> Iterator[Row]:
    for database, location in empty_databases():
        with opened(location) as hall:
            with hall.database.write() as db:
                add_players(db, max(2 * _BATCH, plan.sized(_LARGE)))
            sizes = {"tied": plan.sized(_LARGE), "level": plan.sized(_SMALL)}
            figures = [_time_batches(plan, hall, ladder, max(2 * _BATCH, n)) for ladder, n in sizes.items()]
        name = f"Saving and ranking a result's standings in a batch of {_BATCH}, on {database}"
        yield Row.comparing(name, figures[0], figures[1], None)


def _time_batches(plan: Plan, hall: Hall, ladder: str, size: int) -> Figure:
    rng, ids = Random(1), [player_id(number) for number in range(size)]
    _fill(
        hall, ladder, {player: (round(rng.gauss(million.START, 150)), rng.randint(1, 60)) for player in ids}
    )

    def play(work: Work) -> None:
        def moved(own: Standing) -> Standing:
            return replace(own, score=own.score + rng.randint(-16, 16), rounds=own.rounds + 1)

        _save_and_rank(work, ladder, rng.sample(ids, 2 * _BATCH), moved)

    runs = history.timed(plan, partial(hall.write, play))
    return Figure.of(f"{size:,} players", [run / _BATCH for run in runs], "ms")


def _fill(hall: Hall, ladder: str, board: Mapping[str, tuple[int, int]]) -> None:
    with hall.database.write() as db:
        million.add_standings(db, ladder, board.items())
        million.count(db, ladder, 1)
    analyse(hall)


def _save_and_rank(
    work: Work, ladder: str, players: list[str], moved: Callable[[Standing], Standing]
) -> None:
    old = standings.of_edition(work.db, ladder, 0, players)
    standings.save(work.db, ladder, 0, old, new := {key: moved(own) for key, own in old.items()})
    places = [Place(own.score, own.rounds, player) for (player, _), own in new.items()]
    stored_boards.ranks(work.db, Board(ladder, SEASON, 1), places)


def among_ties(plan: Plan) -> Iterator[Row]:
    return history.tenfold(partial(_time_ties, plan))


def _time_ties(plan: Plan, hall: Hall, times: int) -> history.Timings:
    """Everyone has the same score and rounds, and an id that differs only at its end."""
    ids = [player_id(number) for number in range(max(2, plan.sized(_TIED)) * times)]
    with hall.database.write() as db:
        add_players(db, len(ids))
    _fill(hall, "level", dict.fromkeys(ids, (million.START, 1)))
    rng = Random(1)

    def rank_a_result(work: Work) -> None:
        """The two stay tied with the rest."""
        _save_and_rank(work, "level", rng.sample(ids, 2), lambda own: replace(own, matches=own.matches + 1))

    def around(work: Work) -> object:
        return board_views.around(work, "level", None, rng.choice(ids), 21)

    return {
        "Saving and ranking a result among ties": history.timed(plan, partial(hall.write, rank_a_result)),
        "The rows around a player among ties": history.timed(plan, partial(hall.read, around)),
    }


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
    top = BoardId(case.ladder, 0, SEASON).prefix
    common = {"top": top, "min_rounds": case.min_rounds}
    return [common | {"player": player_id(n), "own": top + sort_key(*board[n], player_id(n))} for n in chosen]


def _compare(plan: Plan, hall: Hall, case: _Case, database: str) -> Iterator[Row]:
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
            ("own rank", own_runs),
        )
    )
    where = f"among {plan.sized(million.PLAYERS):,} players, {case.name}, on {database}"
    yield Row(
        f"Own rank {where}", (count, own), count.value / own.value, Target("at least", 20), (*sorted(faults),)
    )
    yield Row(f"Own rank and top 100 {where}", (count, both), count.value / both.value, case.target)


def _own_rank(ladder: str, player: str, work: Work) -> int | None:
    return boards.standing(work, ladder, None, player).rank


def _top_100(ladder: str, work: Work) -> list[Ranked]:
    return boards.page(work, ladder, None, None, 100)[1]


def _count(place: dict[str, object], work: Work) -> int:
    return int(work.db.execute(_COUNT, place).scalar_one())
