"""Something to tell a person, as a code with parameters. `ladderhall.messages` turns it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Value: TypeAlias = "str | int | float | bool | Sequence[Value] | Mapping[str, Value] | None"


@dataclass(slots=True, init=False)
class Message:
    """Parameters are plain JSON values, never words of a language. A duration is in seconds."""

    code: str
    parameters: dict[str, Value]

    def __init__(self, code: str, /, **parameters: Value) -> None:
        self.code = code
        self.parameters = parameters


def in_seconds(milliseconds: int) -> float:
    """A duration as a parameter. A whole number stays an integer in JSON."""
    return milliseconds / 1000 if milliseconds % 1000 else milliseconds // 1000
