from collections import Counter

import pytest
from msgspec.structs import replace

from ladderhall.games.island.cards import NOTHING, only
from ladderhall.games.island.dice import rolled
from ladderhall.games.island.moves import (
    BuildRoad,
    BuyCard,
    EndTurn,
    ForgoRoads,
    MoveRobber,
    PlayKnight,
    PlayMonopoly,
    PlayPlenty,
    PlayRoadBuilding,
)
from ladderhall.games.island.view import HeldCard
from tests.games.island.positions import (
    ISLAND,
    ORE,
    RICH,
    WOOD,
    after,
    edge,
    hands,
    listed,
    phases,
    pieces,
    position,
    refused,
)

HOME = pieces((12, 17), settlements=(12,))
ROADS = BuildRoad(edge(17, 23)), BuildRoad(edge(23, 29))


def next_round(state):
    for _ in state.order:
        state = rolled(after(state, EndTurn()), (1, 1))
    return state


def buying_knight(*cards):
    return after(replace(position(hands=[RICH], cards=cards), for_sale=(1, 0, 0, 0, 0)), BuyCard())


def test_the_deck_sells_out():
    state = after(position(hands=[(0, 0, 26, 26, 26)], bank=30), *[BuyCard()] * 25)
    deck = {"knight": 14, "point": 5, "road_building": 2, "plenty": 2, "monopoly": 2}
    assert Counter(state.active.cards) == deck
    refused(state, BuyCard(), "no development cards left")


def test_a_card_waits_until_a_later_turn():
    state = buying_knight()
    refused(state, PlayKnight(), "in which it was bought")
    assert phases(after(next_round(state), PlayKnight())) == {0: "robber"}


def test_an_older_card_of_the_same_kind_can_be_played():
    state = buying_knight("knight", "point")
    assert [(held.new, held.playable) for held in ISLAND.view(state, 0).cards] == [
        (False, True),
        (False, False),
        (True, False),
    ]
    state = after(state, PlayKnight(), MoveRobber(0))
    assert ISLAND.view(state, 0).cards == (HeldCard("point", False, False), HeldCard("knight", True, False))


def test_one_card_a_turn_whether_before_or_after_the_roll():
    state = rolled(after(position(cards=("monopoly", "knight"), rolled=False), PlayMonopoly(ORE)), (1, 1))
    refused(state, PlayKnight(), "no more development cards")
    assert listed(next_round(state), PlayKnight)


def test_a_card_must_be_held():
    refused(position(cards=("point",)), PlayKnight(), "do not hold")


@pytest.mark.parametrize(("has_rolled", "phase"), [(False, "roll"), (True, "main")])
def test_a_knight_robs_without_discards(has_rolled, phase):
    state = position(pieces(), HOME, hands=[NOTHING, only(ORE, 12)], cards=("knight",), rolled=has_rolled)
    state = after(state, PlayKnight(), MoveRobber(0, 1))
    assert (hands(state)[:2], phases(state)) == ([only(ORE), only(ORE, 11)], {0: phase})


@pytest.mark.parametrize(
    ("knights", "holder", "points"),
    [
        ((1, 0), None, (0, 0)),
        ((2, 0), None, (2, 0)),
        ((3, 0), 0, (2, 0)),
        ((2, 3), 1, (0, 2)),
        ((3, 3), 1, (2, 0)),
    ],
    ids=["second", "third", "fourth gives no more", "level", "strictly more"],
)
def test_the_army_award(knights, holder, points):
    state = replace(position(cards=("knight",), players=2), largest_army=holder)
    state = state.with_player(0, knights=knights[0]).with_player(1, knights=knights[1])
    assert ISLAND.score(after(state, PlayKnight())).points == points


@pytest.mark.parametrize(("has_rolled", "phase"), [(False, "roll"), (True, "main")])
def test_road_building_lays_two_free_roads_on_the_turns_clock(has_rolled, phase):
    state = after(
        position(HOME, hands=[RICH], cards=("road_building",), rolled=has_rolled), PlayRoadBuilding()
    )
    assert ISLAND.prompts(state) == ISLAND.prompts(position())
    refused(state, BuyCard(), "free roads first")
    state = after(state, *ROADS)
    assert (hands(state)[0], state.turn.free_roads, phases(state)) == (RICH, 0, {0: phase})


def test_road_building_gives_only_as_many_as_can_be_laid():
    state = after(position(HOME, cards=("road_building",), roads=2), PlayRoadBuilding(), ROADS[0])
    assert ISLAND.moves(state, 0) == [EndTurn()]
    walled = position(pieces((0, 3), settlements=(0,)), pieces((0, 4), (3, 7)), cards=("road_building",))
    assert ISLAND.moves(after(walled, PlayRoadBuilding()), 0) == [EndTurn()]


def test_forgone_roads_are_lost():
    state = after(position(HOME, cards=("road_building",)), PlayRoadBuilding(), ForgoRoads())
    refused(state, ROADS[0], "short of")


def test_plenty_takes_two_cards_that_the_bank_holds():
    state = position(hands=[NOTHING, only(ORE, 18)], cards=("plenty",))
    assert len(listed(state, PlayPlenty)) == 15
    state = after(state, PlayPlenty(only(ORE, 2)))
    assert (hands(state)[0], state.active.cards, len(listed(state, PlayPlenty))) == (NOTHING, ("plenty",), 14)
    assert hands(after(state, PlayPlenty(only(WOOD, 2))))[0] == only(WOOD, 2)
    for cards in (only(ORE, 2), only(WOOD), only(WOOD, 3)):
        refused(state, PlayPlenty(cards), "Choose 2")


def test_plenty_takes_the_banks_last_card():
    state = position(hands=[NOTHING, (19, 19, 19, 19, 18)], cards=("plenty",))
    assert listed(state, PlayPlenty) == [PlayPlenty(only(kind)) for kind in range(5)]
    assert hands(after(state, PlayPlenty(only(ORE))))[0] == only(ORE)


def test_monopoly_takes_one_resource_from_every_opponent():
    state = after(
        position(hands=[only(ORE), (1, 0, 0, 0, 3), only(ORE, 2)], cards=("monopoly",)), PlayMonopoly(ORE)
    )
    assert (hands(state), state.log[-1].taken) == ([only(ORE, 6), only(WOOD), NOTHING], (0, 3, 2))
