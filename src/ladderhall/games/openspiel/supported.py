"""Which of OpenSpiel's games are hosted, for how many players, and why the others are not."""

from difflib import get_close_matches
from functools import cache
from typing import Any

import pyspiel

FEWEST, MOST = 2, 4

_TEAMS_OF_FOUR = ("bridge", "cribbage", "euchre", "spades", "tiny_bridge_4p")
_ONLY_FOR_TWO = (
    # Their payoffs and stakes are written for two.
    "tiny_hanabi",
    "universal_poker",
    # With more, a pawn can be boxed in, and OpenSpiel then reads outside the board.
    "quoridor",
)


@cache
def kinds() -> dict[str, Any]:
    """OpenSpiel's description of each of its games."""
    return {kind.short_name: kind for kind in sorted(pyspiel.registered_games(), key=lambda k: k.short_name)}


def refusal(name: str) -> str | None:
    if (kind := kinds().get(name)) is None:
        if "(" in name:
            return "give the name alone, and its parameters as the mode's options"
        close = get_close_matches(name.lower(), kinds(), n=1)
        return "OpenSpiel has no such game" + (f'; did you mean "{close[0]}"?' if close else "")
    if not kind.default_loadable:
        return "it is built from another game or from a file"
    if kind.max_num_players < FEWEST or kind.min_num_players > MOST:
        return f"it is not for {FEWEST} to {MOST} players"
    if kind.dynamics != pyspiel.GameType.Dynamics.SEQUENTIAL:
        return "its players move simultaneously"
    if kind.chance_mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:
        return "it uses its own randomness, so a table could not be restored"
    if not (kind.provides_observation_string or kind.provides_information_state_string):
        return "it has no observations to show a player"
    return None


def hosted_names() -> list[str]:
    return [name for name in kinds() if refusal(name) is None]


def player_counts(name: str) -> range:
    if name in _ONLY_FOR_TWO:
        return range(2, 3)
    kind = kinds()[name]
    return range(max(FEWEST, kind.min_num_players), min(MOST, kind.max_num_players) + 1)


def in_teams(name: str, players: int) -> bool:
    return players == 4 and name in _TEAMS_OF_FOUR


def hides(name: str) -> bool:
    return bool(kinds()[name].information != pyspiel.GameType.Information.PERFECT_INFORMATION)
