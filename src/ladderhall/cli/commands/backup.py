"""`ladderhall backup`: writes a whole database to a file."""

from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from ladderhall.cli.backup_files import backup_file, guarding_redirect, standard_output
from ladderhall.cli.backup_steps import PIPE, unwinding_on_sigterm
from ladderhall.cli.options import DATABASE, BadSetting, Location, refusing
from ladderhall.store.backups import file_format, transfer
from ladderhall.store.database.transactions import Database

commands = typer.Typer()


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
        unwinding_on_sigterm(),
        guarding_redirect(database) if file == PIPE else nullcontext(),
        closing(Database(database)) as store,
        transfer.contents(store) as contents,
    ):
        now = datetime.now(UTC).replace(microsecond=0)
        name = "the pipe" if file == PIPE else str(file)
        try:
            if file != PIPE and file.is_dir():
                name = str(file := file / f"ladderhall-{now:%Y%m%dT%H%M%SZ}.backup")
            with standard_output() if file == PIPE else backup_file(file, overwrite) as output:
                rows = file_format.write(contents, now, output)
        except OSError as error:
            raise BadSetting(f"Cannot write the backup to {name}: {error.strerror}.") from None
    typer.echo(f"Backed up {rows:,} rows of {store.name} to {name}.", err=file == PIPE)
