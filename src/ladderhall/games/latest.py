"""Shares work between the views of one state, which the engine asks for one after another."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

State = TypeVar("State")
T = TypeVar("T")


def kept_for_latest(function: Callable[[State], T]) -> Callable[[State], T]:
    """For a pure function of a frozen state. It goes by identity, since hashing a state costs too much."""
    latest: tuple[State, T] | None = None

    @wraps(function)
    def kept(state: State) -> T:
        nonlocal latest
        # It is read once, since another thread may replace it.
        if (found := latest) is None or found[0] is not state:
            found = latest = state, function(state)
        return found[1]

    return kept
