"""How good predictions were. The pairs of one match are not independent, so errors are taken over matches."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ladderhall.analysis.backtest.replay import ReplayMatch


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    error: float
    """One standard error."""


@dataclass(frozen=True, slots=True)
class Band:
    """Pairs whose favourite was given about the same chance, and how often it then came out ahead."""

    predicted: float
    observed: float
    error: float
    pairs: int


def per_pair(totals: Sequence[float], matches: Sequence[ReplayMatch]) -> Estimate:
    """From each match's total. It needs two matches."""
    pairs = sum(len(match.results) for match in matches)
    mean = math.fsum(totals) / pairs
    spread = sum(
        (total - mean * len(match.results)) ** 2 for total, match in zip(totals, matches, strict=True)
    )
    return Estimate(mean, math.sqrt(spread * len(matches) / (len(matches) - 1)) / pairs)


class PredictionCounts:
    """Judges each pair from its favourite's side, since a file may well list the winner first."""

    def __init__(self, bands: int) -> None:
        self._bands, self._right, self._decided = bands, 0.0, 0
        # By band: its pairs, their chances, their results, and the squares of each match's miss.
        self._sums: dict[int, list[float]] = {}

    def add(self, chances: Sequence[float], results: Sequence[float]) -> None:
        missed: defaultdict[int, float] = defaultdict(float)
        for chance, result in zip(chances, results, strict=True):
            favoured = max(chance, 1 - chance)
            came = result if chance > 0.5 else 1 - result if chance < 0.5 else 0.5
            if result != 0.5:
                self._right += came
                self._decided += 1
            band = min(int((favoured - 0.5) * 2 * self._bands), self._bands - 1)
            sums = self._sums.setdefault(band, [0.0] * 4)
            sums[0] += 1
            sums[1] += favoured
            sums[2] += came
            missed[band] += came - favoured
        for band, by in missed.items():
            self._sums[band][3] += by * by

    def accuracy(self) -> float | None:
        """The share of untied pairs in which the favourite was ahead. An even chance counts as a half."""
        return self._right / self._decided if self._decided else None

    def calibration(self) -> list[Band]:
        return [
            Band(predicted / pairs, observed / pairs, math.sqrt(spread) / pairs, round(pairs))
            for _, (pairs, predicted, observed, spread) in sorted(self._sums.items())
        ]
