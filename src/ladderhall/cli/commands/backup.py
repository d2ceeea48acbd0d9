"""The commands that back up, restore and copy a whole database."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from io import BufferedReader
from pathlib import Path
from typing import Annotated

import typer

from ladderhall.cli import replaced_database
from ladderhall.cli.backup_files import guarding_redirect, standard_output, whole_file
from ladderhall.cli.commands.database import check_ledgers
from ladderhall.cli.options import DATABASE, BadSetting, Location, checked_location, refusing
from ladderhall.rulebook.games import InstalledGames
from ladderhall.services import restores
from ladderhall.store.backups import file_format, transfer
from ladderhall.store.database.transactions import Database, Db

commands = typer.Typer()

_PIPE = Path("-")
_KEEP_THE_OLD = (
    "If this is the hall that you are restoring, do not delete it: add `--replaces {}`, "
    "so that what was revoked or deleted there since the backup stays so."
)
_STILL_SERVED = (
    "A server is still using the old database. What is revoked there from now on is not carried over."
)
_PAUSED = (
    "Webhooks are paused in the restored database ({}), so that two halls do not post to them. "
    "If it is to take over, resume them in its console. They lose nothing meanwhile."
)


@commands.command()
def backup(
    file: Annotated[
        Path, typer.Argument(help="A new file, a folder for a file named by the time, or - for a pipe.")
    ],
    database: Location = DATABASE,
    overwrite: Annotated[
        bool,
        typer.Option("--overwrite", envvar="LADDERHALL_OVERWRITE", help="Replace an earlier backup in FILE."),
    ] = False,
) -> None:
    """Write one moment of the database to a file. It is safe beside a running server."""
    with (
        refusing(),
        _unwinding_on_sigterm(),
        guarding_redirect(database) if file == _PIPE else nullcontext(),
        closing(Database(database)) as store,
        transfer.contents(store) as contents,
    ):
        now = datetime.now(UTC).replace(microsecond=0)
        name = "the pipe" if file == _PIPE else str(file)
        try:
            if file != _PIPE and file.is_dir():
                name = str(file := file / f"ladderhall-{now:%Y%m%dT%H%M%SZ}.backup")
            with standard_output() if file == _PIPE else whole_file(file, overwrite) as output:
                rows = file_format.write(contents, now, output)
        except OSError as error:
            raise BadSetting(f"Cannot write the backup to {name}: {error.strerror}.") from None
    typer.echo(f"Backed up {rows:,} rows of {store.name} to {name}.", err=file == _PIPE)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="What `backup` wrote, or - for a pipe.")],
    database: Location = DATABASE,
    replaces: Annotated[
        str | None,
        typer.Option(
            envvar="LADDERHALL_REPLACES",
            callback=checked_location,
            help="The hall's old database. What was revoked or deleted there since the backup stays so.",
            show_default="any database of the same hall nearby",
        ),
    ] = None,
    carry_nothing: Annotated[
        bool,
        typer.Option(
            "--carry-nothing",
            envvar="LADDERHALL_CARRY_NOTHING",
            help="Bring back what was revoked or deleted since the backup.",
        ),
    ] = False,
    pause_webhooks: Annotated[
        bool,
        typer.Option(
            "--pause-webhooks",
            envvar="LADDERHALL_PAUSE_WEBHOOKS",
            help="For a trial copy of a hall that goes on elsewhere.",
        ),
    ] = False,
) -> None:
    """Fill a new or empty database, of either kind, from a backup."""
    name = "The input" if file == _PIPE else str(file)
    with refusing(), _unwinding_on_sigterm(), closing(Database(database)) as store:
        if replaces and carry_nothing:
            raise BadSetting("Give --replaces or --carry-nothing, not both.")
        if replaces and (replaces == database or Path(replaces).expanduser().resolve() == store.file):
            raise BadSetting(
                "--replaces names the old database, which is kept. Name a new one as --database."
            )
        others = [replaces] if replaces else [] if carry_nothing else replaced_database.nearby(store)
        old, paused = replaced_database.Found(), 0

        def finish(db: Db) -> None:
            nonlocal old, paused
            old = replaced_database.read(store, db, others, named=bool(replaces))
            restores.finish(store, db, old.changes, InstalledGames())
            if pause_webhooks or old.served:
                paused = restores.pause_webhooks(db)

        try:
            with _standard_input() if file == _PIPE else file.open("rb") as opened:
                found = file_format.read(opened)
                loaded = transfer.load(store, found.contents, finish)
        except file_format.BadBackup as error:
            raise BadSetting(f"{name} {error} Nothing was changed.") from None
        except transfer.NotEmpty as error:
            raise BadSetting(f"{error} {_KEEP_THE_OLD.format(store.name)}") from None
        except OSError as error:
            raise BadSetting(f"Cannot read {file}: {error.strerror}.") from None
        typer.echo(
            f"Restored {loaded.rows:,} rows to {store.name}, as of {found.made_at:%Y-%m-%d %H:%M:%S %Z}."
        )
        for changes in old.changes:
            typer.echo(replaced_database.summary(changes))
        for warning in old.warnings:
            typer.echo(warning, err=True)
        if old.served:
            typer.echo(_STILL_SERVED, err=True)
        if paused:
            typer.echo(_PAUSED.format(paused), err=True)
        _check(store, loaded)


@commands.command()
def copy(
    to: Annotated[
        str,
        typer.Option(
            envvar="LADDERHALL_TO",
            callback=checked_location,
            help="An empty postgresql:// database, or a new file.",
        ),
    ],
    database: Location = DATABASE,
) -> None:
    """Copy a stopped hall to another database, as from SQLite to PostgreSQL."""
    with (
        refusing(),
        _unwinding_on_sigterm(),
        closing(Database(database)) as source,
        closing(Database(to)) as target,
    ):
        if (source.file or database) == (target.file or to):
            raise BadSetting("--to names the database that is to be copied. Name another.")
        with transfer.stopped(source), transfer.contents(source) as contents:
            loaded = transfer.load(target, contents)
        typer.echo(f"Copied {loaded.rows:,} rows from {source.name} to {target.name}.")
        _check(target, loaded)


def _check(store: Database, loaded: transfer.Loaded) -> None:
    for column, texts in loaded.mended.items():
        typer.echo(f"PostgreSQL cannot store NUL, so it is now U+FFFD in {texts:,} of {column}.", err=True)
    check_ledgers(store)


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _standard_input() -> BufferedReader:
    if sys.stdin.isatty():
        raise BadSetting("Send the backup through a pipe, or name its file.")
    return os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
