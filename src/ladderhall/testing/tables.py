"""Works out the tables at which to try a game: its ways of seating, and its options."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from pydantic import ValidationError

from ladderhall.game import Game, Sides
from ladderhall.rulebook.game_declarations import option_values
from ladderhall.rulebook.games import BrokenGame, InstalledGames
from ladderhall.rulebook.load import BUNDLED, FaultyRulebook, load_rulebook
from ladderhall.rulebook.modes import MOST_SEATS, Mode, lone
from ladderhall.rulebook.references import option_faults, refusal
from ladderhall.testing.cases import table_name
from ladderhall.testing.loading import AnyGame
from ladderhall.testing.results import CannotCheck

_ANY_MODE = {"game": "", "match": {"rounds": 1}, "clock": {"move": "1s"}}
_TEAMS: tuple[Sides, ...] = (
    ((0, 2), (1, 3)),
    ((0, 1), (2, 3)),
    ((0, 2, 4), (1, 3, 5)),
    ((0, 3), (1, 4), (2, 5)),
    ((0,), (1, 2)),
    ((0,), (1, 2, 3)),
)


class TableSetup(NamedTuple):
    sides: Sides
    options: dict[str, Any]


def discovered(
    game: AnyGame, name: str, sides: Sides | None, options: dict[str, Any] | None
) -> list[TableSetup]:
    """Every seating with the plain options, then each switch and choice in turn, then the bundled modes."""
    layouts = _layouts(game) if sides is None else [sides]
    tables = [checked(game, TableSetup(layout, options or {})) for layout in layouts]
    if options is None:
        varied = (TableSetup(layouts[at % len(layouts)], one) for at, one in enumerate(_variations(game)))
        tables += [table for table in varied if not option_faults("", table.options, game, table.sides)]
    if options is None and sides is None:
        tables += [table for table in _of_modes(name, BUNDLED) if table.options]
    return _distinct(game, tables)


def of_rulebook(game: AnyGame, name: str, rulebook: Path) -> list[TableSetup]:
    if not (tables := list(_of_modes(name, rulebook))):
        raise CannotCheck(f"No mode in {rulebook} plays {name}.")
    return _distinct(game, tables)


def checked(game: AnyGame, table: TableSetup) -> TableSetup:
    """Refuses what a rulebook would be refused for."""
    try:
        Mode.model_validate(_ANY_MODE | {"sides": table.sides})
    except ValidationError as error:
        raise CannotCheck(f"sides: {error.errors()[0]['msg'].removeprefix('Value error, ')}") from error
    if reason := _refusal(game, table.sides):
        raise CannotCheck(f"sides: {reason}")
    if faults := option_faults("options", table.options, game, table.sides):
        raise CannotCheck(
            "\n".join(faults) + "\nGive options that the game takes, or a rulebook that has them."
        )
    return table


def _layouts(game: AnyGame) -> list[Sides]:
    # A game that refuses no seating has not said that it was written for more than two.
    if type(game).check_sides is Game.check_sides:
        return [lone(2)]
    alone = [sides for players in range(2, MOST_SEATS + 1) if not _refusal(game, sides := lone(players))]
    layouts = alone[:3] + alone[3:][-1:] + [sides for sides in _TEAMS if not _refusal(game, sides)][:1]
    if not layouts:
        raise CannotCheck(
            "The game refuses every usual seating. Give its sides, or a rulebook that has them."
        )
    return layouts


def _refusal(game: AnyGame, sides: Sides) -> str | None:
    try:
        return refusal(game, "check_sides", sides)
    except BrokenGame as error:
        raise CannotCheck(f"For {table_name(sides, {})}, {error.args[0]}.") from error


def _variations(game: AnyGame) -> Iterator[dict[str, Any]]:
    for key, values in option_values(game.options_type).items():
        for value in values:
            with suppress(msgspec.ValidationError):
                msgspec.convert({key: value}, game.options_type)
                yield {key: value}


def _of_modes(name: str, rulebook: Path) -> Iterator[TableSetup]:
    try:
        modes = load_rulebook(rulebook, InstalledGames()).modes.values()
    except FaultyRulebook as error:
        raise CannotCheck(str(error)) from error
    for mode in modes:
        for players, sides in mode.layouts.items():
            if mode.game == name:
                options = mode.for_players(players).options
                yield TableSetup(sides, options)
                for key, values in mode.room.choices.items() if mode.room else ():
                    yield from (TableSetup(sides, options | {key: value}) for value in values)
            elif mode.match.decider and mode.match.decider.game == name:
                yield TableSetup(sides, {})


def _distinct(game: AnyGame, tables: list[TableSetup]) -> list[TableSetup]:
    by_meaning: dict[tuple[Sides, str], TableSetup] = {}
    for table in tables:
        by_meaning.setdefault((table.sides, repr(msgspec.convert(table.options, game.options_type))), table)
    return list(by_meaning.values())
