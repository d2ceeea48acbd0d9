"""Roads, settlements and cities: in the opening, paid for, and free."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ladderhall.game import IllegalMove
from ladderhall.games.island.board import (
    buildings,
    open_corners,
    paved,
    road_ends,
    road_length,
    road_sites,
    settlement_sites,
)
from ladderhall.games.island.cards import RESOURCES, as_cards, covers
from ladderhall.games.island.geometry import CORNER_EDGES, CORNER_HEXES, Corner, Edge
from ladderhall.games.island.log import Built
from ladderhall.games.island.moves import BuildCity, BuildRoad, BuildSettlement, Move
from ladderhall.games.island.scoring import awarded
from ladderhall.games.island.state import State, Turn
from ladderhall.games.island.view import Pieces


def opening_edges(state: State) -> tuple[Edge, ...]:
    """All are free: an earlier road here would have come from a settlement one edge away."""
    return CORNER_EDGES[_own(state).settlements[-1]]


def open_with_settlement(state: State, corner: Corner) -> State:
    state = _with_settlement(state, corner)
    if len(_own(state).settlements) == 2:
        around = [state.board.terrain[at] for at in CORNER_HEXES[corner]]
        state = state.collecting(state.turn.seat, as_cards([around.count(kind) for kind in RESOURCES]))
    return replace(state, phase="opening_road")


def open_with_road(state: State, edge: Edge) -> State:
    if edge not in opening_edges(state):
        raise IllegalMove("This road must touch the settlement that you have just placed.")
    state = _with_road(state, edge)
    if waiting := (state.order + state.order[::-1])[len(paved(state.board)) :]:
        return replace(state, phase="opening_settlement", turn=Turn(waiting[0]))
    return replace(state, phase="roll", turn=Turn(state.order[0], 1))


def road_moves(state: State) -> list[Move]:
    if len(_own(state).roads) >= state.options.roads:
        return []
    return [BuildRoad(edge) for edge in sorted(road_sites(state.board, state.turn.seat))]


def affordable(state: State) -> Iterator[Move]:
    own, hand, options = _own(state), state.active.hand, state.options
    if covers(hand, options.costs.road):
        yield from road_moves(state)
    if covers(hand, options.costs.settlement) and len(own.settlements) < options.settlements:
        yield from map(BuildSettlement, sorted(settlement_sites(state.board, state.turn.seat)))
    if covers(hand, options.costs.city) and len(own.cities) < options.cities:
        yield from map(BuildCity, own.settlements)


def with_free_roads(state: State, count: int) -> State:
    """Roads that cannot be laid are lost at once, so that nobody is asked for the impossible."""
    if count and road_moves(state):
        return replace(state.with_turn(free_roads=count), phase="main")
    return state.with_turn(free_roads=0).resumed()


def build_road(state: State, edge: Edge) -> State:
    if len(_own(state).roads) >= state.options.roads:
        raise IllegalMove("You have no roads left.")
    if edge in paved(state.board):
        raise IllegalMove("There is a road there already.")
    if edge not in road_sites(state.board, state.turn.seat):
        raise IllegalMove("A road must join your building or road, and cannot pass an opponent's building.")
    if state.turn.free_roads:
        return with_free_roads(_with_road(state, edge), state.turn.free_roads - 1)
    return _with_road(state.paying(state.turn.seat, state.options.costs.road), edge)


def build_settlement(state: State, corner: Corner) -> State:
    seat = state.turn.seat
    if len(_own(state).settlements) >= state.options.settlements:
        raise IllegalMove("You have no settlements left. Building a city gives you one back.")
    state = _with_settlement(state, corner)
    if corner not in road_ends(state.board, seat):
        raise IllegalMove("A settlement must be on one of your roads.")
    return state.paying(seat, state.options.costs.settlement)


def build_city(state: State, corner: Corner) -> State:
    own, seat = _own(state), state.turn.seat
    if len(own.cities) >= state.options.cities:
        raise IllegalMove("You have no cities left.")
    if corner not in own.settlements:
        raise IllegalMove("A city must replace one of your settlements.")
    kept = tuple(other for other in own.settlements if other != corner)
    state = _with_own(state, settlements=kept, cities=(*own.cities, corner))
    return state.paying(seat, state.options.costs.city).noting(Built(seat, "city", corner))


def _own(state: State) -> Pieces:
    return state.board.pieces[state.turn.seat]


def _with_own(state: State, **changes: Any) -> State:
    pieces = list(state.board.pieces)
    pieces[state.turn.seat] = replace(_own(state), **changes)
    return replace(state, board=replace(state.board, pieces=tuple(pieces)))


def _with_road(state: State, edge: Edge) -> State:
    seat = state.turn.seat
    state = _with_own(state, roads=(*_own(state).roads, edge)).noting(Built(seat, "road", edge))
    return _measured(state, [seat])


def _with_settlement(state: State, corner: Corner) -> State:
    if corner in buildings(state.board):
        raise IllegalMove("There is a building there already.")
    if corner not in open_corners(state.board):
        raise IllegalMove("A settlement must be at least two edges from every other building.")
    state = _with_own(state, settlements=(*_own(state).settlements, corner))
    cut = [seat for seat in state.order if {*CORNER_EDGES[corner]} & {*state.board.pieces[seat].roads}]
    return _measured(state.noting(Built(state.turn.seat, "settlement", corner)), cut)


def _measured(state: State, seats: list[int]) -> State:
    for seat in seats:
        state = state.with_player(seat, road_length=road_length(state.board, seat))
    return awarded(state, "longest_road", [player.road_length for player in state.players])
