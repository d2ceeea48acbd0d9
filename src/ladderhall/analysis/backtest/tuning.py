"""Each model's two most telling values, and a search for the pair with the least loss."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from ladderhall.analysis.backtest.plackett_luce import quickly_updated
from ladderhall.analysis.backtest.replay import Candidate, Update
from ladderhall.core.ladders.ratings import updated
from ladderhall.rulebook.ladders import EloModel, Glicko2Model, OpenSkillModel

MOST_TRIALS = 30
_PLACEMENT = 10
# What the square of each doubling costs, in nats. It keeps a short history from talking the search into
# extremes, and a long one outweighs it.
_CAUTION = 0.2

Point: TypeAlias = tuple[float, float]
"""How many times each of the two values is doubled from its usual one."""


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    plain: Candidate
    scaled: Callable[[float, float], Candidate]
    """Gives the candidate with these multiples of the two usual values, rounded as people write them."""
    reach: tuple[tuple[int, int], tuple[int, int]]
    """The least and most doublings of each, all inside the rulebook's bounds."""
    update: Update = updated

    def at(self, point: Point) -> Candidate:
        return self.scaled(2 ** point[0], 2 ** point[1])


def families(start: int) -> list[Family]:
    """In each, one value is how fast a newcomer is found, and the other how fast a rating follows change."""
    elo = EloModel(kind="elo", start=start, k=32, placement_k=32)
    openskill, glicko2 = (
        OpenSkillModel(kind="openskill", start=start),
        Glicko2Model(kind="glicko2", start=start),
    )

    def tuned_elo(newcomer: float, change: float) -> Candidate:
        return Candidate(
            EloModel(kind="elo", start=start, k=round(32 * change), placement_k=round(64 * newcomer)),
            _PLACEMENT,
        )

    def tuned_openskill(newcomer: float, change: float) -> Candidate:
        sigma, tau = _short(openskill.sigma * newcomer), _short(0.25 * change)
        return Candidate(OpenSkillModel(kind="openskill", start=start, sigma=sigma, tau=tau))

    def tuned_glicko2(newcomer: float, change: float) -> Candidate:
        volatility = _short(glicko2.volatility * change)
        return Candidate(
            Glicko2Model(
                kind="glicko2",
                start=start,
                deviation=round(250 * newcomer),
                volatility=volatility,
                max_volatility=_short(volatility * glicko2.max_volatility / glicko2.volatility),
            )
        )

    return [
        Family("elo", Candidate(elo), tuned_elo, ((-4, 3), (-4, 3))),
        Family("openskill", Candidate(openskill), tuned_openskill, ((-4, 3), (-4, 4)), quickly_updated),
        Family("glicko2", Candidate(glicko2), tuned_glicko2, ((-4, 2), (-3, 3))),
    ]


def search(family: Family, loss: Callable[[Candidate], float]) -> Candidate:
    """Doubles or halves one value at a time while that helps, and then tries the lowest point of a parabola.

    `loss` is a total in nats. The search is coarse on purpose. The loss is flat near its least, and
    each trial replays the history.
    """
    tried: dict[Point, float] = {}

    def cost(point: Point) -> float:
        inside = all(least <= at <= most for at, (least, most) in zip(point, family.reach, strict=True))
        if point not in tried and inside and len(tried) < MOST_TRIALS:
            tried[point] = loss(family.at(point)) + _CAUTION * (point[0] ** 2 + point[1] ** 2)
        return tried.get(point, math.inf)

    def beside(point: Point, axis: int, by: float) -> Point:
        return (point[0], point[1] + by) if axis else (point[0] + by, point[1])

    best: Point = (0, 0)
    before = None
    while best != before:
        before = best
        for axis, by in product((0, 1), (-1, 1)):
            while cost(best) > cost(beside(best, axis, by)):
                best = beside(best, axis, by)
    finer = best
    for axis in (0, 1):
        low, middle, high = (cost(beside(best, axis, by)) for by in (-1, 0, 1))
        if 0 < (curve := low - 2 * middle + high) < math.inf:
            finer = beside(finer, axis, (low - high) / (2 * curve))
    return family.at(min(best, finer, key=cost))


def _short(value: float) -> float:
    return float(f"{value:.2g}")
