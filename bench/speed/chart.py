"""Bars that set Ladderhall beside its peers, as an SVG file."""

from collections.abc import Iterator, Mapping, Sequence

from bench.speed.results import Result
from bench.speed.rows import Figure, rounded
from bench.speed.trials import POSTGRES, SQLITE
from ladderhall.analysis.reports.markup import Markup, tag

_PANELS = {
    ("sqlite", "postgres"): "more is better",
    ("latency",): "less is better",
    ("memory",): "less is better",
}
_WIDTH, _MARGIN, _LINE = 720, 16, 24
_BARS_FROM, _LONGEST = 200, 400
_OURS, _THEIRS, _INK, _FAINT = "#1d5c8f", "#a9b1ba", "#1f2328", "#59636e"


def chart(results: Mapping[str, Result]) -> Markup:
    marks: list[Markup] = []
    top = _MARGIN
    for measures, hint in _PANELS.items():
        if rows := [row for measure in measures if measure in results for row in results[measure].pooled()]:
            figures: dict[str, Figure] = {}
            for figure in (figure for row in rows for figure in row.figures[:2]):
                figures.setdefault(figure.label, figure)
            marks += _panel(rows[0].name, hint, list(figures.values()), top)
            top += _LINE * (len(figures) + 1) + _MARGIN
    return tag(
        "svg",
        tag("rect", width=_WIDTH, height=top, fill="#fff"),
        marks,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {top}",
        width=_WIDTH,
        font_family="system-ui, sans-serif",
        font_size=13,
        fill=_INK,
    )


def _panel(title: str, hint: str, figures: Sequence[Figure], top: int) -> Iterator[Markup]:
    heading = tag("tspan", title, font_weight=600), tag("tspan", hint, dx=10, fill=_FAINT)
    yield tag("text", heading, x=_MARGIN, y=top + 13)
    most = max(figure.value for figure in figures)
    for line, figure in enumerate(sorted(figures, key=lambda figure: figure.label not in (SQLITE, POSTGRES))):
        y, length = top + _LINE * (line + 1), max(1, round(_LONGEST * figure.value / most))
        colour = _OURS if figure.label in (SQLITE, POSTGRES) else _THEIRS
        yield tag("text", figure.label, x=_BARS_FROM - 8, y=y + 13, text_anchor="end")
        yield tag("rect", x=_BARS_FROM, y=y, width=length, height=17, fill=colour)
        yield tag("text", f"{rounded(figure.value)} {figure.unit}", x=_BARS_FROM + length + 6, y=y + 13)
