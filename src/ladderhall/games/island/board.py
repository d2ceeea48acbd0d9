"""Lays out a board and answers questions about it. All of it is public, so the bots ask too."""

from ladderhall.game import Rng, Seat
from ladderhall.games.island.cards import RESOURCES, Cards, Resource, as_cards
from ladderhall.games.island.geometry import (
    COAST,
    CORNER_EDGES,
    CORNERS,
    EDGE_CORNERS,
    HEX_CORNERS,
    HEXES,
    NEIGHBOURS,
    Corner,
    Edge,
    Hex,
    spiral,
)
from ladderhall.games.island.options import Layout, Options
from ladderhall.games.island.view import Board, Pieces, Port


def laid_out(layout: Layout, players: int, rng: Rng) -> Board:
    terrain = tuple(rng.shuffled(_dealt(layout.hexes, len(HEXES))))
    desert = terrain.index(None)
    numbers = dict(zip((at for at in spiral(rng.below(6)) if at != desert), layout.numbers, strict=True))
    edges = [COAST[at] for at in layout.port_edges]
    ports = tuple(map(Port, edges, rng.shuffled(_dealt(layout.resource_ports, len(edges)))))
    return Board(terrain, tuple(numbers.get(at, 0) for at in HEXES), ports, desert, (Pieces(),) * players)


def _dealt(counts: Cards, size: int) -> list[Resource | None]:
    """So many of each resource, and None for the rest."""
    return [*(kind for kind in RESOURCES for _ in range(counts[kind])), *[None] * (size - sum(counts))]


def odds(board: Board, at: Hex) -> int:
    """In how many of 36 rolls the hex's number comes up."""
    number = board.numbers[at]
    return number and 6 - abs(7 - number)


def share(pieces: Pieces, at: Hex, options: Options) -> int:
    """How many cards the hex pays the owner of these pieces."""
    ring = HEX_CORNERS[at]
    return sum(map(ring.__contains__, paid_corners(pieces, options)))


def paid_corners(pieces: Pieces, options: Options) -> tuple[Corner, ...]:
    """Each building's corner, once for each card that a hex pays it."""
    return pieces.settlements * options.settlement_yield + pieces.cities * options.city_yield


def buildings(board: Board, but: Seat | None = None) -> set[Corner]:
    return {
        corner
        for seat, pieces in enumerate(board.pieces)
        if seat != but
        for corner in pieces.settlements + pieces.cities
    }


def paved(board: Board) -> set[Edge]:
    return {edge for pieces in board.pieces for edge in pieces.roads}


def open_corners(board: Board) -> set[Corner]:
    """Those with no building on them or one edge away."""
    built = buildings(board)
    return set(CORNERS).difference(built, *(NEIGHBOURS[corner] for corner in built))


def road_ends(board: Board, seat: Seat) -> set[Corner]:
    """The corners from which the seat may build on. Every building of its own is on one of its roads."""
    touched = {corner for edge in board.pieces[seat].roads for corner in EDGE_CORNERS[edge]}
    return touched - buildings(board, but=seat)


def road_sites(board: Board, seat: Seat) -> set[Edge]:
    return {edge for corner in road_ends(board, seat) for edge in CORNER_EDGES[corner]} - paved(board)


def settlement_sites(board: Board, seat: Seat) -> set[Corner]:
    return road_ends(board, seat) & open_corners(board)


def road_length(board: Board, seat: Seat) -> int:
    """The longest trail that uses no edge twice. It may end at an opponent's building but not pass it."""
    cuts = buildings(board, but=seat)
    ways: dict[Corner, list[tuple[int, Corner]]] = {}
    for edge in board.pieces[seat].roads:
        a, b = EDGE_CORNERS[edge]
        ways.setdefault(a, []).append((1 << edge, b))
        ways.setdefault(b, []).append((1 << edge, a))

    def onward(corner: Corner, used: int) -> int:
        longest = 0
        for bit, far in ways[corner]:
            if not used & bit:
                longest = max(longest, 1 if far in cuts else 1 + onward(far, used | bit))
        return longest

    return max((onward(corner, 0) for corner in ways), default=0)


def trade_rates(board: Board, seat: Seat | None, options: Options) -> Cards:
    own = set() if seat is None else {*board.pieces[seat].settlements, *board.pieces[seat].cities}
    ports = {port.resource for port in board.ports if not own.isdisjoint(EDGE_CORNERS[port.edge])}
    plain = min(options.bank_rate, options.port_rate) if None in ports else options.bank_rate
    special = min(plain, options.resource_port_rate)
    return as_cards([special if kind in ports else plain for kind in RESOURCES])
