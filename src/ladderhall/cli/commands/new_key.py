"""`ladderhall new-key`: makes an API key."""

from contextlib import closing
from typing import Annotated

import typer

from ladderhall.cli.options import DATABASE, Location, refusing
from ladderhall.cli.rulebook_choice import remembered
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, load_rulebook
from ladderhall.services.accounts import keys
from ladderhall.services.clock import SystemClock
from ladderhall.services.hall import Hall
from ladderhall.store.accounts.keys import Role
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import require_current

commands = typer.Typer()


@commands.command()
def new_key(
    database: Location = DATABASE,
    role: Annotated[Role, typer.Option(envvar="LADDERHALL_ROLE", help="What it may do.")] = "admin",
    name: Annotated[
        str, typer.Option(envvar="LADDERHALL_NAME", help="What the console and the audit log call it.")
    ] = "Command line",
) -> None:
    """Make a key and print it, this once. It is safe beside a running server."""
    with refusing(Refusal), closing(Database(database)) as store:
        require_current(store)
        games = InstalledGames()
        hall = Hall(store, remembered(store) or load_rulebook(BUNDLED, games), games, SystemClock())
        _, secret = hall.write(lambda work: keys.create(work, keys.COMMAND_LINE, name, role)).result
    typer.echo(secret)
