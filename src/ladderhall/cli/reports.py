"""How `simulate` and `backtest` show their progress, and then what they found."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import typer
from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from ladderhall.analysis import jobs
from ladderhall.analysis.reports.document import Code, Document, Table
from ladderhall.analysis.reports.page import page
from ladderhall.cli.options import BadSetting

_WIDEST = 100


def report_path(chosen: Path | None, usual: str, as_json: bool) -> Path | None:
    """Checked before the work, so that a slip costs no waiting and overwrites no file of another kind."""
    if chosen is None:
        return None if as_json else Path(usual)
    if chosen.suffix.lower() not in (".html", ".htm"):
        raise BadSetting(f"--report takes a file name that ends in .html, not {str(chosen)!r}.")
    if not chosen.parent.is_dir():
        raise BadSetting(f"--report: there is no folder {str(chosen.parent)!r}.")
    return chosen


@contextmanager
def advancing(doing: str) -> Iterator[jobs.Progress]:
    """Gives a function to call with each further share of the work. Only a terminal sees the bar."""
    console = Console(stderr=True)
    columns = doing, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=1)
        yield lambda share: bar.advance(task, share)


def publish(document: Document, figures: dict[str, Any] | None, report: Path | None) -> None:
    """Prints the figures as JSON if there are any, or else the document."""
    if figures is None:
        _print(document)
    else:
        typer.echo(json.dumps(figures, indent=2, allow_nan=False))
    if report:
        try:
            report.write_text(page(document), encoding="utf-8", errors="replace")
        except OSError as error:
            raise BadSetting(f"The report {str(report)!r} cannot be written: {error.strerror}.") from error
        typer.echo(f"\nThe report with its plots is in {_plain(str(report))}", err=figures is not None)


def _print(document: Document) -> None:
    console = Console()
    console.width = min(console.width, _WIDEST)
    console.print(_text(document.title, "bold"))
    console.print(_text(document.lead))
    for chapter in document.chapters:
        if chapter.background:
            continue
        console.print("", _text(chapter.title, "bold cyan"), sep="\n")
        for part in chapter.parts:
            if isinstance(part, str):
                console.print(_text(part))
            elif isinstance(part, Code):
                # Not wrapped, so that it can be pasted.
                console.print(Text(f"\n{part.text}\n", "green"), soft_wrap=True)
            elif isinstance(part, Table):
                console.print(_grid(part))


def _grid(table: Table) -> Grid:
    columns = (
        Column(_text(name), justify="right" if number else "left", overflow="fold")
        for number, name in enumerate(table.header)
    )
    grid = Grid(*columns, box=box.SIMPLE_HEAD)
    for number, row in enumerate(table.rows):
        grid.add_row(*map(_text, row), style="bold green" if number == table.marked else None)
    return grid


def _text(text: str, style: str = "") -> Text:
    return Text(_plain(text), style)


def _plain(text: str) -> str:
    """A name from a file must not move the cursor or retitle the window."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
