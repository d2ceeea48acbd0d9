"""Another process, with another hash seed, that plays the same cases and must see the same."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from typing import Any, TypeAlias

import msgspec

from ladderhall.game import Rng
from ladderhall.testing.cases import Case
from ladderhall.testing.loading import AnyGame, found, made_by_its_class
from ladderhall.testing.playthrough import Playthrough
from ladderhall.testing.position import CheckedPosition, viewer
from ladderhall.testing.results import CannotCheck, Fault
from ladderhall.testing.timing import watched
from ladderhall.testing.values import canonical, difference

Stored: TypeAlias = dict[int, bytes]

_START = (
    "import sys; sys.path[:] = sys.argv[2:]; from ladderhall.testing.second_process import serve; serve()"
)


class Trace(msgspec.Struct):
    """A digest of each position with the number of moves before it, and the last position in full."""

    digests: list[tuple[int, str]]
    last: dict[str, Any]
    resumed: dict[int, dict[str, Any]] = {}


def traced(game: AnyGame, case: Case, positions: int | None, afresh: bool = False) -> Trace:
    """`afresh` keeps making the game anew, as restarts do, so that it loses whatever it kept on itself."""
    playthrough, digests, last = Playthrough(game, case), [], b"{}"

    def play() -> None:
        nonlocal last
        for position in playthrough:
            due = playthrough.due(position)
            if due and afresh:
                playthrough.game = position.game = type(game)()
            last = _seen(position) if due else canonical({"state": position.state})
            digests.append((len(playthrough.played), blake2b(last, digest_size=8).hexdigest()))
            if len(digests) == positions:
                break

    try:
        watched(play)
    except (Fault, CannotCheck) as error:
        digests.append((len(playthrough.played), "stopped"))
        last = _stopped(error)
    return Trace(digests, msgspec.json.decode(last))


def resumed(game: AnyGame, case: Case, stored: Stored) -> dict[int, dict[str, Any]]:
    """What comes of stored states in a process that need not have played up to them, as after a restart."""

    def taken_up(state: bytes) -> bytes:
        position = CheckedPosition(game, case.sides, msgspec.json.decode(state, type=game.state_type))
        seen, seat = _seen(position), min(position.prompts)
        after = position.after("autoplay", "auto-play's move", seat, position.autoplay(seat), Rng(case.seed))
        return canonical(msgspec.json.decode(seen) | {"the next state": after.state})

    found = {}
    # The latest first, so that the earlier ones cannot leave behind what it needs.
    for count in sorted(stored, reverse=True):
        try:
            found[count] = msgspec.json.decode(watched(partial(taken_up, stored[count])))
        except Fault as fault:
            found[count] = msgspec.json.decode(_stopped(fault))
    return found


def _stopped(error: Exception) -> bytes:
    stuck = isinstance(error, Fault) and error.stopped_at
    return canonical(
        {"stopped by": f"{error}, at {stuck[-1].filename}, line {stuck[-1].lineno}" if stuck else str(error)}
    )


def _how(here: dict[str, Any], there: dict[str, Any]) -> str:
    found = (difference(here.get(key), there.get(key), key) for key in ("state", *there, *here))
    return (
        there.get("stopped by") or here.get("stopped by") or next(filter(None, found), "it varies by chance")
    )


def _seen(position: CheckedPosition) -> bytes:
    parts = {"state": position.state, "prompts": sorted(position.prompts.items()), "score": position.score()}
    for seat in (*position.seats, None):
        parts[f"the view for {viewer(seat)}"] = position.view(seat)
    for seat in position.prompts:
        parts[f"the list of moves for seat {seat}"] = list(position.moves(seat))
        parts[f"auto-play for seat {seat}"] = position.autoplay(seat)
    return canonical(parts)


class SecondProcess:
    def __init__(self, name: str, hash_seed: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, name, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        )

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.communicate()

    def disagreement(self, game: AnyGame, case: Case, stored: Stored) -> tuple[Fault, int] | None:
        """How it disagrees with this process, and after how many moves."""
        ours, theirs = self._both(game, case, None, stored)
        for count, (our, their) in enumerate(zip(ours.digests, theirs.digests, strict=False), 1):
            if our != their:
                here, there = (trace.last for trace in self._both(game, case, count, {}))
                reason = (
                    f"Another process gets another result: {_how(here, there)}. "
                    "Use only the given Rng, keep nothing on self or elsewhere outside the state, "
                    "and never rely on a set's order"
                )
                return Fault("process", reason), max(our[0], their[0])
        for count, there in sorted(theirs.resumed.items()):
            if (here := ours.resumed[count]) != there:
                reason = (
                    f"A process that takes over the stored state gets another result: {_how(here, there)}. "
                    "Keep nothing in a module's or a class's variables, which a restart or another node lacks"
                )
                return Fault("process", reason), count
        return None

    def _both(self, game: AnyGame, case: Case, positions: int | None, stored: Stored) -> tuple[Trace, Trace]:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):
            self._process.stdin.write(
                msgspec.json.encode((case, positions, stored)).replace(b"\n", b" ") + b"\n"
            )
            self._process.stdin.flush()
        ours = traced(game, case, positions)
        ours.resumed = resumed(game, case, stored)
        if not (reply := self._process.stdout.readline()):
            death = {"stopped by": f"its exit, with status {self._process.wait()}"}
            return ours, Trace([(len(case.moves or ()), "exited")], death)
        return ours, msgspec.json.decode(reply, type=Trace)


def serve() -> None:
    # Whatever the game prints has been seen once already, and would garble the replies.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        game = found(name := sys.argv[1])
        afresh = made_by_its_class(name, game)
        for line in sys.stdin.buffer:
            case, positions, stored = msgspec.json.decode(line, type=tuple[Case, int | None, Stored])
            # Before this process has played the case, and so holds nothing of it.
            taken_up = resumed(game, case, stored)
            trace = traced(game, case, positions, afresh)
            trace.resumed = taken_up
            replies.write(msgspec.json.encode(trace) + b"\n")
            replies.flush()
