"""A search for the pair of a model's values with the least loss."""

import math
from collections.abc import Callable
from itertools import product

from ladderhall.rulebook.ladders import RATING_MODELS
from ladderhall.rulebook.rating_model import Candidate, Point, Tuning

MOST_TRIALS = 30
# What the square of each doubling costs, in nats. It keeps a short history from talking the search into
# extremes, and a long one outweighs it.
_CAUTION = 0.2


def tunings(start: int) -> list[Tuning]:
    return [model.tuning(start) for model in RATING_MODELS]


def search(tuning: Tuning, loss: Callable[[Candidate], float]) -> Candidate:
    """Doubles or halves one value at a time while that helps, and then tries the lowest point of a parabola.

    `loss` is a total in nats. The search is coarse on purpose. The loss is flat near its least, and
    each trial replays the history.
    """
    tried: dict[Point, float] = {}

    def cost(point: Point) -> float:
        inside = all(least <= at <= most for at, (least, most) in zip(point, tuning.reach, strict=True))
        if point not in tried and inside and len(tried) < MOST_TRIALS:
            tried[point] = loss(tuning.at(point)) + _CAUTION * (point[0] ** 2 + point[1] ** 2)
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
    return tuning.at(min(best, finer, key=cost))
