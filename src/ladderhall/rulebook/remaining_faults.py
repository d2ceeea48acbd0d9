"""Finds the faults that lie behind a rulebook's first ones, so that one reading names them all."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from ladderhall.rulebook.faults import MOST_FAULTS, unknown
from ladderhall.rulebook.games import Games
from ladderhall.rulebook.references import game_fault, reference_faults
from ladderhall.rulebook.rules import Rulebook

_NAMED = ("modes", "ladders", "tournaments")


def further_faults(written: dict[str, Any], games: Games) -> Iterator[str]:
    """What each mode, ladder and tournament names, judged as far as it can be read."""
    tables: dict[str, Any] = {
        part: written[part] if isinstance(written.get(part), dict) else {} for part in _NAMED
    }
    sound: dict[str, dict[str, Any]] = {part: {} for part in _NAMED}
    for part in _NAMED:
        for name, table in tables[part].items():
            try:
                alone = Rulebook.model_validate({part: {name: table}})
            except ValidationError:
                if part == "modes" and isinstance(table, dict):
                    yield from (f"modes.{name}.{fault}" for fault in _names(table, tables["ladders"], games))
            else:
                sound[part][name] = getattr(alone, part)[name]
    # What names an unreadable table is not at fault itself.
    unreadable = [
        f'unknown {part[:-1]} "{name}"'
        for part in _NAMED
        for name in tables[part].keys() - sound[part].keys()
    ]
    for fault in islice(reference_faults(Rulebook.model_construct(None, **sound), games), MOST_FAULTS):
        if not any(words in fault for words in unreadable):
            yield fault


def _names(mode: dict[str, Any], ladders: dict[str, Any], games: Games) -> Iterator[str]:
    hosted = mode.get("external", False) is False
    if hosted and isinstance(game := mode.get("game"), str) and (fault := game_fault(game, games)):
        yield f"game: {fault}"
    if isinstance(ladder := mode.get("ladder"), str) and ladder not in ladders:
        yield f"ladder: {unknown('ladder', ladder, ladders)}"
