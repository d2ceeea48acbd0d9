"""Finds the installed games by their entry points."""

import traceback
from collections.abc import Iterator, Mapping
from importlib.metadata import entry_points
from typing import Any, TypeAlias

from ladderhall.game import Game
from ladderhall.rulebook.game_declarations import declaration_faults

Games: TypeAlias = Mapping[str, Game[Any, Any, Any]]

GROUP = "ladderhall.games"
FAMILY_GROUP = "ladderhall.game_families"
HOW_TO_INSTALL = f'list yours under [project.entry-points."{GROUP}"] and pip install it beside Ladderhall'


class BrokenGame(KeyError):
    """Installed, but it does not load, or its family refuses it."""


def raised(error: Exception) -> str:
    """A game's exception on one line, with its place unless that is in the code that called the game."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}, at {error.filename}, line {error.lineno}"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if "importlib" not in frame.filename]
    place = f", at {own[-1].filename}, line {own[-1].lineno}" if own else ""
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{place}"


def usable(game: object, source: str) -> Game[Any, Any, Any]:
    if not isinstance(game, Game):
        raise BrokenGame(f"{source} is not a ladderhall.game.Game; make it a subclass of that")
    if faults := list(declaration_faults(game)):
        raise BrokenGame(f"{source} cannot be hosted: {'. Also, '.join(faults)}")
    return game


class InstalledGames(Games):
    """Loads a game on first use, so that a broken one that no mode names does no harm.

    A family is a function that makes "family:member" from the member's name, or raises ValueError with the
    reason. Its members are found by name, and are not listed.
    """

    def __init__(self) -> None:
        self._points = {point.name: point for point in entry_points(group=GROUP)}
        self._families = {point.name: point for point in entry_points(group=FAMILY_GROUP)}
        self._loaded: dict[str, Game[Any, Any, Any]] = {}

    def __getitem__(self, name: str) -> Game[Any, Any, Any]:
        if name not in self._loaded:
            family, colon, member = name.partition(":")
            point = self._families[family] if colon else self._points[name]
            if not point.attr:
                raise BrokenGame(
                    f'the entry point of {family} names only a module; write "{point.module}:NAME" '
                    "in pyproject.toml, and install the package again"
                )
            try:
                game = point.load()(member) if colon else point.load()()
            except Exception as error:
                if colon and isinstance(error, ValueError):
                    raise BrokenGame(f"{name} cannot be hosted: {error}") from error
                raise BrokenGame(f"{point.value} failed to load: {raised(error)}") from error
            self._loaded[name] = usable(game, point.value)
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)


def title_of(name: str, game: Game[Any, Any, Any] | None) -> str:
    """A game that is played on its own server is not installed, and goes by its name."""
    return (game.title if game else "") or name.replace("_", " ").replace("-", " ").title()
