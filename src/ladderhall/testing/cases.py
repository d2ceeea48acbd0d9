"""A case is all that it takes to play the same moves again, in any process."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Raw, Struct

from ladderhall.game import Seat, Sides
from ladderhall.testing.results import CannotCheck

Style: TypeAlias = Literal["random", "bots", "autoplay"]
Step: TypeAlias = tuple[Seat, Raw]


class Case(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It plays `moves` if it has them, and otherwise `rounds` rounds in its `style`, or `stop` moves."""

    sides: Sides
    seed: str
    options: dict[str, Any] = {}
    style: Style = "random"
    rounds: Annotated[int, Meta(ge=1, le=2)] = 1
    moves: tuple[Step, ...] | None = None
    stop: Annotated[int, Meta(ge=0)] | None = None

    def playing(self, moves: tuple[Step, ...]) -> "Case":
        return Case(self.sides, self.seed, self.options, moves=moves)

    @property
    def exact(self) -> bool:
        """Whether it leads to one position, which is then the only one to check."""
        return self.moves is not None or self.stop is not None

    @property
    def table(self) -> str:
        return table_name(self.sides, self.options)

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


def table_name(sides: Sides, options: dict[str, Any]) -> str:
    lone = all(side == (seat,) for seat, side in enumerate(sides))
    seating = f"{len(sides)} players" if lone else f"sides {[list(side) for side in sides]}"
    return f"{seating} with {msgspec.json.encode(options).decode()}" if options else seating


def read_case(text: str) -> Case:
    try:
        return msgspec.json.decode(text, type=Case)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise CannotCheck(f"Give the case to repeat just as a failure printed it: {error}") from error
