"""Keeps a small Swiss pairable to its last round, which the Dutch rules alone do not.

Six entrants can meet so that, after three rounds, those who have yet to meet form two triangles.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from ladderhall.core.tournaments.swiss import dutch
from ladderhall.core.tournaments.swiss.history import Histories

LARGEST_FIELD = 16
# Of one search. If that is not enough, it has found nothing.
_MOST_STEPS = 5000

_Table: TypeAlias = frozenset[int]
"""A bye is a table with `dutch.BYE`."""


def pair(past: Histories, active: Collection[int], left: int) -> list[tuple[int, ...]]:
    """The Dutch pairing, or one near it if that would not let all `left` rounds, with this, be played."""
    drawn = dutch.pair(past, active, last=left == 1)
    if left == 1 or not drawn or len(active) > LARGEST_FIELD:
        return drawn
    seats = sorted([*active, *[dutch.BYE] * (len(active) % 2)])
    used = ((*o.opponents, n) for n in active for o in past[n] if o.seat is not None)
    unused = set(map(frozenset, combinations(seats, 2))) - set(_tables(used))

    def leads_on(tables: Sequence[tuple[int, ...]]) -> bool:
        return bool(tables and _plan(seats, unused - set(_tables(tables)), left - 1))

    if leads_on(drawn) or not (plan := _plan(seats, unused, left)):
        return drawn
    # The lowest tables give way first.
    others = (dutch.pair(past, active, False, [table]) for table in _tables(reversed(drawn)))
    return next(filter(leads_on, others), None) or dutch.pair(past, active, False, unused - plan)


def _tables(tables: Iterable[tuple[int, ...]]) -> Iterator[_Table]:
    return (frozenset(table if len(table) == 2 else (*table, dutch.BYE)) for table in tables)


def _plan(seats: Sequence[int], unused: Collection[_Table], rounds: int) -> set[_Table]:
    """The first of so many rounds in which no table is used twice. Empty if none are found."""
    free = {one: {other for other in seats if frozenset((one, other)) in unused} for one in seats}
    chosen, steps = list[_Table](), iter(range(_MOST_STEPS))

    def fill(waiting: set[int], rounds: int) -> bool:
        if not waiting:
            return rounds == 1 or fill(set(seats), rounds - 1)
        if next(steps, None) is None:
            return False
        one = min(waiting, key=lambda seat: (len(free[seat] & waiting), seat))
        for other in sorted(free[one] & waiting):
            free[one].remove(other)
            free[other].remove(one)
            chosen.append(frozenset((one, other)))
            if fill(waiting - {one, other}, rounds):
                return True
            chosen.pop()
            free[one].add(other)
            free[other].add(one)
        return False

    found = min(map(len, free.values())) >= rounds and fill(set(seats), rounds)
    return set(chosen[: len(seats) // 2]) if found else set()
