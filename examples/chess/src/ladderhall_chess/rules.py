"""Chess, judged by python-chess. A move is in UCI notation, such as "e2e4", or "e7e8q" for a promotion."""

from typing import Literal, TypeAlias

import chess
from msgspec import Struct

from ladderhall.game import Game, IllegalMove, Prompt, Rng, Score, Seat, Setup, Sides

Ending: TypeAlias = Literal["checkmate", "stalemate", "material", "repetition", "fifty_moves"]


class State(Struct, frozen=True):
    white: Seat
    fen: str
    seen: dict[str, int]  # how often each position has arisen since the last capture or pawn's move
    played: tuple[str, ...] = ()  # as players write them, such as "Nf3"
    last: str | None = None
    ending: Ending | None = None

    @property
    def turn(self) -> Seat:
        return self.white if self.fen.split()[1] == "w" else 1 - self.white


class View(Struct, frozen=True):
    white: Seat
    fen: str
    played: tuple[str, ...]
    last: str | None
    check: str | None  # the square of a king that is in check
    ending: Ending | None
    repeated: list[str]  # the positions that would draw if they arose again


def set_up(fen: str = chess.STARTING_FEN, white: Seat = 0) -> State:
    return State(white, fen, {chess.Board(fen).epd(): 1})


def _ending(board: chess.Board, times_seen: int) -> Ending | None:
    """Nobody has to claim a draw. A mate comes first, even on the fiftieth move."""
    if not any(board.legal_moves):
        return "checkmate" if board.is_check() else "stalemate"
    if board.is_insufficient_material():
        return "material"
    if times_seen >= 3:
        return "repetition"
    return "fifty_moves" if board.halfmove_clock >= 100 else None


class Rules(Game[State, str, View]):
    state_type = State
    move_type = str

    def check_sides(self, sides: Sides) -> None:
        if sides != ((0,), (1,)):
            raise ValueError("chess is for two players")

    def start(self, setup: Setup[State], rng: Rng) -> State:
        # Colours go by seat, because Ladderhall draws the seats, and swaps them for a rematch.
        return set_up(white=(setup.round - 1) % 2)

    def prompts(self, state: State) -> dict[Seat, Prompt]:
        return {} if state.ending else {state.turn: Prompt()}

    def moves(self, state: State, seat: Seat) -> list[str]:
        return [move.uci() for move in chess.Board(state.fen).legal_moves]

    def play(self, state: State, seat: Seat, move: str, rng: Rng) -> State:
        if seat not in self.prompts(state):
            raise IllegalMove("It is not your turn.")
        board = chess.Board(state.fen)
        # Looked up and not parsed, since python-chess would also read "0000" as a pass.
        if (chosen := next((legal for legal in board.legal_moves if legal.uci() == move), None)) is None:
            raise IllegalMove("That move is not legal.")
        written = board.san_and_push(chosen)
        position, seen = board.epd(), state.seen if board.halfmove_clock else {}
        seen = seen | {position: seen.get(position, 0) + 1}
        return State(
            state.white, board.fen(), seen, (*state.played, written), move, _ending(board, seen[position])
        )

    def view(self, state: State, seat: Seat | None) -> View:
        board = chess.Board(state.fen)
        king = board.king(board.turn)
        check = chess.square_name(king) if king is not None and board.is_check() else None
        repeated = [position for position, times in state.seen.items() if times == 2]
        return View(state.white, state.fen, state.played, state.last, check, state.ending, repeated)

    def score(self, state: State) -> Score:
        return Score.by_points(int(state.ending == "checkmate" and seat != state.turn) for seat in (0, 1))

    def timeout_is_draw(self, state: State, seat: Seat) -> bool:
        opponent = chess.BLACK if seat == state.white else chess.WHITE
        return chess.Board(state.fen).has_insufficient_material(opponent)
