"""Finds a game by a name that another process, or a command, can use too."""

import inspect
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeAlias

from ladderhall.game import Game
from ladderhall.rulebook.games import GROUP, HOW_TO_INSTALL, BrokenGame, InstalledGames, raised, usable
from ladderhall.testing.results import CannotCheck

AnyGame: TypeAlias = Game[Any, Any, Any]


def found(name: str) -> AnyGame:
    """An installed game, or a class in a file, written as rules.py:MyGame."""
    file, _, class_name = name.rpartition(":")
    if name.endswith(".py"):
        raise CannotCheck(f"Name the game's class after its file, as in {name}:MyGame.")
    games = InstalledGames()
    try:
        return _from_file(Path(file), class_name) if file.endswith(".py") else games[name]
    except BrokenGame as error:
        raise CannotCheck(error.args[0]) from error
    except KeyError:
        raise CannotCheck(
            f"No game named {name!r} is installed. There are: {', '.join(sorted(games))}. "
            f"Name a file and a class, such as rules.py:MyGame, or {HOW_TO_INSTALL}."
        ) from None


def made_by_its_class(name: str, game: AnyGame) -> bool:
    """Others come from a function, such as a family's, which may have given the class arguments."""
    if name.rpartition(":")[0].endswith(".py"):
        return getattr(sys.modules[type(game).__module__], name.rpartition(":")[2], None) is type(game)
    return any(point.load() is type(game) for point in entry_points(group=GROUP, name=name))


def name_of(kind: type[AnyGame]) -> str:
    for point in entry_points(group=GROUP):
        if point.module in sys.modules and getattr(sys.modules[point.module], point.attr or "", None) is kind:
            return point.name
    with suppress(TypeError, OSError):
        file = inspect.getfile(kind)
        if kind.__qualname__ == kind.__name__ and file.endswith(".py"):
            # On Windows there is no relative path to another drive.
            with suppress(ValueError):
                file = os.path.relpath(file)
            return f"{file}:{kind.__name__}"
    raise CannotCheck(
        f"Another process must import {kind.__name__}, so define it at the top level of a file."
    )


def _from_file(file: Path, class_name: str) -> AnyGame:
    if not file.is_file():
        raise CannotCheck(f"There is no file {file}.")
    path = root = file.resolve()
    while ((root := root.parent) / "__init__.py").is_file() and root != root.parent:
        pass
    sys.path.extend(folder for folder in (str(root), str(Path.cwd())) if folder not in sys.path)
    name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    try:
        module = import_module(name)
        if Path(module.__file__ or "").resolve() != path:
            raise ImportError(f"another module is already named {name}")
        game = getattr(module, class_name)()
    except Exception as error:
        raise CannotCheck(f"{file}:{class_name} failed to load: {raised(error)}") from error
    return usable(game, f"{file}:{class_name}")
