"""A Swiss: a set number of rounds, in each of which entrants meet others with about their score."""

from collections.abc import Sequence
from dataclasses import dataclass

from ladderhall.core.tournaments.format import PARTS_OF_A_POINT, Field, Standing, Tally, ranked, summed
from ladderhall.core.tournaments.pairing import Line, Pairing
from ladderhall.core.tournaments.swiss import ahead, tables
from ladderhall.core.tournaments.swiss.history import histories, rounds_paired, score
from ladderhall.core.tournaments.swiss.tie_breaks import NAMES, tie_breaks_of


@dataclass(frozen=True, slots=True)
class Swiss:
    """`table_sizes` are the numbers of sides that a table may have, the usual and largest first."""

    rounds: int
    table_sizes: tuple[int, ...] = (2,)
    tie_breaks = NAMES

    def pair(self, field: Field) -> list[Pairing]:
        """Nothing, if the round would need a second bye, or a second meeting at a table of two."""
        number = rounds_paired(field)
        active = [entrant.number for entrant in field.entrants if entrant.active]
        if number >= self.rounds or len(active) < min(self.table_sizes):
            return []
        if self.table_sizes[0] == 2:
            drawn = ahead.pair(histories(field), active, left=self.rounds - number)
        else:
            drawn = tables.seat(histories(field), active, self.table_sizes)
        return [Pairing(number, position, table) for position, table in enumerate(drawn)]

    def tally(self, sheet: Sequence[Line]) -> Tally:
        return summed(sheet)

    def standings(self, field: Field) -> list[Standing]:
        past = histories(field)
        scores = {entrant: score(history) for entrant, history in past.items()}
        tallies = {entrant: Tally(parts / PARTS_OF_A_POINT, parts) for entrant, parts in scores.items()}
        return ranked(tallies, tie_breaks_of(past))
