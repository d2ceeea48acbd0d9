"""Checks what a game's class declares, so that a slip stops the rulebook and not the first table."""

from collections.abc import Iterator, Mapping
from os import PathLike
from typing import Any

import msgspec
from msgspec import inspect

from ladderhall.game import Game


def declaration_faults(game: Game[Any, Any, Any]) -> Iterator[str]:
    for member, what in (("state_type", "states"), ("move_type", "moves")):
        if not hasattr(game, member):
            yield f"it has no {member}; set it to the type of its {what}"
        elif fault := _unreadable(getattr(game, member)):
            yield f"{member} cannot be read from JSON: {fault}"
    options: object = game.options_type
    if not (isinstance(options, type) and issubclass(options, msgspec.Struct)):
        yield f"options_type must be a subclass of msgspec.Struct, not {options!r}"
    elif fault := _unreadable(options):
        yield f"options_type cannot be read from JSON: {fault}"
    for member, fits, form in (
        ("phases", _are_names(game.phases), 'a tuple of names, such as ("bid",) with its comma'),
        ("bots", _are_bots(game.bots), 'a dict of functions by level, such as {"easy": easy}'),
        ("version", type(game.version) is int, "a whole number"),
        ("title", isinstance(game.title, str), "text"),
        ("pitch", isinstance(game.pitch, str), "text"),
        ("how_to_play", isinstance(game.how_to_play, str), "text"),
        ("board_module", isinstance(game.board_module, str | PathLike | None), "a path"),
    ):
        if not fits:
            yield f"{member} must be {form}, not {getattr(game, member)!r:.80}"


def option_values(options_type: type[msgspec.Struct]) -> dict[str, tuple[Any, ...]]:
    """What each switch and choice can be. Other options have an empty tuple."""
    described = inspect.type_info(options_type)
    fields = described.fields if isinstance(described, inspect.StructType) else ()
    return {field.encode_name: _choices(field.type) for field in fields}


def _choices(kind: inspect.Type) -> tuple[Any, ...]:
    match kind:
        case inspect.Metadata():
            return _choices(kind.type)
        case inspect.UnionType():
            return tuple(value for member in kind.types for value in _choices(member))
        case inspect.BoolType():
            return False, True
        case inspect.LiteralType():
            return kind.values
        case inspect.EnumType():
            return tuple(member.value for member in kind.cls)
        case _:
            return ()


def _unreadable(kind: Any) -> str | None:
    # msgspec takes any other value for a custom type, and objects only once it meets a document.
    if kind is None or isinstance(kind, str | tuple | list | msgspec.Struct):
        return f"{kind!r:.80} is not a type"
    try:
        msgspec.json.Decoder(kind)
    except (TypeError, NameError, ValueError) as error:
        return str(error)
    return None


def _are_names(names: object) -> bool:
    return isinstance(names, tuple | list) and all(isinstance(name, str) for name in names)


def _are_bots(bots: object) -> bool:
    return isinstance(bots, Mapping) and _are_names(tuple(bots)) and all(map(callable, bots.values()))
