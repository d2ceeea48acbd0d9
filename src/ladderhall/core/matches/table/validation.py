"""Checks a game's prompts and scores, for the engine and for the test kit."""

from collections.abc import Mapping

import msgspec

from ladderhall.game import Prompt, Score

MOST_POINTS = 1_000_000


class _Prompts(msgspec.Struct, array_like=True):
    """msgspec works out how to check a struct once, and any other type at every call."""

    by_seat: dict[int, Prompt]


def checked_prompts(given: Mapping[int, Prompt], seats: int) -> dict[int, Prompt]:
    prompts = msgspec.convert([dict(given)], _Prompts).by_seat
    if prompts and not 0 <= min(prompts) <= max(prompts) < seats:
        raise ValueError(f"prompts name seats that do not exist: {list(prompts)}")
    return prompts


def checked_score(score: Score, sides: int) -> Score:
    fit = all(isinstance(n, int) and abs(n) <= MOST_POINTS for n in (*score.points, *score.places))
    if not fit or len(score.points) != sides or len(score.places) != sides or min(score.places) != 1:
        raise ValueError(f"a score needs whole points up to {MOST_POINTS} and a place per side, not {score}")
    return Score(tuple(score.points), tuple(score.places))
