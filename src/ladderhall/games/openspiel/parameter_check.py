"""Tries a rulebook's parameters in a process of its own, since some of them make OpenSpiel crash."""

import subprocess
import sys
from contextlib import suppress
from functools import cache

import pyspiel

from ladderhall.game import Rng
from ladderhall.games.openspiel import views
from ladderhall.games.openspiel.positions import chance_played, loaded

# A busy machine must not make good options fail, so the tight limit is on processor time.
_MOST_SECONDS, _MOST_PROCESSOR_SECONDS = 300, 20
_MOST_BYTES = 4 << 30
_ROUNDS = 8
_LONGEST_ROUND = 20_000
_ENOUGH_MOVES = 1000
_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import main; main()"


@cache
def fault(game: str) -> str | None:
    command = [sys.executable, "-c", _START, game, *sys.path]
    try:
        ended = subprocess.run(command, capture_output=True, timeout=_MOST_SECONDS, stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired:
        return f"OpenSpiel took over {_MOST_SECONDS} s to play a few rounds with these options"
    if ended.returncode:
        return "OpenSpiel crashes with these options, or is too slow"
    faults = ended.stdout.decode(errors="replace").splitlines()
    return f"OpenSpiel cannot play with these options: {faults[0]}" if faults else None


def main() -> None:
    if sys.platform == "linux":
        import resource

        # A board of a million squares a side must not take the machine's memory.
        limits = {"RLIMIT_AS": _MOST_BYTES, "RLIMIT_CPU": _MOST_PROCESSOR_SECONDS, "RLIMIT_CORE": 0}
        for name, most in limits.items():
            # It fails where the limit is tighter already.
            with suppress(ValueError):
                resource.setrlimit(getattr(resource, name), (most, most))
    try:
        _play(sys.argv[1])
    except (pyspiel.SpielError, ValueError, LookupError, MemoryError, RuntimeError) as error:
        print(ascii(" ".join(str(error).split()).rpartition("/")[2][:200])[1:-1])


def _play(game: str) -> None:
    rng, moves = Rng(game), 0
    for _ in range(_ROUNDS):
        position = chance_played(loaded(game).new_initial_state(), rng)
        if position.is_terminal():
            raise ValueError("a round is over before its first move")
        while not position.is_terminal():
            if position.move_number() > _LONGEST_ROUND:
                raise ValueError(f"a round takes over {_LONGEST_ROUND:,} moves")
            views.observed(position, position.current_player())
            position.apply_action(rng.choice(list(views.labelled(position).values())))
            chance_played(position, rng)
            moves += 1
        position.returns()
        if moves > _ENOUGH_MOVES:
            return
