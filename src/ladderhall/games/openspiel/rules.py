"""Any hosted game of OpenSpiel's, behind the plug-in contract."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.game import Game, IllegalMove, Prompt, Rng, Score, Seat, Setup, Sides
from ladderhall.games.openspiel import (
    parameters,
    positions,
    sampling_bot,
    search_bot,
    secrets,
    supported,
    views,
)
from ladderhall.games.openspiel.model import Record, State, View
from ladderhall.games.openspiel.positions import Position

_PARTNERS = ((0, 2), (1, 3))
_LATEST = 6
_PASSIVE = re.compile(r"pass|fold|stop|no deal!", re.IGNORECASE)
_MOST_POINTS = 1_000_000
# Skat's returns are card points over 240.
_SCALES = {"skat": 240}
_RESHUFFLE_ACTIONS = 200
# Their moves are secret, so the opponent could count on auto-play's taking the first.
_MOVED_IN_SECRET = re.compile(r"battleship|dark_.*|kriegspiel|latent_ttt|phantom_.*|rbc")
_AT_RANDOM = "(at random)"
NOT_FOR_SPECTATORS = "This game has hidden information, so spectators see only its result."


def hosted(name: str) -> "OpenGame":
    if reason := supported.refusal(name):
        raise ValueError(reason)
    # The contract reads these from the class.
    members: dict[str, object] = {"name": name, "options_type": parameters.options_type(name)}
    members["secrets_outlast_round"] = name in secrets.POKERS
    game: OpenGame = type(name, (HiddenGame if supported.hides(name) else OpenGame,), members)()
    title = supported.kinds()[name].long_name
    game.title = name.replace("_", " ").title() if title == name else title
    game.pitch = f"{game.title}, by the rules that OpenSpiel gives it."
    return game


class OpenGame(Game[State, str, View]):
    """A game that hides nothing."""

    name: ClassVar[str]
    state_type = State
    move_type = str
    bots = MappingProxyType({"standard": search_bot.bot})

    def check_sides(self, sides: Sides) -> None:
        allowed = [
            _PARTNERS if supported.in_teams(self.name, count) else tuple((seat,) for seat in range(count))
            for count in supported.player_counts(self.name)
        ]
        if sides not in allowed:
            written = " or ".join(str([list(side) for side in layout]) for layout in allowed)
            raise ValueError(f"the sides of {self.name} must be {written}")

    def check_options(self, options: Struct, sides: Sides) -> None:
        parameters.check(self.name, options, sum(map(len, sides)))

    def start(self, setup: Setup[State], rng: Rng) -> State:
        players = sum(map(len, setup.sides))
        game = parameters.game_string(self.name, setup.options, players)
        # The first part is drawn, and then passes on a seat each round. Partners stay opposite.
        first = rng.below(players) if setup.previous is None else setup.previous.seats[0] + 1
        seats = tuple((first + player) % players for player in range(players))
        position = positions.chance_played(positions.loaded(game).new_initial_state(), rng)
        return State(game, seats, setup.sides == _PARTNERS, positions.kept(game, position))

    def prompts(self, state: State) -> Mapping[Seat, Prompt]:
        position = _position(state)
        return {} if position.is_terminal() else {state.seats[position.current_player()]: Prompt()}

    def moves(self, state: State, seat: Seat) -> Sequence[str]:
        return list(self._actions(state, seat))

    def play(self, state: State, seat: Seat, move: str, rng: Rng) -> State:
        if not (actions := self._actions(state, seat)):
            raise IllegalMove("It is not your turn." if self.prompts(state) else "The round is over.")
        # OpenSpiel trusts its caller, and an illegal action can crash the process.
        if move not in actions:
            raise IllegalMove("That is not one of your moves.")
        position = positions.chance_played(_position(state).child(actions[move]), rng)
        latest = () if supported.hides(self.name) else (*state.latest, move)[-_LATEST:]
        return replace(state, actions=positions.kept(state.game, position), latest=latest)

    def view(self, state: State, seat: Seat | None) -> View:
        player = None if seat is None else state.seats.index(seat)
        return View(
            observation=views.observed(_position(state), 0)[0],
            you_are=None if player is None else views.part(self.name, player),
            latest_moves=state.latest,
            record=Record(state.game, state.actions, tuple(self._actions(state, seat).values()), player),
        )

    def score(self, state: State) -> Score:
        position, sides = _position(state), range(2 if state.teams else len(state.seats))
        if not position.is_terminal():
            return Score.by_points([0 for _ in sides])
        returns = [position.returns()[state.seats.index(seat)] for seat in sides]
        places = tuple(1 + sum(other > own for other in returns) for own in returns)
        points = (round(own * _SCALES.get(self.name, 1)) for own in returns)
        # Where there are no stakes a loss takes nothing away, or a match to three wins might never end.
        plain = position.get_game().max_utility() == 1 and self.name not in _SCALES
        least = 0 if plain or not supported.hides(self.name) else -_MOST_POINTS
        return Score(tuple(max(least, min(_MOST_POINTS, own)) for own in points), places)

    def autoplay(self, view: View, moves: Sequence[str]) -> str:
        return next(filter(_PASSIVE.fullmatch, moves), moves[0])

    def _actions(self, state: State, seat: Seat | None) -> Mapping[str, int]:
        return _labelled(state.game, state.actions) if seat in self.prompts(state) else {}


class HiddenGame(OpenGame):
    """Each seat gets OpenSpiel's observation for its player, and a spectator gets none."""

    bots = MappingProxyType({"standard": sampling_bot.bot})

    def view(self, state: State, seat: Seat | None) -> View:
        if seat is None:
            return View(observation=NOT_FOR_SPECTATORS, record=Record(state.game, (), (), None))
        position, player = _position(state), state.seats.index(seat)
        observation, memory = views.observed(position, player)
        legal = tuple(self._actions(state, seat).values())
        record = Record(state.game, positions.own_actions(position, player), legal, player)
        return View(
            observation=observation, memory=memory, you_are=views.part(self.name, player), record=record
        )

    def play(self, state: State, seat: Seat, move: str, rng: Rng) -> State:
        if move == _AT_RANDOM and (moves := self.moves(state, seat)):
            move = rng.choice(moves)
        return super().play(state, seat, move, rng)

    def autoplay(self, view: View, moves: Sequence[str]) -> str:
        move = super().autoplay(view, moves)
        return _AT_RANDOM if _MOVED_IN_SECRET.fullmatch(self.name) and not _PASSIVE.fullmatch(move) else move

    def reshuffle(self, state: State, seat: Seat | None, rng: Rng) -> State:
        """Another past that the seat cannot tell from this one, if a few tries find one."""
        position = _position(state)
        player = None if seat is None else state.seats.index(seat)
        unseen = [at for at, step in enumerate(position.full_history()) if step.player != player]
        for _ in range(2 + _RESHUFFLE_ACTIONS // len(state.actions) if unseen else 0):
            other = _altered(state, rng.choice(unseen), rng)
            if other is not None and secrets.alike(state.game, position, other, player):
                return replace(state, actions=positions.kept(state.game, other))
        return state


def _position(state: State) -> Position:
    return positions.at(state.game, state.actions)


@lru_cache(maxsize=256)
def _labelled(game: str, actions: tuple[int, ...]) -> Mapping[str, int]:
    return views.labelled(positions.at(game, actions))


def _altered(state: State, at: int, rng: Rng) -> Position | None:
    """With another action in that place. If it is a card that is dealt later, the two change places."""
    position, later = positions.replayed(state.game, state.actions[:at]), list(state.actions[at + 1 :])
    action = rng.choice(position.legal_actions())
    if position.is_chance_node() and action in later and rng.below(4):
        later[later.index(action)] = state.actions[at]
    position.apply_action(action)
    for action in later:
        if action not in position.legal_actions():
            return None
        position.apply_action(action)
    return position
