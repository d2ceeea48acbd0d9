"""The bot for games that hide nothing. It makes the position again from its view, and looks ahead."""

from collections.abc import Mapping, Sequence
from math import inf

import pyspiel

from ladderhall.game import Rng
from ladderhall.games.openspiel import positions
from ladderhall.games.openspiel.model import View
from ladderhall.games.openspiel.positions import Position

_MOST_PLAYOUTS = 1000
_MOST_PLIES = 50_000
# How many times dearer than usual a ply is. Work is counted and not timed, so that a seed repeats a round.
_DEAR = {
    "hive": 100,
    "mnk": 25,
    "backgammon": 8,
    "yacht": 6,
    "othello": 5,
    "lines_of_action": 5,
    "checkers": 2,
}
_MOST_MEGABYTES = 50
_WON = 1000

_CHESS = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
# Random playouts of these are slow and nearly always drawn, so their bot counts pieces.
_PIECES: Mapping[str, Mapping[str, int]] = {
    "chess": _CHESS,
    "crazyhouse": _CHESS,
    "shogi": {"p": 1, "l": 3, "n": 3, "s": 5, "g": 5, "b": 8, "r": 9},
    "xiangqi": {"s": 1, "a": 2, "e": 2, "h": 4, "c": 5, "r": 9},
}
_IN_CAPITALS = {"chess": 1, "crazyhouse": 1, "shogi": 0, "xiangqi": 0}


def bot(view: View, moves: Sequence[str], rng: Rng) -> str:
    legal = view.record.legal
    if len(legal) == 1:
        return moves[0]
    # A copy of its own, since the search runs while other threads do.
    position = positions.replayed(view.record.game, view.record.actions)
    pieces = _PIECES.get(positions.name_of(position))
    action = _winning(position)
    if action is None:
        action = _by_material(position, pieces, rng) if pieces else _by_playouts(position, rng)
    return moves[legal.index(action)]


def _winning(position: Position) -> int | None:
    player, best = position.current_player(), position.get_game().max_utility()
    for action in position.legal_actions():
        if (after := position.child(action)).is_terminal() and after.player_return(player) == best:
            return int(action)
    return None


def _by_playouts(position: Position, rng: Rng) -> int:
    plies = positions.played_out(position.clone(), rng).move_number() - position.move_number()
    work = max(1, plies) * _DEAR.get(positions.name_of(position), 1)
    search = pyspiel.MCTSBot(
        game=position.get_game(),
        evaluator=pyspiel.RandomRolloutEvaluator(1, rng.below(1 << 31)),
        uct_c=position.get_game().max_utility(),
        max_simulations=max(2, min(_MOST_PLAYOUTS, _MOST_PLIES // work)),
        max_memory_mb=_MOST_MEGABYTES,
        solve=True,
        seed=rng.below(1 << 31),
        verbose=False,
    )
    return int(search.step(position))


def _by_material(position: Position, pieces: Mapping[str, int], rng: Rng) -> int:
    """The move that leaves it the most after the best reply."""
    player = position.current_player()
    sign = 1 if player == _IN_CAPITALS[positions.name_of(position)] else -1

    def worth(after: Position) -> float:
        if after.is_terminal():
            return float(_WON * after.player_return(player))
        board = str(after).partition(" ")[0].partition("[")[0]
        return sign * sum(value * (board.count(p.upper()) - board.count(p)) for p, value in pieces.items())

    children = [(action, position.child(action)) for action in rng.shuffled(position.legal_actions())]
    best, chosen = -inf, children[0][0]
    for action, after in sorted(children, key=lambda child: -worth(child[1])):
        least = worth(after)
        for reply in after.legal_actions():
            if (least := min(least, worth(after.child(reply)))) <= best:
                break
        if least > best:
            best, chosen = least, action
    return int(chosen)
