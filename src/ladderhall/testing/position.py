"""One state of a game. Every call into the game's code is made here, and any failure becomes a Fault."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from ladderhall.core.matches.table.validation import checked_prompts, checked_score
from ladderhall.game import IllegalMove, Prompt, Rng, Score, Seat, Setup, Sides
from ladderhall.testing import timing
from ladderhall.testing.loading import AnyGame
from ladderhall.testing.results import Check, Fault
from ladderhall.testing.values import difference

T = TypeVar("T")

_NOT_RULES = ("The bot", "reshuffle", "secret_moves")
_PROMPTS = "prompts must return {seat: Prompt()}, or {} to end the round"


def attempted(check: Check, what: str, call: Callable[[], T]) -> T:
    seconds = timing.OTHER_SECONDS if what.startswith(_NOT_RULES) else timing.RULE_SECONDS
    try:
        return timing.timed(what, call, seconds)
    except (Fault, KeyboardInterrupt):
        raise
    except BaseException as error:
        # A rule's `sys.exit()` would otherwise end the check as if it had passed.
        raise Fault(check, f"{what} raised {error!r}{_hint(what, error)}") from error


def _hint(what: str, error: BaseException) -> str:
    if isinstance(error, AttributeError) and isinstance(error.obj, Rng):
        return ". An Rng has below(n), choice(items), shuffled(items) and fork(label)"
    if what.startswith("play of") and type(error) in (ValueError, AssertionError):
        return ". To refuse a move, raise IllegalMove"
    return ""


def as_json(check: Check, what: str, value: Any) -> bytes:
    try:
        return msgspec.json.encode(value)
    except Exception as error:
        fix = ". Use a msgspec Struct, a dataclass or plain values" if isinstance(error, TypeError) else ""
        raise Fault(check, f"{what} cannot be written as JSON: {error}{fix}") from None


def read_back(check: Check, what: str, value: Any, kind: Any) -> Any:
    """The value as it is after a trip through JSON, which must not change it."""
    written = as_json(check, f"The {what}", value)
    try:
        back = msgspec.json.decode(written, type=kind)
    except Exception as error:
        raise Fault(check, f"The {what} cannot be read back from JSON as {what}_type: {error}") from None
    if found := difference(value, back, what):
        raise Fault(check, f"The {what} comes back from JSON changed: {found}")
    return back


def opening(game: AnyGame, setup: Setup[Any], rng: Rng) -> "CheckedPosition":
    before = as_json("storage", "The setup", setup)
    position = CheckedPosition(game, setup.sides, attempted("start", "start", lambda: game.start(setup, rng)))
    if as_json("storage", "The setup", setup) != before:
        raise Fault("mutation", "start changed the setup that it was given")
    if not position.prompts:
        raise Fault("prompts", "A round must start with a prompt, and nobody is prompted")
    return position


class CheckedPosition:
    def __init__(self, game: AnyGame, sides: Sides, state: Any) -> None:
        self.game = game
        self.sides = sides
        self.seats = range(sum(map(len, sides)))
        self.state = read_back("storage", "state", state, game.state_type)
        self.stored = msgspec.json.encode(self.state)
        self._moves: dict[Seat, Sequence[Any]] = {}

    @cached_property
    def prompts(self) -> Mapping[Seat, Prompt]:
        given = self._asked("prompts", "prompts", lambda: self.game.prompts(self.state))
        if not isinstance(given, Mapping):
            raise Fault("prompts", f"{_PROMPTS}, not {given!r:.80}")
        try:
            prompts = checked_prompts(given, len(self.seats))
        except msgspec.ValidationError:
            raise Fault("prompts", f"{_PROMPTS}, not {given!r:.80}") from None
        except ValueError as error:
            raise Fault("prompts", f"prompts must give a Prompt by seat: {error}") from None
        for prompt in prompts.values():
            if prompt.phase not in self.game.phases:
                raise Fault(
                    "prompts",
                    f"{prompt.phase!r} is not in phases, so no rulebook can give it a time. "
                    f"Set phases = {(*self.game.phases, prompt.phase)!r} on the game's class",
                )
        return prompts

    def score(self) -> Score:
        score = self._asked("score", "score", lambda: self.game.score(self.state))
        if not isinstance(score, Score):
            raise Fault(
                "score", f"score must return a Score, such as Score.by_points([3, 1]), not {score!r:.80}"
            )
        try:
            return checked_score(score, len(self.sides))
        except (ValueError, TypeError, AttributeError) as error:
            raise Fault("score", f"The score is not well formed: {error}") from None

    def view(self, seat: Seat | None) -> Any:
        whom = "a spectator, whose seat is None," if seat is None else viewer(seat)
        return self._asked("views", f"view for {whom}", lambda: self.game.view(self.state, seat))

    def moves(self, seat: Seat) -> Sequence[Any]:
        if seat not in self._moves:
            moves = self._asked("moves", f"moves for seat {seat}", lambda: self.game.moves(self.state, seat))
            if not isinstance(moves, Sequence):
                raise Fault("moves", f"moves must return a list or a tuple, not a {type(moves).__name__}")
            if not moves:
                raise Fault("moves", f"Seat {seat} is prompted, but has no move")
            self._moves[seat] = moves
        return self._moves[seat]

    def autoplay(self, seat: Seat) -> Any:
        view, moves = self.view(seat), list(self.moves(seat))
        return self._asked("autoplay", "autoplay", lambda: self.game.autoplay(view, moves))

    def bot_move(self, level: str, seat: Seat, rng: Rng) -> Any:
        view, moves = self.view(seat), list(self.moves(seat))
        return self._asked("bots", f"The bot {level!r}", lambda: self.game.bots[level](view, moves, rng))

    def reshuffled(self, seat: Seat | None, rng: Rng) -> "CheckedPosition":
        state = self._asked("reshuffle", "reshuffle", lambda: self.game.reshuffle(self.state, seat, rng))
        return CheckedPosition(self.game, self.sides, state)

    def secret_moves(self, seat: Seat) -> Sequence[Any]:
        return self._asked("leaks", "secret_moves", lambda: list(self.game.secret_moves(self.state, seat)))

    def answer(self, check: Check, seat: Seat, move: Any, rng: Rng) -> "CheckedPosition | IllegalMove":
        """What comes of a move, sent as a client would send it."""
        sent = read_back(check, "move", move, self.game.move_type)

        def play() -> Any:
            try:
                return self.game.play(self.state, seat, sent, rng)
            except IllegalMove as refusal:
                return refusal

        after = self._asked(check, f"play of {shown(move)} by seat {seat}", play)
        try:
            return after if isinstance(after, IllegalMove) else CheckedPosition(self.game, self.sides, after)
        except Fault:
            if after is None:
                raise Fault(check, f"play of {shown(move)} returned None, and not the next state") from None
            raise

    def after(self, check: Check, whose: str, seat: Seat, move: Any, rng: Rng) -> "CheckedPosition":
        if isinstance(answer := self.answer(check, seat, move, rng), IllegalMove):
            raise Fault(check, f"play refused {whose} {shown(move)} for seat {seat}: {answer}")
        return answer

    def _asked(self, check: Check, what: str, call: Callable[[], T]) -> T:
        result = attempted(check, what, call)
        if as_json("mutation", f"After {what}, the state", self.state) != self.stored:
            before = msgspec.json.decode(self.stored, type=self.game.state_type)
            change = difference(self.state, before, "state") or "its order is another"
            raise Fault("mutation", f"{what} changed the state that it was given: {change}. Change a copy")
        return result


def viewer(seat: Seat | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def shown(move: Any) -> str:
    return (bytes(move) if isinstance(move, Raw) else msgspec.json.encode(move)).decode()
