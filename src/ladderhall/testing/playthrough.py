"""Plays a case as the engine would, with the state stored and read back at every move."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw

from ladderhall.game import IllegalMove, Rng, Seat, Setup
from ladderhall.testing.cases import Case, Step
from ladderhall.testing.loading import AnyGame
from ladderhall.testing.position import CheckedPosition, as_json, opening, shown
from ladderhall.testing.results import CannotCheck, Check, Fault

LONGEST_ROUND = 20_000
# A long round is checked at each of its first moves, and then at one move in so many.
_CLOSELY, _THEN_ONE_IN = 60, 12


class Playthrough:
    """`played` holds the moves up to the position last given, or to the fault that stopped it.

    A `lenient` one plays the first listed move in place of one that no longer fits, as shrinking needs.
    """

    def __init__(self, game: AnyGame, case: Case, lenient: bool = False) -> None:
        self.game = game
        self.case = case
        self.played: list[Step] = []
        self.stored: dict[int, bytes] = {}
        """A few states on the way, by the number of moves before each."""
        self.rounds = 0
        self._round_began = 0
        self._lenient = lenient

    def rng(self, purpose: str) -> Rng:
        return Rng(self.case.seed).fork(f"{purpose} {len(self.played)}")

    def __iter__(self) -> Iterator[CheckedPosition]:
        case, totals = self.case, (0,) * len(self.case.sides)
        position = self._opening(totals, None)
        while True:
            if position.prompts and len(self.played).bit_count() <= 1:
                self.stored[len(self.played)] = position.stored
            yield position
            if not position.prompts:
                # The next round is opened even after the last, since it starts from this one's end.
                self.rounds += 1
                totals = tuple(map(sum, zip(totals, position.score().points, strict=True)))
                position = self._opening(totals, position.state)
            elif self.done:
                return
            elif len(self.played) - self._round_began == LONGEST_ROUND:
                check: Check = "autoplay" if case.style == "autoplay" else "ending"
                by = "auto-play alone" if case.style == "autoplay" else "play"
                raise Fault(check, f"{LONGEST_ROUND:,} moves of {by} did not end a round; add a turn limit")
            else:
                position = self._next(position)

    @property
    def done(self) -> bool:
        moves = self.case.moves
        if len(self.played) == self.case.stop:
            return True
        return self.rounds == self.case.rounds if moves is None else len(self.played) == len(moves)

    def due(self, position: CheckedPosition) -> bool:
        """Whether the position last given is one to check."""
        early = len(self.played) - self._round_began < _CLOSELY
        return early or not position.prompts or not self.rng("inspect").below(_THEN_ONE_IN)

    def _opening(self, totals: tuple[int, ...], previous: Any) -> CheckedPosition:
        self._round_began = len(self.played)
        options = msgspec.convert(self.case.options, self.game.options_type)
        setup = Setup(self.case.sides, options, self.rounds + 1, totals, previous)
        return opening(self.game, setup, Rng(self.case.seed).fork(f"round {self.rounds + 1}"))

    def _next(self, position: CheckedPosition) -> CheckedPosition:
        if self.case.moves is not None:
            return self._as_written(position, *self.case.moves[len(self.played)])
        rng, levels = self.rng("choice"), list(self.game.bots)
        seat = rng.choice(sorted(position.prompts))
        if self.case.style == "autoplay":
            return self._made(position, "autoplay", "auto-play's move", seat, position.autoplay(seat))
        # Bots drive a game to its usual ends, and chance takes it down odd paths on the way.
        if self.case.style == "bots" and levels and rng.below(5):
            level = levels[self.rng("level").below(len(levels))]
            move = position.bot_move(level, seat, self.rng(f"bot {level} {seat}"))
            return self._made(position, "bots", f"the {level!r} bot's move", seat, move)
        return self._made(position, "moves", "the listed move", seat, rng.choice(position.moves(seat)))

    def _as_written(self, position: CheckedPosition, seat: Seat, written: Raw) -> CheckedPosition:
        if self._lenient and seat not in position.prompts:
            seat = min(position.prompts)
        try:
            move = msgspec.json.decode(written, type=self.game.move_type)
        except msgspec.DecodeError as error:
            raise self._stale(seat, written, str(error)) from error
        if seat not in position.prompts:
            raise self._stale(seat, written, "the seat is not prompted")
        listed = position.moves(seat)
        if move not in listed and isinstance(
            refusal := position.answer("moves", seat, move, self.rng("move")), IllegalMove
        ):
            if not self._lenient:
                raise self._stale(seat, written, str(refusal))
            move = listed[0]
        return self._made(position, "moves", "the listed move", seat, move)

    def _made(
        self, position: CheckedPosition, check: Check, whose: str, seat: Seat, move: Any
    ) -> CheckedPosition:
        rng = self.rng("move")
        # It is noted first, since it is the way to any fault that it meets.
        self.played.append((seat, Raw(as_json(check, "A move", move))))
        try:
            return position.after(check, whose, seat, move, rng)
        except Fault:
            # What auto-play or a bot chose is chosen again from the position before it.
            if check != "moves":
                self.played.pop()
            raise

    def _stale(self, seat: Seat, written: Raw, reason: str) -> CannotCheck:
        return CannotCheck(
            f"The case no longer fits the game. Move {len(self.played) + 1}, "
            f"{shown(written)} by seat {seat}, is refused: {reason}"
        )
