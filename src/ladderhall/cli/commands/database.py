"""The commands that look after a database."""

from contextlib import closing
from typing import Annotated

import typer

from ladderhall.cli.options import DATABASE, Location, refusing
from ladderhall.store import verification
from ladderhall.store.accounts.keys import Role
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import require_current

commands = typer.Typer()

_MOST_FAULTS_SHOWN = 50


@commands.command()
def verify(database: Location = DATABASE) -> None:
    """Check that standings and wallets equal their ledgers. It is safe beside a running server."""
    with refusing(), closing(Database(database)) as store:
        check_ledgers(store)


@commands.command()
def new_key(
    database: Location = DATABASE,
    role: Annotated[Role, typer.Option(envvar="LADDERHALL_ROLE", help="What it may do.")] = "admin",
    name: Annotated[
        str, typer.Option(envvar="LADDERHALL_NAME", help="What the console and the audit log call it.")
    ] = "Command line",
) -> None:
    """Make a key and print it, this once. It is safe beside a running server."""
    from ladderhall.cli.rulebook_choice import remembered
    from ladderhall.core.refusal import Refusal
    from ladderhall.rulebook.games import InstalledGames
    from ladderhall.rulebook.load import BUNDLED, load_rulebook
    from ladderhall.services.accounts import keys
    from ladderhall.services.clock import SystemClock
    from ladderhall.services.hall import Hall

    with refusing(Refusal), closing(Database(database)) as store:
        require_current(store)
        games = InstalledGames()
        hall = Hall(store, remembered(store) or load_rulebook(BUNDLED, games), games, SystemClock())
        _, secret = hall.write(lambda work: keys.create(work, keys.COMMAND_LINE, name, role)).result
    typer.echo(secret)


def check_ledgers(store: Database) -> None:
    """Says what it found, and ends the command if there are differences."""
    require_current(store)
    with store.read() as db:
        found = verification.verify(db)
    for fault in found.faults[:_MOST_FAULTS_SHOWN]:
        typer.echo(fault, err=True)
    if found.faults:
        typer.echo(f"Differences found: {len(found.faults)}.", err=True)
        raise typer.Exit(1)
    typer.echo(
        f"Standings and wallets equal their ledgers ({found.standings} standings, {found.entries} entries)."
    )
