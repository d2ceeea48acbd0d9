"""What a bot could save for, ranked by worth for the wait."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ladderhall.games.island.board import buildings, open_corners, paved, road_ends, road_length, road_sites
from ladderhall.games.island.bots.estimates import Estimates
from ladderhall.games.island.cards import NOTHING, Cards, as_cards, plus
from ladderhall.games.island.geometry import CORNER_EDGES, NEIGHBOURS, Corner, Edge
from ladderhall.games.island.moves import BuildCity, BuildRoad, BuildSettlement, BuyCard, Move

_FARTHEST = 3


@dataclass(frozen=True, slots=True)
class Plan:
    """`worth` is in points, `price` is for the whole plan, and `step` is its next move."""

    worth: float
    price: Cards
    step: Move


def ranked_plans(estimates: Estimates, competes: bool) -> list[Plan]:
    """The best first. A bot that `competes` also goes for the awards."""
    plans = [*_cities(estimates), *_settlements(estimates), *_card(estimates, competes)]
    if competes or not plans:
        plans += _longest_road(estimates)

    def promise(plan: Plan) -> float:
        # The wait from an empty hand stands for what else the cards could have bought.
        wait = estimates.wait(plan.price, estimates.view.hand) + estimates.wait(plan.price, NOTHING) / 2
        wins = plan.worth >= estimates.view.options.target - estimates.points
        return plan.worth * (2 if wins else 1) / (1 + wait)

    return sorted(plans, key=promise, reverse=True)


def _building_worth(estimates: Estimates, gain: float) -> float:
    """Income matters less as the end draws near."""
    to_go = estimates.view.options.target - max(estimates.points, *(p.points for p in estimates.view.players))
    return 1 + gain * min(to_go - 1, 8) / 50


def _cities(estimates: Estimates) -> Iterator[Plan]:
    view = estimates.view
    if estimates.own.settlements and view.players[estimates.seat].cities_left:
        corner = max(estimates.own.settlements, key=estimates.city_gain)
        worth = _building_worth(estimates, estimates.city_gain(corner))
        yield Plan(worth, view.options.costs.city, BuildCity(corner))


def _settlements(estimates: Estimates) -> Iterator[Plan]:
    """The best site at each distance from the seat's roads."""
    view, facts = estimates.view, estimates.view.players[estimates.seat]
    if not facts.settlements_left:
        return
    sites, taken, walls = open_corners(view.board), paved(view.board), buildings(view.board, estimates.seat)
    first_roads: dict[Corner, Edge | None] = dict.fromkeys(sorted(road_ends(view.board, estimates.seat)))
    ring, price = list(first_roads), view.options.costs.settlement
    for _ in range(min(_FARTHEST, facts.roads_left) + 1):
        if reached := [corner for corner in ring if corner in sites]:
            site = max(reached, key=estimates.settlement_gain)
            road = first_roads[site]
            step = BuildSettlement(site) if road is None else BuildRoad(road)
            yield Plan(_building_worth(estimates, estimates.settlement_gain(site)), price, step)
        inner, ring, price = ring, [], plus(price, view.options.costs.road)
        for corner in inner:
            for edge, far in zip(CORNER_EDGES[corner], NEIGHBOURS[corner], strict=True):
                if edge not in taken and far not in walls and far not in first_roads:
                    first_roads[far] = edge if first_roads[corner] is None else first_roads[corner]
                    ring.append(far)


def _card(estimates: Estimates, competes: bool) -> Iterator[Plan]:
    view = estimates.view
    if not view.cards_left:
        return
    worth = 0.55
    if competes and view.largest_army != estimates.seat:
        army = view.players[estimates.seat].knights + sum(held.card == "knight" for held in view.cards)
        needed = max(view.options.largest_army, *(player.knights + 1 for player in view.players)) - army
        if needed > 0:
            worth += 0.2 * view.options.award_points / needed
    yield Plan(worth, view.options.costs.card, BuyCard())


def _longest_road(estimates: Estimates) -> Iterator[Plan]:
    view, seat = estimates.view, estimates.seat
    facts, holds = view.players[seat], view.longest_road == seat
    rival = max(player.road_length for other, player in enumerate(view.players) if other != seat)
    # The holder keeps a road in hand over the nearest rival.
    needed = (rival + 1 if holds else max(rival + 1, view.options.longest_road)) - facts.road_length
    if not 0 < needed <= min(_FARTHEST, facts.roads_left):
        return
    for edge in sorted(road_sites(view.board, seat)):
        pieces = list(view.board.pieces)
        pieces[seat] = replace(estimates.own, roads=(*estimates.own.roads, edge))
        if road_length(replace(view.board, pieces=tuple(pieces)), seat) > facts.road_length:
            # Early on the award earns nothing and may well be lost again.
            worth = view.options.award_points * min(1, (estimates.points + 2) / view.options.target) ** 2
            price = as_cards([count * needed for count in view.options.costs.road])
            yield Plan(worth / 2 if holds else worth, price, BuildRoad(edge))
            return
