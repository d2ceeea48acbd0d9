"""How a bot chooses its move. Each level looks further than the one below.

`bench/tiles_bots.py` judges a change.
"""

from collections.abc import Mapping, Sequence
from math import comb, exp, sqrt
from operator import mul

from msgspec.structs import astuple

from ladderhall.game import Rng
from ladderhall.games.tiles.board import Board, Cell, laid
from ladderhall.games.tiles.forecast import POINTS, Feature, features
from ladderhall.games.tiles.model import Move, View
from ladderhall.games.tiles.regions import Gap, gaps, regions_of
from ladderhall.games.tiles.shapes import SHAPE, SHAPES

_END = SHAPES[0]


def easy(view: View, moves: Sequence[Move], rng: Rng) -> Move:
    return rng.choice(moves)


def medium(view: View, moves: Sequence[Move], rng: Rng) -> Move:
    """Take the most points now."""
    scoring = gaps(view.board, view.smallest_region)
    return _best(moves, [_points(scoring, view.board, move) for move in moves], rng)


def hard(view: View, moves: Sequence[Move], rng: Rng) -> Move:
    """Take the most points now, less those that the rivals can expect next."""
    players, unseen, left = len(view.scores), astuple(view.unseen), view.turns - len(view.placements) - 1
    if left == 0:
        return medium(view, moves, rng)
    scoring, worth = gaps(view.board, view.smallest_region), _worth(view, left + 1)

    def value(move: Move) -> float:
        board = laid(view.board, move.cell_on(view.board), move.tile)
        regions = list(regions_of(board))
        reply = expected_best(gaps(board, view.smallest_region, regions), unseen, len(view.hand))
        found: dict[Feature, float] = {"last_reply" if left < players else "reply": reply}
        if 2 < players <= left:
            found |= features(regions)
            found["end_kept"] = view.hand.count(_END) > (SHAPE[move.tile] == _END)
        return _points(scoring, view.board, move) + sum(worth[name] * count for name, count in found.items())

    return _best(moves, [value(move) for move in moves], rng)


def _worth(view: View, turns_left: int) -> dict[Feature, float]:
    """Each feature in points of lead. Points for a rival cost less the less likely they are to win."""
    players = len(view.scores)
    if players == 2:
        return {"reply": -1, "last_reply": -1}
    rivals = [((view.seat or 0) + later) % players for later in range(1, players)]
    standing = [view.totals[rival] + view.scores[rival] for rival in rivals]
    # A lead is safer as the turns run out.
    chances = [exp((points - max(standing)) / sqrt(turns_left)) for points in standing]
    return {
        name: own - sum(map(mul, chances, theirs)) / sum(chances)
        for name, (own, *theirs) in POINTS[players].items()
    }


def expected_best(scoring: Mapping[Cell, Gap], unseen: Sequence[int], hand_size: int) -> float:
    """The most that a hand can score in these gaps, averaged over all hands of the unseen tiles."""
    best = dict.fromkeys(SHAPES, 0)
    for gap in scoring.values():
        for tile, shape in SHAPE.items():
            if tile & gap.connects and (points := len(gap.closed_by(tile))) > best[shape]:
                best[shape] = points
    # From the worst shape up: a hand scores a shape's points if it holds that shape and no better one.
    total = tiles = 0
    for points, count in sorted(zip(best.values(), unseen, strict=True)):
        total += points * (comb(tiles + count, hand_size) - comb(tiles, hand_size))
        tiles += count
    return total / comb(tiles, hand_size)


def _points(scoring: Mapping[Cell, Gap], board: Board, move: Move) -> int:
    gap = scoring.get(move.cell_on(board))
    return 0 if gap is None else len(gap.closed_by(move.tile))


def _best(moves: Sequence[Move], values: Sequence[float], rng: Rng) -> Move:
    top = max(values)
    return rng.choice([move for move, value in zip(moves, values, strict=True) if value == top])
