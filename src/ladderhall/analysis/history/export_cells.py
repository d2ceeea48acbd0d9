"""How an export writes text and ledger entries into cells, and how an import reads them back."""

import math
import re

import msgspec

from ladderhall.analysis.history.records import Recorded
from ladderhall.core.ladders.seasons import SEASON_ID

# A spreadsheet that expects another separator starts a new cell at a comma or a semicolon.
_CELL_START = r"(?:^|(?<=[,;]))"
_FORMULA = r"""(?=['"\s]*[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_LIVE = re.compile(_CELL_START + _FORMULA)
_ESCAPED = re.compile(f"{_CELL_START}'{_FORMULA}")
LARGEST_NUMBER = 10**9


def escape_formulas(text: str) -> str:
    """With an apostrophe wherever a spreadsheet could see the start of a formula."""
    return _LIVE.sub("'", text)


def unescape_formulas(text: str) -> str:
    return _ESCAPED.sub("", text) if "'" in text else text


def ledger_cell(recorded: Recorded) -> str:
    """One cell of text, because a spreadsheet would round the numbers in cells of their own."""
    return " ".join(f"{key}:{value}" for key, value in msgspec.to_builtins(recorded).items())


def recorded_in(cell: str) -> Recorded:
    """Raises ValueError if `ledger_cell` cannot have written it."""
    try:
        found = msgspec.convert(dict(pair.split(":") for pair in cell.split()), Recorded, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    numbers = [value for value in msgspec.structs.astuple(found) if isinstance(value, int | float)]
    if not all(abs(number) <= LARGEST_NUMBER and math.isfinite(number) for number in numbers):
        raise ValueError("a number is out of range")
    if found.season and not SEASON_ID.fullmatch(found.season):
        raise ValueError("there is no such season")
    return found
