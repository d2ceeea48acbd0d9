"""A run of the kit: which cases it plays, and what becomes of a fault."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from ladderhall.game import Game, Sides
from ladderhall.testing.cases import Case, Style, read_case
from ladderhall.testing.checks import Inspector, reshuffles
from ladderhall.testing.failure_text import failure, own_frames
from ladderhall.testing.loading import AnyGame, found, name_of
from ladderhall.testing.playthrough import LONGEST_ROUND, Walk
from ladderhall.testing.results import CannotCheck, CheckFailed, CheckSummary, Fault
from ladderhall.testing.second_process import Witness
from ladderhall.testing.shrinking import Finding, shrunk
from ladderhall.testing.timing import SETUP_SECONDS, timed, watched

T = TypeVar("T")

ROUNDS = 20
MOST_ROUNDS = 100_000
_MATCHES: tuple[tuple[Style, int], ...] = (("random", 2), ("bots", 1), ("autoplay", 1), ("random", 1))
# A set of two has the same order under half of all hash seeds, so one other process is too few.
_WITNESSES, _WITNESSES_OF_A_REPEAT = 2, 8


def check_game(
    game: str | type[AnyGame],
    *,
    rounds: int = ROUNDS,
    seed: int = 0,
    sides: Sequence[Sequence[int]] | None = None,
    options: Mapping[str, Any] | None = None,
    rulebook: str | PathLike[str] | None = None,
    repeat: str | None = None,
) -> CheckSummary:
    """Plays at least `rounds` seeded rounds of a game, given as its installed name or its class.

    It finds seatings and options by itself, unless it is given `sides`, `options` or a `rulebook`. With
    `repeat`, it plays just the case that a failure printed. It raises CheckFailed if the game is at fault,
    and ValueError if the request is.
    """
    # It brings in the rulebook, which would make each witness several times slower to start.
    from ladderhall.testing import tables

    __tracebackhide__ = True
    if not (isinstance(game, str) or (isinstance(game, type) and issubclass(game, Game))):
        raise CannotCheck(f"Give a game's installed name or its class, not {game!r}.")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise CannotCheck(f"rounds must be from 1 to {MOST_ROUNDS:,}.")
    name = game if isinstance(game, str) else name_of(game)
    loaded = found(name)
    if repeat is not None:
        case = read_case(repeat)
        _set_up(lambda: tables.checked(loaded, tables.Table(case.sides, case.options)))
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
    return outcome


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
        self._witnesses: dict[int, Witness] = {}
        self._changed: Counter[str] = Counter()

    def close(self) -> None:
        for witness in self._witnesses.values():
            witness.close()

    def outcome(self, cases: Sequence[Case]) -> CheckSummary | CheckFailed:
        walks = []
        for number, case in enumerate(cases):
            walks.append(walk := Walk(self._game, case))
            if finding := self._inspected(walk):
                return self._failure(finding, cases, None)
            hash_seeds = range(_WITNESSES_OF_A_REPEAT) if self._repeating else [number % _WITNESSES]
            for witness in map(self._witness, hash_seeds):
                if finding := self._disputed(walk, witness):
                    return self._failure(finding, cases, witness)
        # A few given moves may well not reach anything that is hidden.
        if reshuffles(self._game) and not cases[0].exact:
            for whom in ("any seat", "a spectator"):
                if not self._changed[whom]:
                    reason = f"reshuffle never changed a state for {whom}, so no leak could have been found"
                    return failure(self._name, Finding(Fault("reshuffle", reason), cases[0], ()))
        return CheckSummary(
            tables=tuple(dict.fromkeys(case.table for case in cases)),
            rounds=sum(walk.rounds for walk in walks),
            moves=sum(len(walk.played) for walk in walks),
            reshuffles=self._changed.total(),
        )

    def _witness(self, number: int) -> Witness:
        if number not in self._witnesses:
            self._witnesses[number] = Witness(self._name, hash_seed=number + 1)
        return self._witnesses[number]

    def _inspected(self, walk: Walk) -> Finding | None:
        inspector, written = Inspector(walk), walk.case.exact

        def play() -> None:
            for position in walk:
                if walk.done if written else walk.due(position):
                    inspector.inspect(position, bots=written)

        try:
            watched(play)
        except Fault as fault:
            return Finding(fault, walk.case, tuple(walk.played))
        self._changed += inspector.changed
        return None

    def _disputed(self, walk: Walk, witness: Witness) -> Finding | None:
        moves = tuple(walk.played)
        dispute = witness.disputes(self._game, walk.case.playing(moves), walk.stored)
        return dispute and Finding(dispute[0], walk.case, moves[: dispute[1]])

    def _failure(self, finding: Finding, cases: Sequence[Case], witness: Witness | None) -> CheckFailed:
        # Each shorter way to a rule that hangs would have to be waited for.
        if not self._repeating and finding.fault.check != "time" and len(finding.moves) < LONGEST_ROUND:
            trial = partial(self._trial, bots=finding.fault.check == "bots", witness=witness)
            finding = shrunk(finding, cases, trial)
        return failure(self._name, finding)

    def _trial(self, case: Case, bots: bool, witness: Witness | None) -> Finding | None:
        walk = Walk(self._game, case, forgiving=True)
        inspector = Inspector(walk)

        def play() -> None:
            for position in walk:
                if witness is None:
                    inspector.inspect(position, bots)

        try:
            watched(play)
        except Fault as fault:
            return Finding(fault, case, tuple(walk.played))
        return self._disputed(walk, witness) if witness else None
