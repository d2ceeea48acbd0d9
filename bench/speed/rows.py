"""What a measure gives: one row of the table, with its verdict."""

from collections.abc import Sequence
from statistics import median
from typing import Literal, Self

from msgspec import Struct


class Figure(Struct, frozen=True):
    """`value` is the median of the `runs`."""

    label: str
    value: float
    unit: str
    runs: tuple[float, ...] = ()

    @classmethod
    def of(cls, label: str, runs: Sequence[float], unit: str) -> Self:
        return cls(label, median(runs), unit, tuple(runs))

    @classmethod
    def pooling(cls, goes: Sequence[Self]) -> Self:
        return cls.of(goes[0].label, [run for go in goes for run in go.runs or [go.value]], goes[0].unit)


class Target(Struct, frozen=True):
    bound: Literal["at least", "at most"]
    value: float


class Row(Struct, frozen=True):
    """A row without a target is only reported. `faults` are broken conditions, and each makes it a miss."""

    name: str
    figures: tuple[Figure, ...]
    ratio: float
    target: Target | None
    faults: tuple[str, ...] = ()
    ratios: tuple[float, ...] = ()
    """Of each go, if the row pools several. `ratio` is then their median."""

    @classmethod
    def pooling(cls, goes: Sequence[Self]) -> Self:
        """A fault in any go stands."""
        figures = tuple(map(Figure.pooling, zip(*(go.figures for go in goes), strict=False)))
        faults = tuple(dict.fromkeys(fault for go in goes for fault in go.faults))
        ratios = tuple(go.ratio for go in goes)
        return cls(goes[0].name, figures, median(ratios), goes[0].target, faults, ratios)

    @classmethod
    def comparing(
        cls, name: str, ours: Figure, other: Figure, target: Target | None, faults: tuple[str, ...] = ()
    ) -> Self:
        return cls(name, (ours, other), ours.value / other.value, target, faults)

    @property
    def met(self) -> bool:
        if self.faults or self.target is None:
            return not self.faults
        if self.target.bound == "at least":
            return self.ratio >= self.target.value
        return self.ratio <= self.target.value


def rounded(value: float) -> str:
    """Three digits, which is more than repeats."""
    short = float(f"{value:.3g}")
    return f"{short:,.0f}" if abs(short) >= 100 else f"{short:g}"
