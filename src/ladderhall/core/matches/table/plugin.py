"""Every call into a game's code. JSON goes in and out, and any exception becomes a GameFault."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, wraps
from typing import Any, ParamSpec, TypeVar

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import replace

from ladderhall.core.matches.table import versions
from ladderhall.core.matches.table.state import Table
from ladderhall.core.matches.table.validation import checked_prompts, checked_score
from ladderhall.core.refusal import Refusal
from ladderhall.game import Bot, Game, IllegalMove, Prompt, Rng, Score, Setup
from ladderhall.rulebook.durations import HOUR
from ladderhall.rulebook.games import Games
from ladderhall.rulebook.matches import ClockRules
from ladderhall.rulebook.modes import Mode

T = TypeVar("T")
P = ParamSpec("P")


class GameFault(Exception):
    """A bug in a game. Its cause is the game's own exception."""


class Position(Struct, frozen=True):
    """`score` is set once nobody is prompted, and `move` is the one that led here."""

    state: Raw
    prompts: Mapping[int, Prompt]
    score: Score | None
    move: Raw


class SeatView(Struct, frozen=True):
    """What one seat, or a spectator, is shown. `offered` is the list of its moves."""

    view: Raw
    offered: Raw = Raw(b"[]")

    @property
    def moves(self) -> list[Raw]:
        return msgspec.json.decode(self.offered, type=list[Raw])


def _runs_game_code(method: Callable[P, T]) -> Callable[P, T]:
    @wraps(method)
    def guarded(*arguments: P.args, **named: P.kwargs) -> T:
        try:
            return method(*arguments, **named)
        except (Refusal, GameFault):
            raise
        except Exception as error:
            raise GameFault(repr(error)) from error

    return guarded


def _json(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


class _Stage:
    def __init__(self, game: Game[Any, Any, Any], options: dict[str, Any], clock: ClockRules) -> None:
        self.game = game
        self.clock = clock
        self.options = msgspec.convert(options, game.options_type)
        self.states = msgspec.json.Decoder(game.state_type)
        self.moves = msgspec.json.Decoder(game.move_type)


class Plugin:
    """The game that a mode plays, and the one that decides its ties."""

    def __init__(self, games: Games, mode: Mode) -> None:
        assert mode.clock, "an external mode has no plug-in"
        self.mode = mode
        self._deciders: Games = {}
        self._seats = mode.seats
        self.game = games[mode.game]
        self.forfeits = mode.clock.forfeits
        """Running out of time loses."""
        slow = mode.seats * mode.clock.longest_turn > max(mode.absence.rejoin_within, 2 * HOUR)
        self.keeps_seats = slow or (self.forfeits and mode.absence.cover == "clock")
        """Being offline never gives a seat away for good, since its player's clock might still be running."""
        self._main = self._decider = _Stage(self.game, mode.options, mode.clock)
        if decider := mode.match.decider:
            clock = ClockRules.model_construct(move=decider.move, timeout="autoplay")
            self._deciders = {decider.game: games[decider.game]}
            self._decider = _Stage(games[decider.game], {}, clock)

    @cached_property
    def mode_as_json(self) -> str:
        return self.mode.model_dump_json()

    def clock(self, table: Table) -> ClockRules:
        return self._stage(table).clock

    @_runs_game_code
    def start(self, table: Table) -> Position:
        stage = self._stage(table)
        previous = self._state(table) if table.stage > 1 else None
        setup = Setup(self.mode.sides, stage.options, table.round, table.match.totals, previous)
        position = self._position(
            stage, stage.game.start(setup, Rng(table.seed).fork(f"round {table.stage}"))
        )
        if not position.prompts:
            raise ValueError("a round must start with a prompt")
        return position

    @_runs_game_code
    def play(self, table: Table, seat: int, move: Raw) -> Position:
        stage = self._stage(table)
        try:
            decoded = stage.moves.decode(move)
        except msgspec.DecodeError as error:
            raise Refusal("illegal_move.malformed", reason=str(error)) from error
        try:
            return self._after(table, self._state(table), seat, decoded)
        except IllegalMove as error:
            raise Refusal("illegal_move.by_game", reason=str(error)) from error

    @_runs_game_code
    def autoplay(self, table: Table, seat: int) -> Position:
        game = self._stage(table).game
        state = self._state(table)
        return self._after(table, state, seat, game.autoplay(game.view(state, seat), game.moves(state, seat)))

    def bot(self, table: Table, seat: int) -> Bot[Any, Any] | None:
        """None if auto-play is to move for this seat."""
        sitter = table.match.seats[seat]
        if self.mode.absence.cover == "autoplay" and table.chairs[seat].covered and not sitter.forfeited:
            return None
        return self._stage(table).game.bots.get(sitter.level) if sitter.level else None

    @_runs_game_code
    def think(self, table: Table, seat: int) -> Raw | UnsetType:
        """A bot's choice for this seat, unless auto-play is to make it."""
        if (bot := self.bot(table, seat)) is None:
            return UNSET
        game = self._stage(table).game
        state = self._state(table)
        rng = Rng(table.seed).fork(f"bot {seat} {table.moves}")
        return _json(bot(game.view(state, seat), game.moves(state, seat), rng))

    @_runs_game_code
    def score(self, table: Table) -> Score:
        """The score so far, in the middle of a round."""
        stage = self._stage(table)
        return self._score(stage, self._state(table))

    @_runs_game_code
    def timeout_is_draw(self, table: Table, seat: int) -> bool:
        stage = self._stage(table)
        return bool(stage.game.timeout_is_draw(self._state(table), seat))

    @_runs_game_code
    def views(self, table: Table, seats: Iterable[int | None]) -> dict[int | None, SeatView]:
        stage, found = self._stage(table), {}
        game, state = stage.game, self._state(table)
        for seat in seats:
            view = _json(game.view(state, seat))
            if seat is None or not table.chairs[seat].turn or table.match.seats[seat].presence != "present":
                found[seat] = SeatView(view)
            elif moves := list(game.moves(state, seat)):
                found[seat] = SeatView(view, _json(moves))
            else:
                raise ValueError(f"seat {seat} is prompted but has no move")
        return found

    @_runs_game_code
    def replayer(self, version: int) -> "Plugin":
        """The one that replays what that version played."""
        if (game := versions.replayer(self.game, version)) is self.game:
            return self
        return Plugin({**self._deciders, self.mode.game: game}, self.mode)

    @_runs_game_code
    def upgraded(self, table: Table, to: int) -> Table:
        """The game that decides a tie has no versions."""
        if table.deciding or not table.round:
            return replace(table, game_version=to)
        state = versions.upgraded(self.game, "state", table.state, table.game_version, to)
        return replace(table, state=state, game_version=to)

    @_runs_game_code
    def upgraded_move(self, move: Raw, version: int, to: int) -> Raw:
        return versions.upgraded(self.game, "move", move, version, to)

    @_runs_game_code
    def same_state(self, one: Table, other: Table) -> bool:
        alike = (one.game_version, one.state) == (other.game_version, other.state)
        return alike or bool(self._state(one) == self._state(other))

    def _state(self, table: Table) -> Any:
        """As today's version has it."""
        stage, version = self._stage(table), self.game.version
        if table.game_version == version:
            return stage.states.decode(table.state)
        if not versions.reaches(self.game, table.game_version):
            raise ValueError(f"version {version} cannot read a state of version {table.game_version}")
        state = stage.states.decode(self.upgraded(table, version).state)
        asked = [seat for seat, chair in enumerate(table.chairs) if chair.turn]
        if table.live and (now_asked := sorted(stage.game.prompts(state))) != asked:
            raise ValueError(f"the upgraded state prompts seats {now_asked}, and not {asked}")
        return state

    def _stage(self, table: Table) -> _Stage:
        return self._decider if table.deciding else self._main

    def _after(self, table: Table, state: Any, seat: int, move: Any) -> Position:
        stage, rng = self._stage(table), Rng(table.seed).fork(f"move {table.moves}")
        return self._position(stage, stage.game.play(state, seat, move, rng), move)

    def _position(self, stage: _Stage, state: Any, move: Any = None) -> Position:
        prompts = checked_prompts(stage.game.prompts(state), self._seats)
        return Position(_json(state), prompts, None if prompts else self._score(stage, state), _json(move))

    def _score(self, stage: _Stage, state: Any) -> Score:
        return checked_score(stage.game.score(state), len(self.mode.sides))
