"""Durations are written like "10s" and held as integer milliseconds."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, SerializationInfo, WithJsonSchema

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
# The context in which a dump has the largest units. What is stored has milliseconds.
FOR_PEOPLE = "for people"

_UNITS = {"ms": 1, "s": SECOND, "m": MINUTE, "h": HOUR, "d": DAY}
_WRITTEN = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,3})?) *(ms|s|m|h|d)")
_FOREVER = "forever"


def _read(written: object, longest: int = 365 * DAY) -> int:
    found = _WRITTEN.fullmatch(written.strip()) if isinstance(written, str) else None
    if found is None:
        raise ValueError('write a number and a unit (ms, s, m, h or d) in quotes, such as "10s"')
    milliseconds = int(Fraction(found[1]) * _UNITS[found[2]])
    if milliseconds > longest:
        raise ValueError(f'must be at most "{as_written(longest)}"')
    return milliseconds


def _read_positive(written: object) -> int:
    if (milliseconds := _read(written)) == 0:
        raise ValueError("must be longer than zero")
    return milliseconds


def _read_long(written: object) -> int:
    return _read(written, 36_500 * DAY)


def _read_lifetime(written: object) -> int | None:
    try:
        return None if written == _FOREVER else _read(written)
    except ValueError as error:
        raise ValueError(f'{error}, or "{_FOREVER}"') from None


def as_written(milliseconds: int) -> str:
    unit = next(unit for unit in reversed(_UNITS) if milliseconds % _UNITS[unit] == 0)
    return f"{milliseconds // _UNITS[unit]}{unit}" if milliseconds else "0s"


def _write(milliseconds: int | None, info: SerializationInfo) -> str:
    if milliseconds is None:
        return _FOREVER
    return as_written(milliseconds) if info.context == FOR_PEOPLE else f"{milliseconds}ms"


def _shown(pattern: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "pattern": f"^({pattern})$"}, mode="validation")


_PADDED = rf"\s*{_WRITTEN.pattern}\s*"
_WRITE = PlainSerializer(_write)

Duration = Annotated[int, BeforeValidator(_read), _WRITE, _shown(_PADDED)]
PositiveDuration = Annotated[int, BeforeValidator(_read_positive), _WRITE, _shown(_PADDED)]
LongDuration = Annotated[int, BeforeValidator(_read_long), _WRITE, _shown(_PADDED)]
Lifetime = Annotated[int | None, BeforeValidator(_read_lifetime), _WRITE, _shown(f"{_PADDED}|{_FOREVER}")]
