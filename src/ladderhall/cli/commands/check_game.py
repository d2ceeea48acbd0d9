"""`ladderhall check-game`: runs the conformance kit on a game."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from ladderhall.cli.options import BadSetting, refusing
from ladderhall.rulebook.modes import MOST_SEATS, lone

commands = typer.Typer()


@commands.command()
def check_game(
    name: Annotated[str, typer.Argument(help="An installed game, or a class in a file: rules.py:MyGame.")],
    rounds: Annotated[int, typer.Option(envvar="LADDERHALL_ROUNDS", help="The fewest to play.")] = 20,
    seed: Annotated[int, typer.Option(envvar="LADDERHALL_SEED", help="Another gives other rounds.")] = 0,
    sides: Annotated[
        str | None,
        typer.Option(envvar="LADDERHALL_SIDES", help="A number of players, or teams: [[0, 2], [1, 3]]."),
    ] = None,
    options: Annotated[
        str | None,
        typer.Option(envvar="LADDERHALL_OPTIONS", help='Its options as JSON: {"size": 9}.'),
    ] = None,
    rulebook: Annotated[
        Path | None,
        typer.Option(envvar="LADDERHALL_RULEBOOK", help="Take the sides and options from this file's modes."),
    ] = None,
    repeat: Annotated[
        str | None,
        typer.Option(envvar="LADDERHALL_REPEAT", help="Play the case that a failure printed."),
    ] = None,
    recordings: Annotated[
        Path | None,
        typer.Option(
            envvar="LADDERHALL_RECORDINGS", help="Check upgrades against this folder's recorded games."
        ),
    ] = None,
    record: Annotated[
        bool,
        typer.Option("--record", envvar="LADDERHALL_RECORD", help="Add this version's games to that folder."),
    ] = False,
) -> None:
    """Play seeded rounds of a game, and check all that the server relies on."""
    from ladderhall import testing
    from ladderhall.testing.checks import reshuffles
    from ladderhall.testing.loading import found
    from ladderhall.testing.results import CannotCheck

    with refusing(CannotCheck, testing.CheckFailed):
        seating = _read("--sides", sides, Annotated[int, msgspec.Meta(ge=2, le=MOST_SEATS)] | list[list[int]])
        if sys.stderr.isatty():
            typer.echo("Playing. A long game can take a minute.", err=True)
        summary = testing.check_game(
            name,
            rounds=rounds,
            seed=seed,
            sides=lone(seating) if isinstance(seating, int) else seating,
            options=_read("--options", options, dict[str, Any]),
            rulebook=rulebook,
            repeat=repeat,
            recordings=recordings,
            record=record,
        )
    played = "that case" if repeat else f"{summary.rounds:,} rounds and {summary.moves:,} moves"
    typer.echo(f"{name} passes, over {played}, at tables of:")
    for table in summary.tables:
        typer.echo(f"  {table}")
    if reshuffles(found(name)):
        typer.echo(f"Nothing leaked in {summary.reshuffles:,} reshuffles.")
    else:
        typer.echo("Leaks were NOT checked. If the game hides anything, give it a reshuffle method.")
    for version in summary.versions:
        typer.echo(f"The games that version {version} recorded play on, and replay.")
    if record and (version := found(name).version) not in summary.versions:
        typer.echo(f"Version {version} is now recorded in {recordings}. Commit that folder.")
    elif recordings and not summary.versions:
        typer.echo(f"Upgrades were NOT checked, since {recordings} has no recording. Add one with --record.")


def _read(flag: str, text: str | None, kind: Any) -> Any:
    if text is None:
        return None
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadSetting(f"{flag} takes JSON, and {json.dumps(text[:80])} will not do: {error}") from error
