"""`ladderhall new-game`: writes a package for a new game."""

from pathlib import Path
from typing import Annotated

import typer

from ladderhall.cli.options import (
    refusing,
)
from ladderhall.rulebook.games import InstalledGames

commands = typer.Typer()


@commands.command()
def new_game(
    name: Annotated[str, typer.Argument(help="Letters and digits, with - or _ between words.")],
) -> None:
    """Write a game package into ./NAME: rules, bots, a board, a rulebook and tests."""
    from ladderhall.cli.starter.names import names_for
    from ladderhall.cli.starter.package import write_package

    with refusing():
        names = names_for(name, set(InstalledGames()))
        write_package(Path(name), names)
    typer.echo(
        f"Wrote {names.title} into ./{name}. Its rules are in src/{names.module}/rules.py. To play it:\n\n"
        f"  pip install -e ./{name}\n"
        f"  ladderhall serve --rulebook {name}/rulebook.toml"
    )
