"""Compares a game's values by what they hold, and says where two of them differ."""

import dataclasses
import reprlib
from typing import Any

import msgspec

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 120
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 12


def canonical(value: Any) -> bytes:
    """JSON in which the order of a set or of a dict's keys plays no part."""
    try:
        return msgspec.json.encode(value, order="deterministic")
    except TypeError:
        # msgspec sorts only keys that are text, and only sets whose members can be compared.
        return msgspec.json.encode(_sorted(value))


def difference(one: Any, other: Any, path: str) -> str | None:
    """Such as "view.hands[1] is 3 against 5", or None if they hold the same."""
    if one == other:
        return None
    parts, others = _parts(one), _parts(other)
    if parts is None or others is None or type(one) is not type(other) or parts.keys() != others.keys():
        return f"{path} is {_brief.repr(one)} against {_brief.repr(other)}"
    return next(filter(None, (difference(parts[key], others[key], path + key) for key in parts)), None)


def _parts(value: Any) -> dict[str, Any] | None:
    if isinstance(value, msgspec.Struct):
        return {f".{name}": getattr(value, name) for name in value.__struct_fields__}
    if dataclasses.is_dataclass(value):
        return {f".{field.name}": getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {f"[{key!r}]": part for key, part in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": part for index, part in enumerate(value)}
    return None


def _sorted(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(canonical(member).decode() for member in value)
    parts = _parts(value)
    return value if parts is None else {key: _sorted(parts[key]) for key in sorted(parts)}
