"""What a report says, apart from how it is shown. Every string in it is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Table:
    """The first column names the row, and the others are figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Axis:
    """It spans the data and these values. A `share` runs from 0 to 1 and is shown as a percentage."""

    label: str
    includes: Sequence[float] = (0,)
    share: bool = False


@dataclass(frozen=True, slots=True)
class Series:
    """A `guide` is there to compare with. `margins` gives each of the `dots` an error bar."""

    name: str
    points: Sequence[tuple[float, float]]
    style: Literal["line", "area", "dots", "guide"] = "line"
    margins: Sequence[float] = ()


@dataclass(frozen=True, slots=True)
class Curves:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]


@dataclass(frozen=True, slots=True)
class Shares:
    """Each row has a bar for each name."""

    title: str
    names: Sequence[str]
    rows: Sequence[tuple[str, Sequence[float]]]


@dataclass(frozen=True, slots=True)
class Estimates:
    """Each row is a name, a value and its margin."""

    title: str
    axis: Axis
    rows: Sequence[tuple[str, float, float]]
    marked: int | None = None


Plot: TypeAlias = Curves | Shares | Estimates
Part: TypeAlias = str | Table | Code | Plot


@dataclass(frozen=True, slots=True)
class Headline:
    figure: str
    label: str


@dataclass(frozen=True, slots=True)
class Chapter:
    """A terminal leaves out plots, and all of a chapter that is `background`."""

    title: str
    parts: Sequence[Part]
    background: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    lead: str
    headlines: Sequence[Headline]
    chapters: Sequence[Chapter]
