"""Shrinks a counterexample: looks for fewer moves that lead to the same fault."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from time import process_time

from msgspec.structs import replace

from ladderhall.testing.cases import Case, Step
from ladderhall.testing.results import Fault

_OTHER_DEALS = 60
_MOST_SECONDS = 15


@dataclass(frozen=True, slots=True)
class Counterexample:
    """`moves` lead from the start of `case` to the fault."""

    fault: Fault
    case: Case
    moves: tuple[Step, ...]


Trial = Callable[[Case], Counterexample | None]


def shrunk(example: Counterexample, others: Sequence[Case], trial: Trial) -> Counterexample:
    """Tries other deals and tables, and then leaves out runs of moves for as long as that helps."""
    deadline = process_time() + _MOST_SECONDS

    def shorter(case: Case) -> Counterexample | None:
        if not example.moves or process_time() > deadline:
            return None
        found = trial(replace(case, stop=len(example.moves) - 1))
        return found if found and found.fault.check == example.fault.check else None

    def drop_moves() -> None:
        nonlocal example
        while found := next(filter(None, map(shorter, _with_fewer_moves(example))), None):
            example = found

    drop_moves()
    for number, case in enumerate(islice(cycle(others), _OTHER_DEALS)):
        if found := shorter(replace(case, seed=f"{case.seed}.{number}")):
            example = found
            drop_moves()
    return example


def _with_fewer_moves(example: Counterexample) -> Iterator[Case]:
    moves, size = example.moves, len(example.moves)
    while size:
        # Every offset is tried for short runs, since a whole turn of the table seldom starts at a multiple.
        for start in range(0, len(moves) - size + 1, 1 if size <= 4 else size):
            yield example.case.playing(moves[:start] + moves[start + size :])
        size = size - 1 if size <= 4 else max(4, size // 2)
