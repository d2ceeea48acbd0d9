"""FIDE's tie-breaks, with article 16 of C.07 (March 2026) for the rounds that were not played.

At a table of three or more, the mean of the opponents' scores stands for the one opponent's.
"""

from collections.abc import Mapping
from itertools import takewhile
from math import fsum

from ladderhall.core.tournaments.swiss.history import DRAW, WIN, Histories, History, score

NAMES = ("buchholz_cut_1", "buchholz", "sonneborn_berger", "wins")


def tie_breaks_of(past: Histories) -> dict[int, tuple[float, ...]]:
    adjusted = {entrant: _adjusted(history) for entrant, history in past.items()}
    return {entrant: _tie_breaks(history, adjusted) for entrant, history in past.items()}


def _adjusted(history: History) -> int:
    """The score that its opponents count. Rounds after it has left for good are draws (16.3)."""
    since_leaving = takewhile(lambda outing: outing.missed, reversed(history))
    return score(history) + sum(DRAW - outing.parts for outing in since_leaving if not outing.opponents)


def _tie_breaks(history: History, adjusted: Mapping[int, int]) -> tuple[float, ...]:
    own, decided, faced = score(history), [outing for outing in history if outing.decided], []
    for outing in decided:
        others = [adjusted[other] for other in outing.opponents]
        strength = sum(others) / len(others) if others else DRAW * len(history)
        # An unplayed round is one against a dummy with the entrant's own score, up to that cap (16.4).
        faced.append((strength if outing.played else min(own, strength)) / WIN)
    # A round that it missed is cut before any other (16.5).
    missed = [value for value, outing in zip(faced, decided, strict=True) if outing.missed]
    values = (
        fsum(faced) - min(missed or faced, default=0),
        fsum(faced),
        fsum(value * outing.parts / WIN for value, outing in zip(faced, decided, strict=True)),
        sum(outing.parts == WIN for outing in decided),
    )
    # Thirds and fifths must tie however they were added up.
    return tuple(round(value, 9) for value in values)
