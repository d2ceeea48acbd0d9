from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from ladderhall.game import Rng
from ladderhall.games.island.cards import NOTHING, only
from ladderhall.games.island.dice import rolled
from ladderhall.games.island.log import Collected, Rolled
from ladderhall.games.island.moves import BuyCard, Discard, EndTurn, MoveRobber, Roll
from tests.games.island.positions import (
    ISLAND,
    ORE,
    RICH,
    WOOD,
    after,
    hands,
    listed,
    phases,
    pieces,
    position,
    refused,
)

SIX, SEVEN = (3, 3), (3, 4)


def town(*corners):
    return pieces(settlements=corners)


def robber_on(at, state):
    return replace(state, board=replace(state.board, robber=at))


def rolls(count, **options):
    state, rng = position(rolled=False, **options), Rng("dice")
    return [(state := ISLAND.play(replace(state, phase="roll"), 0, Roll(), rng)).dice for _ in range(count)]


def test_a_turn_starts_with_one_roll():
    state = position(hands=[RICH], rolled=False, safe_cards=99)
    refused(state, BuyCard(), "Roll the dice first")
    refused(state, EndTurn(), "Roll the dice first")
    refused(rolled(state, SIX), Roll(), "end your turn")
    assert phases(after(rolled(state, SIX), EndTurn())) == {1: "roll"}


def test_a_whole_deck_holds_each_pair_once():
    assert Counter(rolls(72, deck_draws=36)) == dict.fromkeys(product(range(1, 7), repeat=2), 2)


def test_the_deck_is_made_whole_after_31_draws():
    drawn = rolls(31 * 6)
    assert all(len(set(drawn[at : at + 31])) == 31 for at in range(0, len(drawn), 31))
    assert len(set(drawn[:36])) < 36


def test_ordinary_dice_repeat():
    drawn = rolls(300, dice="ordinary")
    assert len(set(drawn[:31])) < 31
    assert len(set(drawn)) == 36


def test_a_settlement_collects_one_and_a_city_two():
    state = rolled(position(town(12), pieces(cities=(0,)), town(30)), SIX)
    assert hands(state) == [only(WOOD), only(WOOD, 2), NOTHING]
    assert state.log == (Rolled(0, SIX, ()), Collected(0, only(WOOD)), Collected(1, only(WOOD, 2)))


def test_the_robber_blocks_its_own_hex_alone():
    state = robber_on(0, position(town(12), town(53)))
    assert hands(rolled(state, SIX))[:2] == [NOTHING, only(WOOD)]
    assert hands(rolled(state, (2, 3)))[0] == only(ORE)


@pytest.mark.parametrize(("left", "paid"), [(3, [1, 2]), (2, [0, 0])])
def test_a_short_bank_pays_none_of_several_claimants(left, paid):
    state = position(town(12), pieces(cities=(0,)), hands=[NOTHING, NOTHING, only(WOOD, 19 - left)])
    assert [hand[WOOD] for hand in hands(rolled(state, SIX))[:2]] == paid


def test_a_sole_claimant_takes_what_is_left_even_from_two_hexes():
    state = rolled(position(pieces(cities=(12, 53)), hands=[NOTHING, only(WOOD, 16)]), SIX)
    assert (hands(state)[0], state.bank[WOOD], state.log[0].short) == (only(WOOD, 3), 0, (WOOD,))


def test_a_shortage_leaves_other_resources_alone():
    # Hex 5 is wood and hex 14 brick, both on 10.
    state = position(town(13, 40), town(14), hands=[NOTHING, NOTHING, only(WOOD, 18)])
    assert hands(rolled(state, (5, 5)))[:2] == [(0, 1, 0, 0, 0), NOTHING]


def test_on_a_seven_all_full_hands_discard_half_at_once():
    state = rolled(position(hands=[only(ORE, 7), (4, 4, 1, 0, 0), only(WOOD, 8)]), SEVEN)
    assert phases(state) == {1: "discard", 2: "discard"}
    assert [player.owes for player in ISLAND.view(state, None).players] == [0, 4, 4]
    state = after(state, Discard(only(WOOD, 4)), seat=2)
    assert phases(state) == {1: "discard"}
    state = after(state, Discard((1, 2, 1, 0, 0)), seat=1)
    assert (phases(state), hands(state)[1], state.bank[WOOD]) == ({0: "robber"}, (3, 2, 0, 0, 0), 12)


def test_a_huge_hand_is_halved_only_once():
    state = after(rolled(position(hands=[only(ORE, 18)]), SEVEN), Discard(only(ORE, 9)))
    assert phases(state) == {0: "robber"}


def test_a_wrong_discard_is_refused():
    state = rolled(position(hands=[(4, 4, 0, 0, 0)]), SEVEN)
    refused(state, Discard(only(WOOD, 3)), "exactly 4")
    refused(state, Discard((4, 1, 0, 0, 0)), "exactly 4")
    refused(state, Discard((2, 0, 0, 0, 2)), "short of 2 ore")
    refused(state, MoveRobber(0), "Discard first")


def test_nine_cards_can_be_made_safe():
    state = position(hands=[only(ORE, 9), only(WOOD, 10)], safe_cards=9)
    assert phases(rolled(state, SEVEN)) == {1: "discard"}


def test_the_robber_moves_and_must_rob_an_opponent_there_who_has_cards():
    state = rolled(position(town(0), town(12), town(3), hands=[only(ORE), only(WOOD)]), SEVEN)
    assert [move for move in listed(state, MoveRobber) if move.hex == 0] == [MoveRobber(0, 1)]
    refused(state, MoveRobber(9), "another hex")
    for victim in (None, 0, 2, 7, -2):
        refused(state, MoveRobber(0, victim), "Choose an opponent")
    refused(state, MoveRobber(18, 1), "Nobody at that hex")
    state = after(state, MoveRobber(0, 1))
    assert (hands(state)[:2], state.board.robber) == ([(1, 0, 0, 0, 1), NOTHING], 0)
    assert phases(state) == {0: "main"}


def test_each_card_is_as_likely_to_be_taken():
    state = rolled(position(town(), town(12), hands=[NOTHING, (3, 0, 0, 0, 1)]), SEVEN)
    ore = sum(hands(after(state, MoveRobber(0, 1), seed=seed))[0][ORE] for seed in range(400))
    assert 70 < ore < 130


def test_the_robber_spares_an_opponent_by_public_points():
    state = position(town(53), town(12, 0), hands=[NOTHING, only(ORE)], players=2, robber_spares=2)
    state = rolled(state.with_player(1, cards=("point",)), SEVEN)
    assert {move.hex for move in listed(state, MoveRobber)} == set(range(19)) - {0, 3, 4, 9}
    refused(state, MoveRobber(0, 1), "2 points or fewer")
    assert MoveRobber(0, 1) in listed(replace(state, largest_army=1), MoveRobber)


@pytest.mark.parametrize("robber", [0, 9])
def test_with_no_other_hex_the_robber_takes_the_desert_and_robs_nobody_spared(robber):
    everywhere = town(8, 14, 16, 23, 25, 33, 40, 41, 43)
    state = position(town(), everywhere, hands=[NOTHING, only(ORE)], players=2, robber_spares=9)
    state = rolled(robber_on(robber, state), SEVEN)
    assert ISLAND.moves(state, 0) == [MoveRobber(9)]
    assert after(state, MoveRobber(9)).board.robber == 9
