"""The commands that take a ladder's history in and out, and print its board."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, BinaryIO, cast, get_args
from zoneinfo import ZoneInfo

import msgspec
import typer

from ladderhall.analysis.history import export_files, importing, planning
from ladderhall.analysis.history.exporting import Export
from ladderhall.analysis.history.read_options import FaultyRow, ReadOptions, Unreadable, quoted
from ladderhall.analysis.history.records import FaultyHistory
from ladderhall.cli import import_summary, rulebook_choice
from ladderhall.cli.history_flags import HistoryFile, with_reading_flags
from ladderhall.cli.options import DATABASE, AsJson, BadSetting, Location, RulebookPath, refusing
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, load_rulebook
from ladderhall.services.clock import ManualClock, SystemClock
from ladderhall.services.hall import Hall, Work
from ladderhall.services.ladders import boards
from ladderhall.services.rulebook import adoption, effective
from ladderhall.store import migrate
from ladderhall.store.cluster import outages
from ladderhall.store.database.transactions import Database
from ladderhall.store.ladders import imports

commands = typer.Typer()

_EVERY_ROW = 2**31 - 1

LadderName = Annotated[
    str, typer.Option(envvar="LADDERHALL_LADDER", help="Its id in the rulebook.", show_default=False)
]
DryRun = Annotated[
    bool,
    typer.Option(
        "--dry-run", envvar="LADDERHALL_DRY_RUN", help="Show what would happen, and change nothing."
    ),
]
AsOf = Annotated[
    str | None,
    typer.Option(
        envvar="LADDERHALL_AS_OF",
        metavar="DATE",
        help="The date of a snapshot, or of matches that have none.",
    ),
]
Append = Annotated[
    bool,
    typer.Option(
        "--append",
        envvar="LADDERHALL_APPEND",
        help="Every match is new, even if it looks like an earlier one.",
    ),
]
Replace = Annotated[
    bool,
    typer.Option(
        "--replace", envvar="LADDERHALL_REPLACE", help="Take the place of the ladder's earlier imports."
    ),
]


@commands.command("import")
@with_reading_flags
def import_history(
    file: HistoryFile,
    ladder: LadderName,
    reading: ReadOptions,
    dry_run: DryRun = False,
    database: Location = DATABASE,
    rulebook: RulebookPath = None,
    as_of: AsOf = None,
    append: Append = False,
    replace_earlier: Replace = False,
) -> None:
    """Load past matches, or a snapshot of ratings, into a ladder. It is safe beside a running server."""
    from ladderhall.analysis.history.reader import read_history

    with (
        _explaining_interrupts(),
        refusing(FaultyHistory),
        _opened(database, rulebook, ladder) as hall,
        _progress() as bar,
        _no_collections(),
    ):
        store, rules = hall.database, hall.ladder(ladder)
        if reading.lowest_wins and rules.model.kind == "points":
            raise BadSetting(
                f"{ladder} is a points ladder, on which more is better, so --lowest-wins cannot apply."
            )
        reading = replace(reading, zone=reading.zone or (rules.season.zone if rules.season else None))
        dated, exists = _as_of(as_of, reading), not migrate.is_empty(store)
        if exists:
            hall.read(lambda work: adoption.require_as_stored(work, ladder))
        history = read_history(file, reading, bar("Reading"))
        now = _hall_time(hall) if exists else hall.clock.now()
        request = planning.Request(ladder, rules, now, hall.clock.now(), dated, append, replace_earlier)
        if exists:
            with store.read() as db:
                plan = planning.plan(db, history, request)
        else:
            plan = planning.plan(None, history, request)
        del history
        if dry_run:
            planning.dry_run(plan, bar("Scoring"))
        else:
            migrate.migrate(store)
            importing.apply_plan(hall, plan, bar("Importing"))
            hall.write(lambda work: adoption.remember_first(work, bundled=rulebook in (None, BUNDLED)))
    typer.echo("\n".join(import_summary.summary(plan, dry_run)))


@commands.command("export")
def export_history(
    ladder: LadderName,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="Ends in .csv, .tsv, .jsonl or .xlsx. Without it, CSV is printed."
        ),
    ] = None,
    database: Location = DATABASE,
    rulebook: RulebookPath = None,
) -> None:
    """Write a ladder's matches, so that import reads them back to the same ratings."""
    file = None if file == Path("-") else file
    with refusing(FaultyHistory), _opened(database, rulebook, ladder) as hall:
        kind = file.suffix.lower().removeprefix(".") if file else "csv"
        if kind not in get_args(export_files.Format):
            raise BadSetting(f"Give {file} a name that ends in .csv, .tsv, .jsonl or .xlsx.")
        if file and file.resolve() == hall.database.file:
            raise BadSetting(f"{file} is the database itself. Name another file.")
        migrate.require_current(hall.database)
        hall.read(lambda work: adoption.require_as_stored(work, ladder))
        with hall.database.read() as db, _whole(file) as opened:
            export = Export(db, ladder, hall.ladder(ladder))
            export_files.write(
                opened,
                cast(export_files.Format, kind),
                export_files.rows_of(export.records(), export.name_of),
            )
    if file:
        typer.echo(f"Wrote {import_summary.counted(export.count, 'record')} of {ladder} to {file}.")


@commands.command()
def board(
    ladder: Annotated[str, typer.Argument(help="Its id in the rulebook.", show_default=False)],
    as_json: AsJson = False,
    season: Annotated[
        str | None,
        typer.Option(
            envvar="LADDERHALL_SEASON", help="Such as 2026-10 or 2026-Q4. The default is the current one."
        ),
    ] = None,
    database: Location = DATABASE,
    rulebook: RulebookPath = None,
) -> None:
    """Print a ladder's board, with every ranked row."""
    from ladderhall.api import wire
    from ladderhall.api.serializers import records

    with refusing(Refusal), _opened(database, rulebook, ladder) as hall:
        migrate.require_current(hall.database)
        hall.clock = ManualClock(_hall_time(hall))

        def read(work: Work) -> tuple[str | None, list[boards.Ranked], list[str]]:
            shown, rows = boards.page(work, ladder, season, None, _EVERY_ROW)
            return shown, rows, [] if rows else [each.id for each in boards.seasons(work, ladder)[1:]]

        shown, rows, earlier = hall.read(read)
    if as_json:
        sys.stdout.buffer.write(
            msgspec.json.encode(wire.Board(shown, list(map(records.standing, rows)), None)) + b"\n"
        )
    else:
        title = (
            f"{ladder}{f', {shown}' if shown else ''}: {import_summary.counted(len(rows), 'ranked player')}"
        )
        own = (row.standing for row in rows)
        typer.echo(
            "\n".join(
                [
                    title,
                    *import_summary.table([(s.player.id, s.player.name, s.score, s.matches) for s in own]),
                ]
            )
        )
    if earlier and not season:
        hint = (
            f"Nobody is ranked in {shown} yet. For the last season with matches, give --season {earlier[0]}."
        )
        typer.echo(hint, err=True)


@contextmanager
def _opened(database: str, rulebook: Path | None, ladder: str) -> Iterator[Hall]:
    """Without --rulebook, the ladder is as the database last had it, even if it has left the rulebook."""
    games = InstalledGames()
    given = rulebook and load_rulebook(rulebook, games)
    with closing(Database(database)) as store:
        rules = given or rulebook_choice.remembered(store) or load_rulebook(BUNDLED, games)
        hall = Hall(store, rules, games, SystemClock())
        if not migrate.is_empty(store):
            migrate.require_current(store)
            if (
                not rulebook
                and ladder.isprintable()
                and (last := hall.read(lambda w: effective.newest(w, ladder)))
            ):
                hall.rulebook = rules.model_copy(update={"ladders": {**rules.ladders, ladder: last}})
        if ladder not in hall.rulebook.ladders:
            raise BadSetting(f"There is no ladder {quoted(ladder)}. {_ladders_on_offer(hall, rulebook)}")
        yield hall


def _ladders_on_offer(hall: Hall, rulebook: Path | None) -> str:
    listed, store = ", ".join(hall.rulebook.ladders) or "none", hall.database
    if rulebook:
        return f"{rulebook} has {listed}."
    if migrate.is_empty(store):
        held = f"There is no hall in {store.name} yet, and the bundled rulebook has {listed}"
    else:
        with store.read() as db:
            held = f"{store.name} has {', '.join(imports.ladder_names(db)) or 'none'}"
    return f"{held}. Name your own rulebook with --rulebook, or another database with --database."


@contextmanager
def _explaining_interrupts() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        typer.echo("Interrupted. An import counts whole or not at all, so it is safe to run again.", err=True)
        raise


def _hall_time(hall: Hall) -> int:
    with hall.database.read() as db:
        return outages.test_time(db) or hall.clock.now()


def _as_of(typed: str | None, reading: ReadOptions) -> int | None:
    from ladderhall.analysis.history.reader import dates

    if typed is None:
        return None
    try:
        day_first = dates.day_comes_first({typed: 0}) if reading.day_first is None else reading.day_first
        return dates.instant(typed, day_first, ZoneInfo(reading.zone or "UTC"))
    except (FaultyRow, Unreadable) as error:
        raise BadSetting(f"--as-of: {error}") from None


@contextmanager
def _progress() -> Iterator[Callable[[str], Callable[[int, int], None]]]:
    """Gives a way to start the bar's next stage. It shows only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Starting", total=None)

        def stage(title: str) -> Callable[[int, int], None]:
            progress.reset(task, description=title)
            return lambda done, size: progress.update(task, completed=done, total=max(done, size))

        yield stage


@contextmanager
def _no_collections() -> Iterator[None]:
    """A history is a great many objects that all stay, so frequent collections are wasted on it."""
    before = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def _whole(file: Path | None) -> Iterator[BinaryIO]:
    """The file appears, or takes the place of an older one, only when all of it is written."""
    if file is None:
        yield sys.stdout.buffer
        return
    part = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        try:
            with part.open("wb") as opened:
                yield opened
            part.replace(file)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise BadSetting(f"Cannot write {file}: {error.strerror or error}.") from None
