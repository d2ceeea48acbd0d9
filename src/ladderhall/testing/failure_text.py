"""Writes the message of a failed check, with the command that repeats it."""

import shlex
import traceback
from pathlib import Path

from msgspec.structs import replace

from ladderhall.core.matches.table import versions
from ladderhall.testing.cases import Case
from ladderhall.testing.playthrough import LONGEST_ROUND
from ladderhall.testing.position import shown
from ladderhall.testing.results import CheckFailed, Fault
from ladderhall.testing.shrinking import Counterexample

_MOVES_SHOWN = 12
_LONGEST_CASE = 1500
_OURS = Path(__file__).parent, Path(versions.__file__).parent


def failure(name: str, example: Counterexample) -> CheckFailed:
    fault, moves = example.fault, example.moves
    repeat = str(_to_repeat(example))
    lines = _heading(name, fault)
    if fault.check != "reshuffle":
        lines.append(
            f"It happens at a table of {example.case.table}, {_when(len(moves))}{':' if moves else '.'}"
        )
    numbered = list(enumerate(moves, 1))[-_MOVES_SHOWN:]
    lines += ["  ..."] * (len(moves) > _MOVES_SHOWN)
    lines += [f"  {number}. seat {seat}: {shown(move)}" for number, (seat, move) in numbered]
    lines += [""] * bool(lines[-1])
    lines += ["To repeat it:", f"  {shlex.join(['ladderhall', 'check-game', name, '--repeat', repeat])}"]
    return CheckFailed("\n".join(map(_printable, lines)), fault.check, repeat)


def recording_failure(
    name: str, fault: Fault, file: Path, case: Case, moves: int | None, same: bool
) -> CheckFailed:
    """`same` says that the recording is of the game's present version."""
    when = "" if moves is None else f", {_when(moves)}"
    lines = [
        *_heading(name, fault),
        f"It happens in {file}, in game {case.seed}, at a table of {case.table}{when}.",
    ]
    if same:
        lines.append("The game has changed since. Raise its version, and add an upgrade.")
    elif fault.check == "replays":
        lines.append(
            "Correct the upgrade's state or move. If the rules have changed, give it the old ones as rules."
        )
    lines.append("If no hall has matches of that version that you want to keep, delete the file.")
    return CheckFailed("\n".join(map(_printable, lines)), fault.check, "")


def _heading(name: str, fault: Fault) -> list[str]:
    lines = [f"{name} fails the check of {fault.check}.", "", f"  {str(fault).rstrip('.')}.", ""]
    return [*lines, *frames, ""] if (frames := own_frames(fault)) else lines


def _when(moves: int) -> str:
    return f"after {moves:,} move{'s' * (moves > 1)}" if moves else "at the start"


def _to_repeat(example: Counterexample) -> Case:
    case, moves = example.case, example.moves
    # These faults lie in whole rounds, and not in any one position.
    if example.fault.check == "reshuffle" or (case.moves is None and len(moves) >= LONGEST_ROUND):
        return case
    # A seed says as much, where the moves would fill a screen.
    if case.moves is None and len(str(case.playing(moves))) > _LONGEST_CASE:
        return replace(case, stop=len(moves))
    return case.playing(moves)


def own_frames(fault: Fault) -> list[str]:
    """Where in the game's code it raised, or was stopped."""
    frames = traceback.extract_tb(fault.__cause__.__traceback__) if fault.__cause__ else fault.stopped_at
    own = [frame for frame in frames if Path(frame.filename).parent not in _OURS]
    return "".join(traceback.format_list(own[-8:])).splitlines()


def _printable(line: str) -> str:
    """Escaped as in JSON, so that a case in it still means the same."""
    return "".join(c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}" for c in line)
