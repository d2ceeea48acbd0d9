"""`ladderhall copy`: copies a stopped hall to another database."""

from contextlib import closing
from typing import Annotated

import typer

from ladderhall.cli.backup_steps import check_loaded, unwinding_on_sigterm
from ladderhall.cli.options import DATABASE, BadSetting, Location, checked_location, refusing
from ladderhall.store.backups import transfer
from ladderhall.store.database.transactions import Database

commands = typer.Typer()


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
        unwinding_on_sigterm(),
        closing(Database(database)) as source,
        closing(Database(to)) as target,
    ):
        if (source.file or database) == (target.file or to):
            raise BadSetting("--to names the database that is to be copied. Name another.")
        with transfer.stopped(source), transfer.contents(source) as contents:
            loaded = transfer.load(target, contents)
        typer.echo(f"Copied {loaded.rows:,} rows from {source.name} to {target.name}.")
        check_loaded(target, loaded)
