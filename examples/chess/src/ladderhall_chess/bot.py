"""Two modest bots. They count material, like the centre, and know no openings."""

from collections.abc import Sequence

import chess

from ladderhall.game import Rng

from .rules import View

_WORTH = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 320, chess.ROOK: 500, chess.QUEEN: 900}
_MATE = 100_000
_CAPTURES_FOLLOWED = 3
_WIDE_CENTRE = 0x00003C3C3C3C0000
_FAR_HALF = {chess.WHITE: 0xFFFFFFFF00000000, chess.BLACK: 0x00000000FFFFFFFF}


def easy(view: View, moves: Sequence[str], rng: Rng) -> str:
    """Takes what it can, and does not look at the reply."""
    board = chess.Board(view.fen)
    return max(moves, key=lambda move: _after(board, move, view, 0, -_MATE) + rng.below(60))


def hard(view: View, moves: Sequence[str], rng: Rng) -> str:
    """Looks at every reply, and at the captures that follow it."""
    board, best, chosen = chess.Board(view.fen), -2 * _MATE, moves[0]
    for move in rng.shuffled(moves):
        if (worth := _after(board, move, view, 1 + _CAPTURES_FOLLOWED, best)) > best:
            best, chosen = worth, move
    return chosen


def _after(board: chess.Board, move: str, view: View, depth: int, to_beat: int) -> int:
    board.push_uci(move)
    if board.is_stalemate() or (view.repeated and board.epd() in view.repeated):
        worth = 0
    else:
        worth = -_search(board, depth, -2 * _MATE, -to_beat)
    board.pop()
    return worth


def _search(board: chess.Board, depth: int, alpha: int, beta: int) -> int:
    """Negamax with alpha-beta pruning, for the side to move. A sooner mate is worth more."""
    if board.is_checkmate():
        return -_MATE - depth
    if depth == 0:
        return _judged(board)
    if depth > _CAPTURES_FOLLOWED or board.is_check():
        moves = list(board.legal_moves)
    elif (alpha := max(alpha, _judged(board))) >= beta:
        return alpha
    else:
        moves = list(board.generate_legal_captures())
    for move in sorted(moves, key=lambda move: -(board.piece_type_at(move.to_square) or 0)):
        board.push(move)
        alpha = max(alpha, -_search(board, depth - 1, -beta, -alpha))
        board.pop()
        if alpha >= beta:
            break
    return alpha


def _judged(board: chess.Board) -> int:
    return _strength(board, board.turn) - _strength(board, not board.turn)


def _strength(board: chess.Board, colour: chess.Color) -> int:
    own = board.occupied_co[colour]
    total = sum(worth * board.pieces_mask(kind, colour).bit_count() for kind, worth in _WORTH.items())
    light = own & (board.pawns | board.knights | board.bishops)
    total += 12 * ((light & _WIDE_CENTRE).bit_count() + (light & chess.BB_CENTER).bit_count())
    total += 15 * (own & board.pawns & _FAR_HALF[colour]).bit_count()
    king, other = board.king(colour), board.king(not colour)
    if king is not None and other is not None and not own & ~board.kings & ~board.pawns:
        # A king without pieces is mated at the edge, with the other king near.
        total += 6 * chess.square_manhattan_distance(king, other)
        total -= 6 * (abs(2 * chess.square_file(king) - 7) + abs(2 * chess.square_rank(king) - 7))
    return total
