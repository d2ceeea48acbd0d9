"""A knockout, and double elimination. The whole bracket is drawn at once, and feeds carry entrants on.

Rounds are numbered so that a pairing feeds only later ones: the winners' rounds, then the losers', then the
final and its reset.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ladderhall.core.tournaments.format import Field, Standing, Tally, ranked, sheets
from ladderhall.core.tournaments.pairing import Feed, Line, Pairing, Section, Spot

# The merit of an entrant that is not out, which is above the number of any round.
STILL_IN = 10_000


@dataclass(frozen=True, slots=True)
class Elimination:
    double: bool = False
    tie_breaks = ()

    def pair(self, field: Field) -> list[Pairing]:
        """The best two can meet only in the winners' last round, and byes go to the top seeds."""
        if field.pairings:
            return []
        order = [0]
        while len(order) < len(field.entrants):
            order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
        seeded = [field.entrants[seed].number if seed < len(field.entrants) else None for seed in order]
        bracket = _Bracket(field.start, seeded)
        winners = [bracket.rounds[0]]
        while len(winners[-1]) > 1:
            winners.append(bracket.halved("winners", _winners_of(winners[-1])))
        if self.double:
            left = _losers_of(winners[0])
            for number, dropping in enumerate(winners[1:]):
                survivors = _winners_of(bracket.halved("losers", left))
                # Turning every other round about keeps those who have just met apart.
                dropped = _losers_of(dropping)[:: 1 if number % 2 else -1]
                left = _winners_of(bracket.added("losers", dropped, survivors))
            final = bracket.added("final", _winners_of(winners[-1]), left)
            bracket.added("final", _winners_of(final), _losers_of(final))
        return list(bracket.pairings.values())

    def tally(self, sheet: Sequence[Line]) -> Tally:
        """Points are pairings won. Those who went out in the same round share a rank."""
        won = sum(line.share == 1 and line.decision != "bye" for line in sheet)
        return Tally(won, next((line.spot.round for line in sheet if line.out), STILL_IN))

    def standings(self, field: Field) -> list[Standing]:
        return ranked({entrant: self.tally(sheet) for entrant, sheet in sheets(field).items()})


# A pairing, and which of its feeds.
_Source = tuple[Spot, str]


def _winners_of(spots: Sequence[Spot]) -> list[_Source]:
    return [(spot, "winner_to") for spot in spots]


def _losers_of(spots: Sequence[Spot]) -> list[_Source]:
    return [(spot, "loser_to") for spot in spots]


class _Bracket:
    """A bracket that is being drawn."""

    def __init__(self, start: int, seeded: Sequence[int | None]) -> None:
        pairs = enumerate(zip(seeded[::2], seeded[1::2], strict=True))
        self.pairings = {Spot(start, n): Pairing(start, n, pair, "winners") for n, pair in pairs}
        self.rounds = [list(self.pairings)]

    def halved(self, section: Section, sources: Sequence[_Source]) -> list[Spot]:
        return self.added(section, sources[::2], sources[1::2])

    def added(self, section: Section, firsts: Sequence[_Source], seconds: Sequence[_Source]) -> list[Spot]:
        spots = [Spot(self.rounds[-1][0].round + 1, position) for position in range(len(firsts))]
        for spot, *sources in zip(spots, firsts, seconds, strict=True):
            self.pairings[spot] = Pairing(*spot, (None, None), section, unfed=(0, 1))
            for slot, (source, feed) in enumerate(sources):
                self.pairings[source] = replace(self.pairings[source], **{feed: Feed(spot, slot)})
        self.rounds.append(spots)
        return spots
