"""Everyone meets everyone, once or twice, in the order of Berger's tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ladderhall.core.tournaments.format import Field, Standing, Tally, ranked, sheets, summed
from ladderhall.core.tournaments.pairing import Line, Pairing
from ladderhall.rulebook.tournaments import all_play_all


@dataclass(frozen=True, slots=True)
class RoundRobin:
    """With an odd number, one entrant rests in each round, and scores nothing for it."""

    cycles: int = 1
    tie_breaks = ("direct_encounter", "sonneborn_berger", "wins")

    def rounds(self, entrants: int) -> int:
        return self.cycles * all_play_all(entrants)

    def pair(self, field: Field) -> list[Pairing]:
        number, size = field.pairings[-1].round + 1 if field.pairings else 0, len(field.entrants)
        if number >= self.rounds(size):
            return []
        cycle, turn = divmod(number, self.rounds(size) // self.cycles)
        met = [pair for pair in _berger(size + size % 2, turn) if max(pair) < size]
        return [
            Pairing(number, position, tuple(field.entrants[n].number for n in pair[:: -1 if cycle else 1]))
            for position, pair in enumerate(met)
        ]

    def tally(self, sheet: Sequence[Line]) -> Tally:
        return summed(sheet)

    def standings(self, field: Field) -> list[Standing]:
        lines = sheets(field)
        tallies = {entrant: summed(sheet) for entrant, sheet in lines.items()}

        def tie_breaks(entrant: int) -> tuple[float, ...]:
            met = [(line.share, tallies[line.opponents[0]]) for line in lines[entrant]]
            return (
                sum(share for share, other in met if other == tallies[entrant]),
                sum(share * other.points for share, other in met),
                sum(share == 1 for share, _ in met),
            )

        return ranked(tallies, {entrant: tie_breaks(entrant) for entrant in lines})


def _berger(size: int, turn: int) -> Iterator[tuple[int, int]]:
    """The last of an even number stays put and changes seats, while the others go round."""
    last = size - 1
    first = turn * (size // 2) % last
    yield (last, first) if turn % 2 else (first, last)
    for step in range(1, size // 2):
        yield (first + step) % last, (first - step) % last
