"""The bot for games with hidden information. It has its seat's view and the rules, and nothing else.

In a short game it deals and plays at random until it meets pasts that fit its view, and tries each move in
those. In a long one it goes by habit: the actions that did best over random rounds of the game.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import sqrt
from statistics import fmean

from ladderhall.game import Rng
from ladderhall.games.openspiel import positions, views
from ladderhall.games.openspiel.model import View
from ladderhall.games.openspiel.positions import Position

_SHORT_GAME = 20
_GUESSES = 1000
_MOST_PASTS = 30
_PLAYOUTS = 300
_LEARNING_MOVES = 20_000
# In standard errors. A weaker habit is as likely to be chance.
_CLEAR, _STRONG = 2, 4


def bot(view: View, moves: Sequence[str], rng: Rng) -> str:
    game, legal, player = view.record.game, view.record.legal, view.record.player or 0
    if len(legal) == 1:
        return moves[0]
    short = positions.loaded(game).max_game_length() <= _SHORT_GAME
    merit: Mapping[int, float]
    if short and (pasts := list(islice(_pasts(view, player, rng), _MOST_PASTS))):
        tried = [pasts[at % len(pasts)] for at in range(max(3, _PLAYOUTS // len(legal)))]
        merit = {
            action: sum(positions.played_out(past.child(action), rng).player_return(player) for past in tried)
            for action in legal
        }
    else:
        # Among hundreds of actions a few look good by chance, so only a strong habit is repeated.
        merit = {a: z for a, z in _habits(game).items() if abs(z) >= _STRONG or a not in view.record.actions}
    # Other things being equal, it tries what it has not tried yet.
    played = Counter(view.record.actions)
    action = max(rng.shuffled(legal), key=lambda action: (merit.get(action, 0), -played[action]))
    return moves[legal.index(action)]


def _pasts(view: View, player: int, rng: Rng) -> Iterator[Position]:
    game = positions.loaded(view.record.game)
    for _ in range(_GUESSES):
        position, own = game.new_initial_state(), list(view.record.actions)
        while not positions.chance_played(position, rng).is_terminal():
            legal = position.legal_actions()
            if position.current_player() != player:
                position.apply_action(rng.choice(legal))
            elif own and own[0] in legal:
                position.apply_action(own.pop(0))
            else:
                fits = not own and tuple(legal) == view.record.legal
                if fits and views.observed(position, player) == (view.observation, view.memory):
                    yield position
                break


@lru_cache(maxsize=64)
def _habits(game: str) -> Mapping[int, float]:
    """For each action, how much better a round went when it was chosen than when it was passed over."""
    rng, choices = Rng(game), list[tuple[int, list[int], int, float]]()
    while len(choices) < _LEARNING_MOVES:
        position, made = positions.loaded(game).new_initial_state(), []
        while not positions.chance_played(position, rng).is_terminal():
            legal = position.legal_actions()
            made.append((position.current_player(), legal, action := rng.choice(legal)))
            position.apply_action(action)
        returns = position.returns()
        choices += [(player, legal, action, returns[player]) for player, legal, action in made]
    usual = {who: fmean(c[3] for c in choices if c[0] == who) for who in {c[0] for c in choices}}
    gain, spread = defaultdict[int, float](float), defaultdict[int, float](float)
    for player, legal, chosen, result in choices:
        surprise, odds = result - usual[player], 1 / len(legal)
        gain[chosen] += surprise
        share, variance = surprise * odds, surprise**2 * odds * (1 - odds)
        for action in legal:
            gain[action] -= share
            spread[action] += variance
    clarity = {action: gain[action] / sqrt(variance) for action, variance in spread.items() if variance}
    return {action: value for action, value in clarity.items() if abs(value) >= _CLEAR}
