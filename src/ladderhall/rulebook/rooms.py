"""The keys of a mode's `room`."""

from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, Field, StrictInt, field_validator

from ladderhall.rulebook.durations import MINUTE, PositiveDuration
from ladderhall.rulebook.section import Section

Choice: TypeAlias = str | int | bool


def _choice(written: object) -> object:
    if not isinstance(written, Choice):
        raise ValueError("must be text, a whole number, true or false")
    return written


class RoomRules(Section):
    choices: dict[
        str, Annotated[tuple[Annotated[Choice, BeforeValidator(_choice)], ...], Field(min_length=1)]
    ] = Field(default_factory=dict)
    max_spectators: Annotated[StrictInt, Field(ge=0, le=1000)] = 20
    idle_after: PositiveDuration = 30 * MINUTE
    drop_offline_after: PositiveDuration = 2 * MINUTE

    @field_validator("choices")
    @classmethod
    def _each_once(cls, choices: dict[str, tuple[Choice, ...]]) -> dict[str, tuple[Choice, ...]]:
        for name, values in choices.items():
            if len(set(values)) < len(values):
                raise ValueError(f"{name} has a value twice (true counts as 1, and false as 0)")
        return choices

    def offers(self, name: str, value: Choice) -> bool:
        """Python takes 1 for True, and a game's options do not."""
        return any(type(each) is type(value) and each == value for each in self.choices.get(name, ()))
