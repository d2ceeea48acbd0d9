"""A game's parameters, as a mode's options."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ladderhall.games.openspiel import parameter_check, supported

# The sides give the players, chance is ours, and a rulebook reads no files.
_WITHHELD = re.compile(r"players|num_?[pP]layers|.*seed|random_start_player|.*_file|calcOddsNumSims")
# By default bridge has a solver play the cards, which would hold up the whole server while it thinks.
_FIXED = {"use_double_dummy_result": False, "ansi_color_output": False}
_TYPES: dict[type, Any] = {
    int: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)],
    float: Annotated[float, Meta(ge=-1_000_000, le=1_000_000)],
    str: Annotated[str, Meta(max_length=1000)],
}


def options_type(name: str) -> type[Struct]:
    """Only a switch has a default of its own here, since the others may depend on each other."""
    # A key such as 50_move_rule is no name for a field.
    fields = [
        (f"of_{key}", bool, msgspec.field(default=default, name=key))
        if isinstance(default, bool)
        else (f"of_{key}", _TYPES[type(default)] | None, msgspec.field(default=None, name=key))
        for key, default in supported.kinds()[name].parameter_specification.items()
        if key not in _FIXED and not _WITHHELD.fullmatch(key)
    ]
    return msgspec.defstruct("Options", fields, frozen=True, omit_defaults=True, forbid_unknown_fields=True)


def check(name: str, options: Struct, players: int) -> None:
    if _given(options) and (fault := parameter_check.fault(game_string(name, options, players))):
        raise ValueError(fault)


def game_string(name: str, options: Struct, players: int) -> str:
    known = supported.kinds()[name].parameter_specification
    ours = _FIXED | {"players": players}
    parameters = {key: value for key, value in ours.items() if key in known} | _given(options)
    return msgspec.json.encode({"name": name, **parameters}).decode()


def _given(options: Struct) -> dict[str, Any]:
    return dict(msgspec.to_builtins(options))
