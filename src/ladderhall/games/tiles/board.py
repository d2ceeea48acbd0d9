"""The square board, and where a tile may go. Cells are numbered row by row, and an empty one holds 0."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import isqrt
from typing import TypeAlias

from ladderhall.games.tiles.shapes import ALL_EDGES, EAST, NORTH, SOUTH, WEST, Edges, Tile, turned

Cell: TypeAlias = int
Board: TypeAlias = Sequence[Tile]

_STEPS = {NORTH: (-1, 0), EAST: (0, 1), SOUTH: (1, 0), WEST: (0, -1)}


def size_of(board: Board) -> int:
    return isqrt(len(board))


@cache
def neighbours(cells: int) -> tuple[tuple[tuple[Edges, Cell, Edges], ...], ...]:
    """By cell: each edge that is not on the rim, the cell beyond it, and that cell's edge that touches it."""
    size = isqrt(cells)
    return tuple(
        tuple(
            (edge, (row + down) * size + column + right, turned(edge, 2))
            for edge, (down, right) in _STEPS.items()
            if 0 <= row + down < size and 0 <= column + right < size
        )
        for row in range(size)
        for column in range(size)
    )


def laid(board: Board, cell: Cell, tile: Tile) -> tuple[Tile, ...]:
    return (*board[:cell], tile, *board[cell + 1 :])


def facing_open_edges(board: Board, among: Iterable[Cell] | None = None) -> dict[Cell, Edges]:
    """The empty cells that an open edge faces, each with its own edges that touch one."""
    facing: dict[Cell, Edges] = {}
    around = neighbours(len(board))
    for cell in range(len(board)) if among is None else among:
        if not board[cell]:
            edges = 0
            for edge, beyond, touching in around[cell]:
                if board[beyond] & touching:
                    edges |= edge
            if edges:
                facing[cell] = edges
    return facing


def sites(board: Board) -> dict[Cell, Edges]:
    """The cells that may take a tile, each with the edges of which at least one must be white."""
    if facing := facing_open_edges(board):
        return facing
    around = neighbours(len(board))
    beside = {beyond for cell, tile in enumerate(board) if tile for _, beyond, _ in around[cell]}
    return {cell: ALL_EDGES for cell in sorted(beside) if not board[cell]}
