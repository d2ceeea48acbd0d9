"""A format: from entrants and results to the next pairings and the standings.

A format is pure and keeps no state. It knows nothing of clocks, presence, matches or best-of-N: it is given
pairings that have been decided, and gives new ones that have not. The caller decides byes and walkovers.

`pair` is called with the whole field whenever every pairing is decided, and the format is over when it gives
nothing. So a Swiss gives one round at a time, and a bracket gives all of its pairings at once, joined by
feeds. An arena differs: it is called at any time with only its free entrants, and its clock ends it.

Between those calls an entrant's points follow from `tally`, which needs only that entrant's own sheet.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ladderhall.core.tournaments.pairing import Line, Pairing, line_of

# Every share of a point at a table of up to 16 is a whole number of these, so sums compare exactly.
PARTS_OF_A_POINT = 720_720


@dataclass(frozen=True, slots=True)
class Contender:
    """An entrant, as a format sees it. One that is not `active` has withdrawn or was removed.

    A late entrant has no pairing in the rounds that it missed. `sheet` and `waited` are for an arena.
    """

    number: int
    active: bool = True
    rating: int = 0
    sheet: Sequence[Line] = ()
    waited: int = 0


@dataclass(frozen=True, slots=True)
class Field:
    """`entrants` are in order of seed, and `pairings` in order of spot.

    `start` is the first round's number, or in an arena the next pairing's position.
    """

    entrants: Sequence[Contender]
    pairings: Sequence[Pairing] = ()
    start: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """A higher `merit` ranks higher. Tie-breaks order only those of equal merit."""

    points: float
    merit: int


@dataclass(frozen=True, slots=True)
class Standing:
    """Entrants that nothing separates share a rank. `tie_breaks` are in the order of the format's names."""

    entrant: int
    rank: int
    points: float
    tie_breaks: tuple[float, ...] = ()


class Format(Protocol):
    @property
    def tie_breaks(self) -> tuple[str, ...]:
        """Their names, such as `buchholz`, in the order in which they apply."""

    def pair(self, field: Field) -> list[Pairing]: ...

    def tally(self, sheet: Sequence[Line]) -> Tally: ...

    def standings(self, field: Field) -> list[Standing]:
        """Every entrant, the best first. Pairings that are not decided count for nothing."""


def summed(sheet: Sequence[Line]) -> Tally:
    """The tally of a format that adds up each pairing's share."""
    parts = sum(round(line.share * PARTS_OF_A_POINT) for line in sheet)
    return Tally(parts / PARTS_OF_A_POINT, parts)


def sheets(field: Field) -> dict[int, list[Line]]:
    found: dict[int, list[Line]] = {entrant.number: [] for entrant in field.entrants}
    for pairing in field.pairings:
        for entrant in pairing.present:
            found[entrant].append(line_of(pairing, entrant))
    return found


def ranked(
    tallies: Mapping[int, Tally], tie_breaks: Mapping[int, tuple[float, ...]] | None = None
) -> list[Standing]:
    """By merit and then by tie-breaks, the higher first. Equals stay in the order given."""
    keys = {n: (tally.merit, tie_breaks[n] if tie_breaks else ()) for n, tally in tallies.items()}
    standings: list[Standing] = []
    for place, entrant in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        level = standings and keys[standings[-1].entrant] == keys[entrant]
        rank = standings[-1].rank if level else place
        standings.append(Standing(entrant, rank, tallies[entrant].points, keys[entrant][1]))
    return standings
