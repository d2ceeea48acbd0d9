"""Turns a message into words, from one language's catalogue. `en.toml` explains the syntax."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from icu4py.messageformat import MessageFormat

from ladderhall.core.message import Message, Value
from ladderhall.rulebook.durations import DAY, HOUR, MINUTE, SECOND

# ICU has no argument types for these. They are formatted first, and ICU gets the result as text.
_OWN_ARGUMENT = re.compile(r"\{(\w+), (list|duration|words)(?:, ([a-z ]+))?\}")
_BRACE = re.compile(r"\{(\w*)|\}")
_UNITS = (("days", DAY), ("hours", HOUR), ("minutes", MINUTE))


class Catalogue:
    def __init__(self, locale: str, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self._own_arguments = {code: _OWN_ARGUMENT.findall(text) for code, text in texts.items()}
        self._formats = {
            code: MessageFormat(_OWN_ARGUMENT.sub(r"{\1}", text), locale) for code, text in texts.items()
        }

    def format(self, message: Message) -> str:
        values: dict[str, Any] = dict(message.parameters)
        for name, kind, style in self._own_arguments[message.code]:
            if kind == "list":
                values[name] = self._list(values[name], style.split())
            elif kind == "duration":
                values[name] = self._duration(values[name])
            else:
                words = values[name].replace("_", " ")
                values[name] = words.capitalize() if style == "capital" else words
        return self._formats[message.code].format({name: _for_icu(value) for name, value in values.items()})

    def parameters(self, code: str) -> set[str]:
        return set(_arguments(self.texts[code]))

    def _list(self, value: Value, styles: Sequence[str]) -> str:
        """Each style is for one level of nesting. A mapping is a list of pairs."""
        if isinstance(value, str) or not isinstance(value, Sequence | Mapping):
            return str(_for_icu(value))
        items = [
            self._list(item, styles[1:]) for item in (value.items() if isinstance(value, Mapping) else value)
        ]
        if not items:
            return self.texts["format.list.empty"]
        *others, last = items
        between, before_last = (self.texts[f"format.list.{styles[0]}.{part}"] for part in ("between", "last"))
        return between.join(others) + before_last + last if others else last

    def _duration(self, seconds: float) -> str:
        milliseconds = round(seconds * SECOND)
        # 90 seconds and 24 hours read better than their larger units.
        fitting = (unit for unit in _UNITS if milliseconds % unit[1] == 0 and milliseconds >= 2 * unit[1])
        name, length = next(fitting, ("seconds", SECOND))
        return self._formats[f"format.duration.{name}"].format({"count": milliseconds / length})


def _for_icu(value: Value) -> str | int | float:
    """ICU takes only numbers and well-formed text, and selects on text."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    assert isinstance(value, int | float), "the catalogue must give a list the type `list`"
    return value


def _arguments(text: str) -> Iterator[str]:
    """Each argument's name. Nested braces open an argument and a branch by turns."""
    opened = []
    for brace in _BRACE.finditer(text):
        if brace[0] != "}":
            opened.append(brace)
        elif (start := opened.pop()) and len(opened) % 2 == 0:
            yield start[1]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


_SOURCE = dict(_flattened(tomllib.loads(files(__package__).joinpath("en.toml").read_text("utf-8"))))

ENGLISH = Catalogue("en", {code: text for code, text in _SOURCE.items() if isinstance(text, str)})
STATUS: dict[str, int] = {
    key.removesuffix(".status"): status for key, status in _SOURCE.items() if isinstance(status, int)
}
"""The HTTP status of each refusal code."""
