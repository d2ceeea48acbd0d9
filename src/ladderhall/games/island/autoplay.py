"""Stands in for an absent player. It does what the rules demand and spends nothing."""

from collections.abc import Sequence

from ladderhall.games.island.board import odds, share
from ladderhall.games.island.geometry import CORNER_HEXES
from ladderhall.games.island.moves import BuildSettlement, DiscardBlind, Move, MoveRobber
from ladderhall.games.island.view import View


def autoplay(view: View, moves: Sequence[Move]) -> Move:
    """The rules list the passive move first. Only where that could harm the player does this choose."""
    if view.phase == "discard":
        return DiscardBlind()
    board = view.board

    def worth(move: Move) -> int:
        if isinstance(move, MoveRobber) and view.seat is not None:
            return -share(board.pieces[view.seat], move.hex, view.options)
        if isinstance(move, BuildSettlement) and view.phase == "opening_settlement":
            return sum(odds(board, at) for at in CORNER_HEXES[move.corner])
        return 0

    return max(moves, key=worth)
