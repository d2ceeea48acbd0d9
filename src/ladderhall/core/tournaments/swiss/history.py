"""What each entrant of a Swiss did in each round: the cross table that pairing, tie-breaks and TRF read."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias, cast

from msgspec import Struct

from ladderhall.core.tournaments.format import PARTS_OF_A_POINT, Field

WIN, DRAW = PARTS_OF_A_POINT, PARTS_OF_A_POINT // 2


class Outing(Struct, frozen=True, gc=False):
    """One entrant's round. It has no `seat` if it was not paired, and no `parts` of a point until decided."""

    opponents: tuple[int, ...] = ()
    seat: int | None = None
    played: bool = False
    parts: int = 0
    decided: bool = True

    @property
    def bye(self) -> bool:
        return self.seat is not None and not self.opponents

    @property
    def missed(self) -> bool:
        """FIDE's "voluntary unplayed round": a forfeit, or a round before entering or after withdrawing."""
        return self.decided and not self.played and self.parts < WIN


History: TypeAlias = Sequence[Outing]
Histories: TypeAlias = Mapping[int, History]
"""By entrant, in order of seed. Each has every round."""

# The commonest outcomes, so that a large field is read quickly.
_PARTS: dict[object, tuple[int, int]] = {(1, 2): (WIN, 0), (2, 1): (0, WIN), (1, 1): (DRAW, DRAW)}


def rounds_paired(field: Field) -> int:
    return field.pairings[-1].round + 1 if field.pairings else 0


def histories(field: Field) -> Histories:
    unpaired = [Outing()] * rounds_paired(field)
    found = {entrant.number: unpaired.copy() for entrant in field.entrants}
    for pairing in field.pairings:
        played = pairing.decision == "played"
        if played and (parts := _PARTS.get(pairing.places)):
            first, second = cast("tuple[int, int]", pairing.entrants)
            found[first][pairing.round] = Outing((second,), 0, True, parts[0])
            found[second][pairing.round] = Outing((first,), 1, True, parts[1])
            continue
        for seat, entrant in enumerate(table := pairing.present):
            found[entrant][pairing.round] = Outing(
                (*table[:seat], *table[seat + 1 :]),
                seat,
                played and pairing.places[seat] is not None,
                round(pairing.share(entrant) * WIN),
                pairing.decision is not None,
            )
    return found


def score(history: History) -> int:
    return sum([outing.parts for outing in history])
