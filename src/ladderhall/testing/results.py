"""The results of `check_game`: its summary and its exceptions."""

from collections.abc import Sequence
from dataclasses import dataclass
from traceback import FrameSummary
from typing import Literal, TypeAlias

Check: TypeAlias = Literal[
    "prompts",
    "moves",
    "turns",
    "mutation",
    "storage",
    "views",
    "score",
    "autoplay",
    "bots",
    "ending",
    "process",
    "leaks",
    "reshuffle",
    "start",
    "time",
    "upgrades",
    "replays",
]


class CannotCheck(ValueError):
    """The request is at fault, and not the game's rules."""


class Fault(Exception):
    """A failed check, before its moves have been shrunk. Its cause is the game's own exception."""

    def __init__(self, check: Check, reason: str, stopped_at: Sequence[FrameSummary] = ()) -> None:
        super().__init__(reason)
        self.stopped_at = stopped_at
        self.check: Check = check


class CheckFailed(AssertionError):
    """`check` names what failed. `repeat` is the value for `check_game(..., repeat=)` that shows it again.

    It is empty for a recorded game, which every check plays again.
    """

    def __init__(self, message: str, check: str, repeat: str) -> None:
        super().__init__(message, check, repeat)
        self.check = check
        self.repeat = repeat

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, slots=True)
class CheckSummary:
    """What was played. `reshuffles` counts those that changed a state, so at 0 no leak was looked for."""

    tables: tuple[str, ...]
    rounds: int
    moves: int
    reshuffles: int
    versions: tuple[int, ...] = ()
    """Those whose recordings were checked."""
