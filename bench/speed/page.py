"""Rows as Markdown, and their place in the manual."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from bench.speed.chart import chart
from bench.speed.results import Result
from bench.speed.rows import Row, rounded

PAGE = Path(__file__).parents[2] / "docs" / "explanation" / "performance.md"
_START = "<!-- python -m bench.speed --publish writes from here -->"
_END = "<!-- to here -->"


def table(rows: Iterable[Row]) -> str:
    lines = [("Measure", "Figures", "Ratio", "Target", "Verdict"), ("---",) * 5, *map(_cells, rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def publish(kept: Mapping[str, Result], measures: Sequence[str]) -> None:
    results = {name: kept[name] for name in measures if name in kept}
    rows = [row for result in results.values() for row in result.rows]
    drawing = PAGE.with_suffix(".svg")
    drawing.write_text(chart(results) + "\n")
    machines = "; and on ".join(sorted({result.machine for result in results.values()}))
    picture = f"![Ladderhall beside its peers. The table has the same figures]({drawing.name})"
    before, _, rest = PAGE.read_text().partition(_START)
    written = "\n\n".join(
        [
            _START,
            " ".join([f"Measured on {machines}.", *_caveats(results, measures)]),
            picture,
            table(rows),
            _END,
        ]
    )
    PAGE.write_text(before + written + rest.partition(_END)[2])


def _caveats(results: Mapping[str, Result], measures: Sequence[str]) -> Iterator[str]:
    unusual = defaultdict(list)
    for name in measures:
        if name not in results:
            unusual["Not measured"].append(name)
        elif flags := results[name].plan.flags:
            unusual[f"Taken with `{flags}`"].append(name)
    for how, names in unusual.items():
        yield f"{how}: {', '.join(f'`{name}`' for name in names)}."


def _cells(row: Row) -> tuple[str, ...]:
    figures = "<br>".join(f"{figure.label}: {rounded(figure.value)} {figure.unit}" for figure in row.figures)
    target = f"{row.target.bound} {row.target.value:g}" if row.target else "none"
    verdict = ("met" if row.target else "") if row.met else "; ".join(["**missed**", *row.faults])
    return row.name, figures, rounded(row.ratio), target, verdict
