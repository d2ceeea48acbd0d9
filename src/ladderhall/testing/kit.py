"""`check_game`: chooses the cases, plays and checks each, and reports the first fault."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from ladderhall.game import Game, Sides
from ladderhall.testing.cases import Case, Style, read_case
from ladderhall.testing.checks import PositionChecker, reshuffles
from ladderhall.testing.failure_text import failure, own_frames, recording_failure
from ladderhall.testing.loading import AnyGame, found, name_of
from ladderhall.testing.playthrough import LONGEST_ROUND, Playthrough
from ladderhall.testing.recordings import Recording, Takeover, file_of, read, write
from ladderhall.testing.results import CannotCheck, CheckFailed, CheckSummary, Fault
from ladderhall.testing.second_process import SecondProcess
from ladderhall.testing.shrinking import Counterexample, shrunk
from ladderhall.testing.timing import SETUP_SECONDS, timed, watched

T = TypeVar("T")

ROUNDS = 20
MOST_ROUNDS = 100_000
_MATCHES: tuple[tuple[Style, int], ...] = (("random", 2), ("bots", 1), ("autoplay", 1), ("random", 1))
# A set of two has the same order under half of all hash seeds, so one other process is too few.
_PROCESSES, _PROCESSES_FOR_A_REPEAT = 2, 8


def check_game(
    game: str | type[AnyGame],
    *,
    rounds: int = ROUNDS,
    seed: int = 0,
    sides: Sequence[Sequence[int]] | None = None,
    options: Mapping[str, Any] | None = None,
    rulebook: str | PathLike[str] | None = None,
    repeat: str | None = None,
    recordings: str | PathLike[str] | None = None,
    record: bool = False,
) -> CheckSummary:
    """Plays at least `rounds` seeded rounds of a game, given as its installed name or its class.

    It finds seatings and options by itself, unless it is given `sides`, `options` or a `rulebook`. With
    `repeat`, it plays just the case that a failure printed. `recordings` is a folder of games that earlier
    versions played, which this one must take over, and `record` adds this version's. It raises CheckFailed if
    the game is at fault, and ValueError if the request is.
    """
    # It brings in the rulebook, which would make each second process several times slower to start.
    from ladderhall.testing import tables

    __tracebackhide__ = True
    if not (isinstance(game, str) or (isinstance(game, type) and issubclass(game, Game))):
        raise CannotCheck(f"Give a game's installed name or its class, not {game!r}.")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise CannotCheck(f"rounds must be from 1 to {MOST_ROUNDS:,}.")
    if record and (recordings is None or repeat is not None):
        raise CannotCheck("To record, give a folder for the recordings, and no case to repeat.")
    name = game if isinstance(game, str) else name_of(game)
    loaded = found(name)
    if repeat is not None:
        case = read_case(repeat)
        _set_up(lambda: tables.checked(loaded, tables.TableSetup(case.sides, case.options)))
        cases = [case]
    elif rulebook is None:
        seating = None if sides is None else tuple(map(tuple, sides))
        chosen = None if options is None else dict(options)
        cases = list(_cases(_set_up(lambda: tables.discovered(loaded, name, seating, chosen)), rounds, seed))
    elif sides is None and options is None:
        cases = list(_cases(_set_up(lambda: tables.of_rulebook(loaded, name, Path(rulebook))), rounds, seed))
    else:
        raise CannotCheck("Give either a rulebook, or sides and options.")
    with closing(_Run(name, loaded, repeating=repeat is not None)) as run:
        outcome = run.outcome(cases)
    if isinstance(outcome, CheckFailed):
        raise outcome
    if recordings is None:
        return outcome
    folder = Path(recordings)
    earlier = [] if record and not folder.exists() else read(folder)
    if failed := _not_taken_over(name, loaded, folder, earlier):
        raise failed
    if record:
        watched(partial(write, folder, loaded, cases))
    return replace(outcome, versions=tuple(recording.version for recording in earlier))


def _not_taken_over(
    name: str, game: AnyGame, folder: Path, earlier: Sequence[Recording]
) -> CheckFailed | None:
    for recording in earlier:
        for recorded in recording.games:
            takeover = Takeover(game, recording.version, recorded)
            try:
                watched(takeover.check)
            except Fault as fault:
                file, moves = file_of(folder, recording.version), takeover.at.moves if takeover.at else None
                return recording_failure(
                    name, fault, file, recorded.case, moves, recording.version == game.version
                )
    return None


def _set_up(find: Callable[[], T]) -> T:
    try:
        return watched(lambda: timed("check_sides or check_options", find, SETUP_SECONDS))
    except Fault as fault:
        raise CannotCheck("\n".join([f"{fault}.", *own_frames(fault)])) from None


def _cases(at: Sequence[tuple[Sides, dict[str, Any]]], rounds: int, seed: int) -> Iterator[Case]:
    """However few rounds are asked for, each table and each style has one."""
    number = 0
    while rounds > 0 or number < max(len(at), len(_MATCHES) - 1):
        lap, place = divmod(number, len(at))
        # With an even number of tables, a plain rotation would keep some styles from some tables.
        shift = lap if len(at) % len(_MATCHES) == 0 else lap // 2 if len(at) % 2 == 0 else 0
        style, length = _MATCHES[(number + shift) % len(_MATCHES)]
        sides, options = at[place]
        yield Case(sides, f"{seed}-{number}", options, style, length)
        number, rounds = number + 1, rounds - length


class _Run:
    def __init__(self, name: str, game: AnyGame, repeating: bool) -> None:
        self._name = name
        self._game = game
        self._repeating = repeating
        self._processes: dict[int, SecondProcess] = {}
        self._changed: Counter[str] = Counter()

    def close(self) -> None:
        for process in self._processes.values():
            process.close()

    def outcome(self, cases: Sequence[Case]) -> CheckSummary | CheckFailed:
        playthroughs = []
        for number, case in enumerate(cases):
            playthroughs.append(playthrough := Playthrough(self._game, case))
            if example := self._checked(playthrough):
                return self._failure(example, cases, None)
            hash_seeds = range(_PROCESSES_FOR_A_REPEAT) if self._repeating else [number % _PROCESSES]
            for process in map(self._process, hash_seeds):
                if example := self._compared(playthrough, process):
                    return self._failure(example, cases, process)
        # A few given moves may well not reach anything that is hidden.
        if reshuffles(self._game) and not cases[0].exact:
            for whom in ("any seat", "a spectator"):
                if not self._changed[whom]:
                    reason = f"reshuffle never changed a state for {whom}, so no leak could have been found"
                    return failure(self._name, Counterexample(Fault("reshuffle", reason), cases[0], ()))
        return CheckSummary(
            tables=tuple(dict.fromkeys(case.table for case in cases)),
            rounds=sum(playthrough.rounds for playthrough in playthroughs),
            moves=sum(len(playthrough.played) for playthrough in playthroughs),
            reshuffles=self._changed.total(),
        )

    def _process(self, number: int) -> SecondProcess:
        if number not in self._processes:
            self._processes[number] = SecondProcess(self._name, hash_seed=number + 1)
        return self._processes[number]

    def _checked(self, playthrough: Playthrough) -> Counterexample | None:
        checker, written = PositionChecker(playthrough), playthrough.case.exact

        def play() -> None:
            for position in playthrough:
                if playthrough.done if written else playthrough.due(position):
                    checker.check(position, bots=written)

        try:
            watched(play)
        except Fault as fault:
            return Counterexample(fault, playthrough.case, tuple(playthrough.played))
        self._changed += checker.changed
        return None

    def _compared(self, playthrough: Playthrough, process: SecondProcess) -> Counterexample | None:
        moves = tuple(playthrough.played)
        disagreement = process.disagreement(self._game, playthrough.case.playing(moves), playthrough.stored)
        return disagreement and Counterexample(disagreement[0], playthrough.case, moves[: disagreement[1]])

    def _failure(
        self, example: Counterexample, cases: Sequence[Case], process: SecondProcess | None
    ) -> CheckFailed:
        # Each shorter way to a rule that hangs would have to be waited for.
        if not self._repeating and example.fault.check != "time" and len(example.moves) < LONGEST_ROUND:
            trial = partial(self._trial, bots=example.fault.check == "bots", process=process)
            example = shrunk(example, cases, trial)
        return failure(self._name, example)

    def _trial(self, case: Case, bots: bool, process: SecondProcess | None) -> Counterexample | None:
        playthrough = Playthrough(self._game, case, lenient=True)
        checker = PositionChecker(playthrough)

        def play() -> None:
            for position in playthrough:
                if process is None:
                    checker.check(position, bots)

        try:
            watched(play)
        except Fault as fault:
            return Counterexample(fault, case, tuple(playthrough.played))
        return self._compared(playthrough, process) if process else None
