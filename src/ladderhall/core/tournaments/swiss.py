"""A plain Swiss: from the top of the standings down, each sits with the nearest whom they have met least."""

from collections.abc import Sequence
from dataclasses import dataclass

from ladderhall.core.tournaments.format import Field, Standing, Tally, ranked, sheets, summed
from ladderhall.core.tournaments.pairing import Line, Pairing


@dataclass(frozen=True, slots=True)
class Swiss:
    rounds: int
    table_sizes: tuple[int, ...] = (2,)
    tie_breaks = ("buchholz",)

    def pair(self, field: Field) -> list[Pairing]:
        number, size = field.pairings[-1].round + 1 if field.pairings else 0, self.table_sizes[0]
        active, lines = {entrant.number for entrant in field.entrants if entrant.active}, sheets(field)
        left = [standing.entrant for standing in self.standings(field) if standing.entrant in active]
        if number >= self.rounds or len(left) < size:
            return []
        resting = sorted(left[::-1], key=lambda n: sum(line.decision == "bye" for line in lines[n]))
        byes = [(entrant,) for entrant in resting[: len(left) % size]]
        left, tables = [entrant for entrant in left if (entrant,) not in byes], list[tuple[int, ...]]()
        while left:
            met = [other for line in lines[left[0]] for other in line.opponents]
            tables.append(table := (left[0], *sorted(left[1:], key=met.count)[: size - 1]))
            left = [entrant for entrant in left if entrant not in table]
        return [Pairing(number, position, own) for position, own in enumerate([*tables, *byes])]

    def tally(self, sheet: Sequence[Line]) -> Tally:
        return summed(sheet)

    def standings(self, field: Field) -> list[Standing]:
        lines = sheets(field)
        tallies = {entrant: summed(sheet) for entrant, sheet in lines.items()}
        met = {n: [other for line in sheet for other in line.opponents] for n, sheet in lines.items()}
        return ranked(tallies, {n: (sum(tallies[other].points for other in own),) for n, own in met.items()})
