"""`ladderhall restore`: fills a new database from a backup."""

import os
import sys
from contextlib import closing
from io import BufferedReader
from pathlib import Path
from typing import Annotated

import typer

from ladderhall.cli import replaced_database
from ladderhall.cli.backup_steps import PIPE, check_loaded, unwinding_on_sigterm
from ladderhall.cli.options import DATABASE, BadSetting, Location, checked_location, refusing
from ladderhall.rulebook.games import InstalledGames
from ladderhall.services import restores
from ladderhall.store.backups import file_format, transfer
from ladderhall.store.database.transactions import Database, Db

commands = typer.Typer()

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
    name = "The input" if file == PIPE else str(file)
    with refusing(), unwinding_on_sigterm(), closing(Database(database)) as store:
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
            with _standard_input() if file == PIPE else file.open("rb") as opened:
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
        check_loaded(store, loaded)


def _standard_input() -> BufferedReader:
    if sys.stdin.isatty():
        raise BadSetting("Send the backup through a pipe, or name its file.")
    return os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
