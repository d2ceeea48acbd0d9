"""The console's pages on a hall of simulated players, and on one with ten times the history."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import product
from random import Random
from time import perf_counter
from typing import TypeAlias

from sqlalchemy import Table, insert

from bench.speed.plan import Plan
from bench.speed.rows import Figure, Row, Target
from bench.speed.scale.halls import NOW, analyse, copy_in, empty_databases, opened, player_id
from ladderhall.rulebook.durations import DAY, HOUR, MINUTE
from ladderhall.services.clock import ManualClock
from ladderhall.services.hall import Hall, Work
from ladderhall.services.moderation import activity, summaries
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import matches, meetings_since, players, rules, seats, tickets

_PLAYERS, _MATCHES = 20_000, 20_000
_TRADERS, _STREAK = 20, 12
_CALLS = 10
# Midway through a period of the charts and through a slot, so that the usual amount is not yet summarised.
_NOW = NOW + 15 * MINUTE + 37_500
_SYLLABLES = ["".join(two) for two in (*product("bdgklmnprstvz", "aeiou"), *product("бклмнрст", "аөүи"))]
_SOUGHT = "Quixotic"

Timings: TypeAlias = Mapping[str, list[float]]

_PAGES: Mapping[str, Callable[[Work], object]] = {
    "The console's activity over a day": lambda work: activity.activity(work, 24 * HOUR),
    "The console's win trading": activity.suspect_pairs,
    "A search for a rare part of a name": lambda work: activity.search(work, "IXOT", "", 101),
    "A search for a common part of a name": lambda work: activity.search(work, "KAL", "", 101),
}


def measure(plan: Plan) -> Iterator[Row]:
    return tenfold(partial(_timings, plan))


def tenfold(timings: Callable[[Hall, int], Timings]) -> Iterator[Row]:
    """`timings` fills an empty hall to a multiple of the usual size, and gives each call's milliseconds."""
    found: dict[str, list[Timings]] = {}
    for times in (1, 10):
        for database, location in empty_databases():
            with opened(location) as hall:
                found.setdefault(database, []).append(timings(hall, times))
    for database, (small, large) in found.items():
        for name in small:
            figures = Figure.of("ten times", large[name], "ms"), Figure.of("at first", small[name], "ms")
            yield Row.comparing(
                f"{name} at ten times the history, on {database}", *figures, Target("at most", 2)
            )


def timed(plan: Plan, call: Callable[[], object]) -> list[float]:
    runs = []
    # The first run only warms the caches.
    for _ in range(1 + plan.runs):
        began = perf_counter()
        for _ in range(_CALLS):
            call()
        runs.append((perf_counter() - began) * 1000 / _CALLS)
    return runs[1:]


def _timings(plan: Plan, hall: Hall, times: int) -> Timings:
    hall.clock = ManualClock(_NOW)
    with hall.database.write() as db:
        _fill(db, max(2 * _TRADERS, plan.sized(_PLAYERS)) * times, plan.sized(_MATCHES) * times)
    analyse(hall)
    while kinds := hall.read(summaries.behind):
        for kind in kinds:
            hall.write(partial(summaries.update, kind=kind))
    analyse(hall)
    return {name: timed(plan, partial(hall.read, page)) for name, page in _PAGES.items()}


def _fill(db: Db, people: int, played: int) -> None:
    """A day of matches from a queue, as an upgrade would find them. A few pairs trade wins."""
    rng = Random(1)
    names = [_SOUGHT, *("".join(rng.choices(_SYLLABLES, k=4)).title() for _ in range(people - 1))]
    copy_in(
        db, players, ((player_id(n), name, True, "", None, False, 0) for n, name in enumerate(names[::-1]))
    )
    pairs = [rng.sample(range(people), 2) for _ in range(played)]
    pairs += [[2 * n, 2 * n + 1] for n in range(_TRADERS) for _ in range(_STREAK)]
    rng.shuffle(pairs)
    starts = sorted(_NOW - rng.randrange(DAY) for _ in pairs)
    db.execute(insert(rules), {"id": "simulated", "body": "{}"})
    _copy(
        db, matches, ({"id": f"m{n}", "rules": "simulated", "state": "finished"} for n in range(len(pairs)))
    )
    sat = [
        (n, side, player_id(own), starts[n]) for n, pair in enumerate(pairs) for side, own in enumerate(pair)
    ]
    seat = {"mode": "teams", "origin": "queue", "outcome": "drawn"}
    _copy(
        db,
        seats,
        (
            seat
            | {
                "id": 2 * n + side,
                "match": f"m{n}",
                "player": player,
                "started_at": at,
                "side": side,
                "place": side + 1,
            }
            for n, side, player, at in sat
        ),
    )
    ticket = {"mode": "teams", "state": "matched"}
    _copy(
        db,
        tickets,
        (
            ticket
            | {
                "id": f"t{n}-{side}",
                "player": player,
                "created_at": at - rng.randrange(60_000),
                "closed_at": at,
                "evenness": rng.randrange(1000),
            }
            for n, side, player, at in sat
        ),
    )
    db.execute(insert(meetings_since), {"at": _NOW + 1})


def _copy(db: Db, table: Table, rows: Iterable[Mapping[str, object]]) -> None:
    """A column that a row lacks is null, or else its type's empty value."""
    blank = {
        c.name: None if c.nullable else c.type.python_type() for c in table.c if c.server_default is None
    }
    copy_in(db, table, (tuple({**blank, **row}.values()) for row in rows))
