"""Predict, then update: one pass of one model over a history."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import TypeAlias

from ladderhall.core.ladders import ratings
from ladderhall.core.ladders.ratings import Rating, Teams
from ladderhall.rulebook.ladders import RatingModel

# No prediction counts as surer than this, so that one upset cannot cost an infinite loss.
_SUREST = 1e-12

Update: TypeAlias = Callable[[RatingModel, int, Teams, Sequence[int]], list[list[Rating]]]


@dataclass(frozen=True, slots=True)
class ReplayMatch:
    """A match of a history. `results` has one for each pair of sides."""

    sides: Sequence[Sequence[str]]
    places: Sequence[int]
    results: Sequence[float]


@dataclass(frozen=True, slots=True)
class Candidate:
    """All of a ladder's rules that decide its ratings."""

    model: RatingModel
    placement: int = 0


class Replay:
    def __init__(
        self, candidate: Candidate, bots: dict[str, int | None], update: Update = ratings.updated
    ) -> None:
        self._candidate, self._bots, self._update = candidate, bots, update
        model = candidate.model
        self.ratings = {
            bot: ratings.fixed(model, model.start if at is None else at) for bot, at in bots.items()
        }

    def predict(self, matches: Sequence[ReplayMatch]) -> Iterator[list[float]]:
        """Each match's chances, from the ratings just before it."""
        model, placement, known = self._candidate.model, self._candidate.placement, self.ratings
        new = ratings.first(model)
        for match in matches:
            teams = [[known.get(player, new) for player in side] for side in match.sides]
            yield ratings.chances(model, teams)
            for side, team in zip(
                match.sides, self._update(model, placement, teams, match.places), strict=True
            ):
                for player, rating in zip(side, team, strict=True):
                    if player not in self._bots:
                        known[player] = rating


def loss(chances: Sequence[float], results: Sequence[float]) -> float:
    """The log-loss, summed over a match's pairs."""
    total = 0.0
    for p, y in zip(chances, results, strict=True):
        total -= y * log(p + _SUREST) + (1 - y) * log(1 - p + _SUREST)
    return total
