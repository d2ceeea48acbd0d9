"""What a placement closes.

A tile can close a region only from the last empty cell that the region faces. So the board is read once,
into those cells, and each tile that is tried in one of them then costs a few steps.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ladderhall.games.tiles.board import Board, Cell, neighbours
from ladderhall.games.tiles.shapes import Edges, Tile


class Region(Struct, frozen=True):
    cells: list[Cell]
    faces: dict[Cell, Edges]
    """The empty cells that its open edges face, each with its own edges that they touch."""


class Gap(Struct, frozen=True):
    """An empty cell that is the last way out of some region."""

    cell: Cell
    connects: Edges
    """A white edge here connects to an open edge, as a legal placement must."""
    enclosed: list[tuple[Edges, list[Cell]]]
    """The regions that face no other cell, each with the edges of this one that it touches."""
    leaks: Edges
    """A white edge here keeps the new tile's region open: it faces an empty cell or joins a way out."""
    smallest: int
    """The fewest tiles with which a region scores."""

    def closed_by(self, tile: Tile) -> list[Cell]:
        """The cells that score if the tile goes here."""
        joined: list[Cell] = []
        blocked: list[Cell] = []
        for edges, cells in self.enclosed:
            if edges & tile:
                joined += cells
            elif len(cells) >= self.smallest:
                blocked += cells
        scores = len(joined) + 1 >= self.smallest and not tile & self.leaks
        return [*blocked, *joined, self.cell] if scores else blocked


def gaps(board: Board, smallest: int, known: Iterable[Region] | None = None) -> dict[Cell, Gap]:
    """The only cells in which a tile can score. `known` are the board's regions, if the caller has them."""
    enclosed: dict[Cell, list[tuple[Edges, list[Cell]]]] = {}
    ways_out: dict[Cell, Edges] = {}
    for region in regions_of(board) if known is None else known:
        for cell, edges in region.faces.items():
            if len(region.faces) == 1:
                enclosed.setdefault(cell, []).append((edges, region.cells))
            else:
                ways_out[cell] = ways_out.get(cell, 0) | edges
    return {
        cell: _gap(board, cell, regions, ways_out.get(cell, 0), smallest)
        for cell, regions in enclosed.items()
    }


def closed_by(board: Board, cell: Cell, tile: Tile, smallest: int) -> list[Cell]:
    """For a single placement, which needs only the regions that face its cell."""
    beside = [beyond for _, beyond, touching in neighbours(len(board))[cell] if board[beyond] & touching]
    gap = gaps(board, smallest, regions_of(board, beside)).get(cell)
    return [] if gap is None else gap.closed_by(tile)


def _gap(
    board: Board, cell: Cell, enclosed: list[tuple[Edges, list[Cell]]], ways_out: Edges, smallest: int
) -> Gap:
    connects, leaks = 0, ways_out
    for edge, beyond, touching in neighbours(len(board))[cell]:
        if not board[beyond]:
            leaks |= edge
        elif board[beyond] & touching:
            connects |= edge
    return Gap(cell, connects, enclosed, leaks, smallest)


def regions_of(board: Board, holding: Iterable[Cell] | None = None) -> Iterator[Region]:
    seen: set[Cell] = set()
    around = neighbours(len(board))
    for first in range(len(board)) if holding is None else holding:
        if not board[first] or first in seen:
            continue
        seen.add(first)
        region = Region([first], {})
        # The list grows as it is walked.
        for cell in region.cells:
            for edge, beyond, touching in around[cell]:
                if not board[cell] & edge:
                    continue
                if not board[beyond]:
                    region.faces[beyond] = region.faces.get(beyond, 0) | touching
                elif board[beyond] & touching and beyond not in seen:
                    seen.add(beyond)
                    region.cells.append(beyond)
        yield region
