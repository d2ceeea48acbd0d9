"""An arena: whoever is free is paired again at once, near their place, until the time is up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from ladderhall.core.tournaments.format import (
    PARTS_OF_A_POINT,
    Contender,
    Field,
    Standing,
    Tally,
    ranked,
    sheets,
)
from ladderhall.core.tournaments.pairing import Line, Pairing

STREAK = 2
# How long two wait for anyone else before a second game in a row, and before each further one.
REMATCH_AFTER, NEXT_REMATCH_AFTER = 4000, 60_000
_MOST_WINS = 1 << 16


@dataclass(frozen=True, slots=True)
class Arena:
    table_size: int = 2
    tie_breaks = ()

    def pair(self, field: Field) -> list[Pairing]:
        """The tables that have waited longest come first. Those who are left over have waited least."""
        size = self.table_size
        pool = sorted(field.entrants, key=lambda entrant: -entrant.waited)
        pool = pool[: len(pool) - len(pool) % size]
        pool.sort(key=lambda entrant: (-self.tally(entrant.sheet).merit, -entrant.rating))
        tables = [pool[first : first + size] for first in range(0, len(pool), size)]
        for number, table in enumerate(tables):
            for neighbour in tables[number + 1 : number + 2] + tables[max(0, number - 1) : number]:
                if _games_in_a_row(table):
                    _exchange(table, neighbour)
        ready = sorted(filter(_may_play, tables), key=lambda table: -max(e.waited for e in table))
        return [
            Pairing(0, position, tuple(entrant.number for entrant in sorted(table, key=_first_seats)))
            for position, table in enumerate(ready, field.start)
        ]

    def tally(self, sheet: Sequence[Line]) -> Tally:
        """A win is 2 and a draw 1, and twice that on a streak. Of equals, more wins rank higher."""
        parts = wins = run = 0
        for line in filter(_counts, sheet):
            parts += round(line.share * PARTS_OF_A_POINT) * (4 if run >= STREAK else 2)
            wins, run = (wins + 1, run + 1) if line.share == 1 else (wins, 0)
        return Tally(parts / PARTS_OF_A_POINT, parts * _MOST_WINS + min(wins, _MOST_WINS - 1))

    def standings(self, field: Field) -> list[Standing]:
        return ranked({entrant: self.tally(sheet) for entrant, sheet in sheets(field).items()})


def on_streak(sheet: Sequence[Line]) -> bool:
    """Whether their next game counts twice."""
    return [line.share for line in sheet if _counts(line)][-STREAK:] == [1] * STREAK


def _counts(line: Line) -> bool:
    return line.decision in ("played", "walkover")


def _games_in_a_row(table: Sequence[Contender]) -> int:
    """That this same table has just played."""
    others = {entrant.number for entrant in table[1:]}
    return len(list(takewhile(lambda line: set(line.opponents) == others, reversed(table[0].sheet))))


def _exchange(table: list[Contender], other: list[Contender]) -> None:
    """One from each, if that makes both new."""
    for own, theirs in product(reversed(range(len(table))), range(len(other))):
        table[own], other[theirs] = other[theirs], table[own]
        if not _games_in_a_row(table) and not _games_in_a_row(other):
            return
        table[own], other[theirs] = other[theirs], table[own]


def _may_play(table: Sequence[Contender]) -> bool:
    patience = (0, REMATCH_AFTER, NEXT_REMATCH_AFTER)[min(2, _games_in_a_row(table))]
    return all(entrant.waited >= patience for entrant in table)


def _first_seats(entrant: Contender) -> tuple[int, bool]:
    """Least for whoever is most owed the first seat."""
    surplus = sum(len(line.opponents) - 2 * line.slot for line in entrant.sheet)
    return surplus, bool(entrant.sheet) and entrant.sheet[-1].slot == 0
