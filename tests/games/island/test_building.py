import pytest
from msgspec.structs import replace

from ladderhall.games.island.board import road_length
from ladderhall.games.island.cards import NOTHING, minus
from ladderhall.games.island.log import AwardLost, AwardWon
from ladderhall.games.island.moves import BuildCity, BuildRoad, BuildSettlement, BuyCard, PlayRoadBuilding
from ladderhall.games.island.options import Costs
from tests.games.island.positions import ISLAND, RICH, after, edge, hands, listed, pieces, position, refused

HOME = pieces((12, 17, 23), settlements=(12,))
RING = (18, 24, 30, 35, 29, 23, 18)
NORTH = (3, 0, 4, 1, 5, 2, 6, 10, 15)
SOUTH = (47, 51, 48, 52, 49, 53, 50, 46, 42)


@pytest.mark.parametrize(
    ("move", "price", "lack", "points"),
    [
        (BuildRoad(edge(23, 29)), (1, 1, 0, 0, 0), "1 wood and 1 brick", 1),
        (BuildSettlement(23), (1, 1, 1, 1, 0), "1 wood, 1 brick, 1 wool and 1 grain", 2),
        (BuildCity(12), (0, 0, 0, 2, 3), "2 grain and 3 ore", 2),
        (BuyCard(), (0, 0, 1, 1, 1), "1 wool, 1 grain and 1 ore", 1),
    ],
)
def test_the_price_goes_back_to_the_bank(move, price, lack, points):
    refused(position(HOME), move, f"You are short of {lack}.")
    state = position(HOME, hands=[price])
    assert move in ISLAND.moves(state, 0)
    view = ISLAND.view(after(state, move), 0)
    assert (view.hand, after(state, move).bank, view.players[0].points) == (NOTHING, (19,) * 5, points)


def test_costs_can_be_changed():
    state = position(HOME, hands=[RICH], costs=Costs(city=(1, 0, 0, 0, 4)))
    assert minus(RICH, hands(after(state, BuildCity(12)))[0]) == (1, 0, 0, 0, 4)


def test_a_road_takes_a_free_edge_at_your_building_or_road():
    state = position(HOME, pieces((17, 22)), hands=[RICH])
    sites = [(12, 7), (12, 8), (23, 18), (23, 29)]
    assert set(listed(state, BuildRoad)) == {BuildRoad(edge(*site)) for site in sites}
    refused(state, BuildRoad(edge(17, 22)), "a road there already")
    refused(state, BuildRoad(edge(22, 28)), "must join")


@pytest.mark.parametrize("kind", ["settlements", "cities"])
def test_a_road_cannot_pass_an_opponents_building(kind):
    refused(position(HOME, pieces(**{kind: (23,)}), hands=[RICH]), BuildRoad(edge(23, 29)), "cannot pass")


def test_a_settlement_takes_a_spaced_corner_on_your_road():
    state = position(HOME, pieces((30, 24)), hands=[RICH])
    assert listed(state, BuildSettlement) == [BuildSettlement(23)]
    refused(state, BuildSettlement(17), "two edges from")
    refused(state, BuildSettlement(30), "on one of your roads")
    refused(position(HOME, pieces(cities=(29,)), hands=[RICH]), BuildSettlement(23), "two edges from")


def test_a_city_replaces_your_settlement_and_returns_it_to_stock():
    state = position(HOME, pieces(settlements=(30,)), hands=[(0, 0, 0, 4, 6)])
    refused(state, BuildCity(30), "one of your settlements")
    state = after(state, BuildCity(12))
    refused(state, BuildCity(12), "one of your settlements")
    own = ISLAND.view(state, 0).players[0]
    assert (own.settlements_left, own.cities_left) == (5, 3)


def test_pieces_run_out():
    full = pieces((12, 17, 23), NORTH, SOUTH[:6], settlements=(12, 0, 1, 2, 10), cities=(47, 48, 49, 50))
    state = position(full, hands=[RICH], target=30)
    refused(state, BuildRoad(edge(23, 29)), "no roads left")
    refused(state, BuildSettlement(23), "no settlements left")
    refused(state, BuildCity(12), "no cities left")


@pytest.mark.parametrize(
    ("paths", "cuts", "length"),
    [
        ([NORTH[:4], SOUTH[:3]], (), 3),
        ([NORTH[:5], (4, 8, 13, 18)], (), 5),
        ([RING], (), 6),
        ([RING, (18, 13, 9)], (), 8),
        ([RING, (18, 13), (35, 40)], (), 7),
        ([RING, (24, 19, 25, 31, 36, 30)], (), 11),
        ([RING], (18,), 6),
        ([RING], (18, 35), 3),
        ([NORTH], (1,), 5),
        ([NORTH], (3, 15), 8),
    ],
    ids=[
        "apart",
        "fork",
        "loop",
        "tail",
        "two tails",
        "two loops",
        "cut loop",
        "halved loop",
        "cut",
        "capped",
    ],
)
def test_road_length(paths, cuts, length):
    assert road_length(position(pieces(*paths), pieces(settlements=cuts)).board, 0) == length


def test_your_own_building_does_not_cut_your_road():
    assert road_length(position(pieces(NORTH, settlements=(5,))).board, 0) == 8


def test_the_fifth_road_earns_the_award():
    state = after(position(pieces(NORTH[:4]), hands=[RICH]), BuildRoad(edge(1, 5)))
    assert state.longest_road is None
    state = after(state, BuildRoad(edge(5, 2)))
    assert (state.longest_road, ISLAND.score(state).points) == (0, (2, 0, 0))


def test_free_roads_earn_the_award():
    state = position(pieces(NORTH[:4]), cards=("road_building",))
    assert after(state, PlayRoadBuilding(), BuildRoad(edge(1, 5)), BuildRoad(edge(5, 2))).longest_road == 0


def test_the_road_award_moves_only_to_a_strictly_longer_road():
    state = replace(position(pieces(NORTH[:5]), pieces(SOUTH[:6]), hands=[RICH]), longest_road=1)
    state = after(state, BuildRoad(edge(5, 2)))
    assert state.longest_road == 1
    state = after(state, BuildRoad(edge(2, 6)))
    assert state.log[-2:] == (AwardLost(1, "longest_road"), AwardWon(0, "longest_road"))
    assert ISLAND.score(state).points == (2, 0, 0)


@pytest.mark.parametrize(
    ("cut", "rivals", "holder"),
    [(4, (6, 0), 1), (4, (7, 0), 2), (5, (6, 6), None), (5, (4, 0), None), (4, (6, 6), 1)],
    ids=["still level", "sole leader", "two leaders", "none long enough", "level with two"],
)
def test_the_road_award_after_a_cut(cut, rivals, holder):
    spur = (cut, cut + 4)
    middle = (21, 16, 22, 17, 23, 18, 24)
    built = pieces(spur), pieces(NORTH), pieces(SOUTH[: rivals[0] + 1]), pieces(middle[: rivals[1] + 1])
    state = replace(position(*built, hands=[RICH], players=4), longest_road=1)
    assert after(state, BuildSettlement(cut)).longest_road == holder
