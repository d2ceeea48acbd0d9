"""Rows as Markdown, and their place in the manual."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from bench.speed.chart import chart
from bench.speed.results import Result, load, save
from bench.speed.rows import Row, rounded

PAGE = Path(__file__).parents[2] / "docs" / "explanation" / "performance.md"
# What the page shows, so that a measure which was not taken again keeps its rows.
PUBLISHED = Path(__file__).with_name("published.json")
_START = "<!-- python -m bench.speed --publish writes from here -->"
_END = "<!-- to here -->"


def table(rows: Iterable[Row]) -> str:
    lines = [("Measure", "Figures", "Ratio", "Target", "Verdict"), ("---",) * 5, *map(_cells, rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def publish(taken: Mapping[str, Result], measures: Sequence[str]) -> None:
    known = load(PUBLISHED) | dict(taken)
    results = {name: known[name] for name in measures if name in known}
    save(PUBLISHED, results)
    rows = [row for result in results.values() for row in result.pooled()]
    drawing = PAGE.with_suffix(".svg")
    drawing.write_text(chart(results) + "\n")
    picture = f"![Ladderhall beside its peers. The table has the same figures]({drawing.name})"
    before, _, rest = PAGE.read_text().partition(_START)
    written = "\n\n".join(
        [
            _START,
            " ".join([*_machines(results), *_caveats(results, measures)]),
            picture,
            table(rows),
            _END,
        ]
    )
    PAGE.write_text(before + written + rest.partition(_END)[2])


def _machines(results: Mapping[str, Result]) -> Iterator[str]:
    (usual, _), *others = Counter(result.machine for result in results.values()).most_common()
    yield f"Measured on {usual}."
    for machine, _ in others:
        yield f"On {machine}: {_listed(name for name in results if results[name].machine == machine)}."


def _caveats(results: Mapping[str, Result], measures: Sequence[str]) -> Iterator[str]:
    unusual = defaultdict(list)
    for name in measures:
        if name not in results:
            unusual["Not measured"].append(name)
        elif flags := results[name].plan.flags:
            unusual[f"Taken with `{flags}`"].append(name)
    for how, names in unusual.items():
        yield f"{how}: {_listed(names)}."


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _range(values: Sequence[float]) -> str:
    least, most = (rounded(end(values, default=0)) for end in (min, max))
    return f" ({least} to {most})" if least != most else ""


def _cells(row: Row) -> tuple[str, ...]:
    figures = "<br>".join(
        f"{each.label}: {rounded(each.value)} {each.unit}{_range(each.runs)}" for each in row.figures
    )
    target = f"{row.target.bound} {row.target.value:g}" if row.target else "none"
    verdict = ("met" if row.target else "") if row.met else "; ".join(["**missed**", *row.faults])
    return row.name, figures, rounded(row.ratio) + _range(row.ratios), target, verdict
