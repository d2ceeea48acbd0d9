"""What must hold at any one position. Each check has its own random stream, so it can be run alone."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec

from ladderhall.game import Game, IllegalMove, Seat
from ladderhall.testing.illegal_moves import illegal_moves
from ladderhall.testing.loading import AnyGame
from ladderhall.testing.playthrough import Playthrough
from ladderhall.testing.position import CheckedPosition, as_json, attempted, shown, viewer
from ladderhall.testing.results import Fault
from ladderhall.testing.values import difference

MOST_TRIED = 24
LONGEST_AUTOPLAY = 1000
_WRONG_MOVES = 4
_SECRET_MOVES = 5
_JSON_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|-?([\d.e+-]+)')


def reshuffles(game: AnyGame) -> bool:
    return getattr(game.reshuffle, "__func__", None) is not Game.reshuffle


class PositionChecker:
    """For one playthrough. `changed` counts the reshuffles that changed a state, by kind of viewer."""

    def __init__(self, playthrough: Playthrough) -> None:
        self._playthrough = playthrough
        self.changed: Counter[str] = Counter()

    def check(self, position: CheckedPosition, bots: bool) -> None:
        position.score()
        for seat in (*position.seats, None):
            as_json("views", f"The view for {viewer(seat)}", position.view(seat))
        for seat in position.prompts:
            self._listed_moves(position, seat)
            self._autoplay(position, seat)
            for level in position.game.bots if bots else ():
                move = position.bot_move(level, seat, self._playthrough.rng(f"bot {level} {seat}"))
                position.after("bots", f"the {level!r} bot's move", seat, move, self._playthrough.rng("move"))
        for seat in position.seats:
            if seat not in position.prompts:
                self._out_of_turn(position, seat)
        for seat in position.prompts:
            self._secret_moves(position, seat)
        if _still_hides(position) and reshuffles(position.game):
            for seat in (*position.seats, None):
                self._leaks(position, seat)

    def _listed_moves(self, position: CheckedPosition, seat: Seat) -> None:
        moves = position.moves(seat)
        _check_numbers(as_json("moves", "A listed move", list(moves)))
        for move in self._some(moves, MOST_TRIED, f"listed {seat}"):
            position.after("moves", "the listed move", seat, move, self._playthrough.rng("move"))
        # A client can send anything. What is not listed may be taken or refused, but must break nothing.
        (sample,) = self._some(moves, 1, f"sample {seat}")
        far = attempted(
            "moves", "Reading a move", lambda: list(illegal_moves(sample, position.game.move_type))
        )
        for move in (*self._wrong_moves(position), *self._some(far, _WRONG_MOVES, f"illegal {seat}")):
            position.answer("moves", seat, move, self._playthrough.rng("move"))

    def _out_of_turn(self, position: CheckedPosition, seat: Seat) -> None:
        for move in self._wrong_moves(position):
            if not isinstance(
                position.answer("turns", seat, move, self._playthrough.rng("move")), IllegalMove
            ):
                raise Fault("turns", f"Seat {seat} is not prompted, so play must refuse its {shown(move)}")

    def _autoplay(self, position: CheckedPosition, seat: Seat) -> None:
        prompt, rng = position.prompts[seat], self._playthrough.rng("move")
        for _ in range(LONGEST_AUTOPLAY):
            position = position.after("autoplay", "auto-play's move", seat, position.autoplay(seat), rng)
            if position.prompts.get(seat) != prompt:
                return
        raise Fault("autoplay", f"{LONGEST_AUTOPLAY:,} moves of auto-play left seat {seat} with {prompt}")

    def _leaks(self, position: CheckedPosition, seat: Seat | None) -> None:
        other = position.reshuffled(seat, self._playthrough.rng(f"reshuffle {seat}"))
        if not (change := difference(position.state, other.state, "state")):
            return
        self.changed["a spectator" if seat is None else "any seat"] += 1
        self._compare(position, other, seat, change)

    def _secret_moves(self, position: CheckedPosition, mover: Seat) -> None:
        moves = self._some(position.secret_moves(mover), _SECRET_MOVES, f"secret {mover}")
        after = [
            position.after("leaks", "the secret move", mover, m, self._playthrough.rng("move")) for m in moves
        ]
        for move, other in zip(moves[1:], after[1:], strict=True):
            if _still_hides(after[0]) or _still_hides(other):
                change = f"seat {mover} plays {shown(moves[0])} against {shown(move)}"
                for seat in (*position.seats, None):
                    if seat != mover:
                        self._compare(after[0], other, seat, change)

    def _compare(
        self, position: CheckedPosition, other: CheckedPosition, seat: Seat | None, change: str
    ) -> None:
        for what, one, another in zip(
            ("view", "prompts", "moves", "refusals"),
            self._visible_to(position, position, seat),
            self._visible_to(other, position, seat),
            strict=True,
        ):
            # As sent, since the order of a set or a dict can tell too.
            if as_json("views", what, one) != as_json("views", what, another):
                found = difference(one, another, what) or f"{what} comes in another order"
                raise Fault("leaks", f"Something hidden shows to {viewer(seat)}: {found}, when {change}")

    def _visible_to(
        self, position: CheckedPosition, real: CheckedPosition, seat: Seat | None
    ) -> tuple[Any, ...]:
        moves: Sequence[Any] = ()
        refusals = {}
        if seat is not None and seat in position.prompts:
            moves = list(position.moves(seat))
            for move in self._wrong_moves(real):
                answer = position.answer("leaks", seat, move, self._playthrough.rng("move"))
                refusals[shown(move)] = str(answer) if isinstance(answer, IllegalMove) else None
        return position.view(seat), dict(sorted(position.prompts.items())), moves, refusals

    def _wrong_moves(self, position: CheckedPosition) -> list[Any]:
        """Moves of the right shape, from this moment and from the last few."""
        listed = [
            move for seat in position.prompts for move in self._some(position.moves(seat), 2, f"wrong {seat}")
        ]
        recent = self._playthrough.played[-_WRONG_MOVES:]
        return listed + [msgspec.json.decode(move, type=position.game.move_type) for _, move in recent]

    def _some(self, moves: Sequence[Any], most: int, purpose: str) -> Sequence[Any]:
        if len(moves) <= most:
            return moves
        rng = self._playthrough.rng(purpose)
        return [moves[at] for at in sorted({rng.below(len(moves)) for _ in range(most)})]


def _still_hides(position: CheckedPosition) -> bool:
    """A finished round may reveal what was hidden."""
    return bool(position.prompts) or position.game.secrets_outlast_round


def _check_numbers(moves: bytes) -> None:
    for number in _JSON_TOKEN.findall(moves) if re.search(rb"\d{16}", moves) else ():
        if number.isdigit() and int(number) > 2**53:
            raise Fault("moves", f"A move holds {number.decode()}, which a browser would round; make it text")
