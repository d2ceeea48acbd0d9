import pytest
from msgspec.structs import replace

from ladderhall.games.island.cards import NOTHING, only
from ladderhall.games.island.dice import rolled
from ladderhall.games.island.log import Bought, Discarded, Lacked, Robbed
from ladderhall.games.island.moves import BankTrade, BuyCard, Discard, MoveRobber
from tests.games.island.positions import ISLAND, ORE, RICH, WOOD, WOOL, after, pieces, position


def last_seen(state):
    return [ISLAND.view(state, seat).log[-1] for seat in (0, 1, 2, None)]


def test_a_robbed_card_is_known_to_the_two_concerned():
    state = rolled(position(pieces(), pieces(settlements=(12,)), hands=[NOTHING, only(ORE)]), (3, 4))
    assert last_seen(after(state, MoveRobber(0, 1))) == [Robbed(0, 1, ORE)] * 2 + [Robbed(0, 1, None)] * 2


def test_onlookers_learn_only_the_size_of_a_discard():
    state = after(rolled(position(hands=[only(ORE, 8)]), (3, 4)), Discard(only(ORE, 4)))
    assert last_seen(state) == [Discarded(0, 4, only(ORE, 4))] + [Discarded(0, 4, None)] * 3


@pytest.mark.parametrize("ore_elsewhere", [0, 14, 15])
def test_nothing_else_tells_what_was_discarded(ore_elsewhere):
    state = position(hands=[only(WOOL, 4), (4, 0, 0, 0, 4), only(ORE, ore_elsewhere)], cards=("plenty",))
    state = replace(state, phase="discard").with_player(1, owes=4)
    one, other = (after(state, Discard(only(kind, 4)), seat=1).resumed() for kind in (WOOD, ORE))
    alike = [ISLAND.view(one, seat) == ISLAND.view(other, seat) for seat in (0, 1, 2, None)]
    assert alike == [True, False, True, True]
    assert ISLAND.moves(one, 0) == ISLAND.moves(other, 0)


def test_a_pile_is_shown_from_a_request_that_it_cannot_meet_until_the_next_discard():
    state = position(hands=[only(WOOD, 4), only(ORE, 19)])
    assert ISLAND.view(state, 2).bank == (2, 2, 2, 2, 2)
    asked = after(state, BankTrade(WOOD, ORE))
    assert (asked.players, last_seen(asked)) == (state.players, [Lacked(0, (ORE,))] * 4)
    assert ISLAND.view(asked, 2).bank == (2, 2, 2, 2, 0)
    assert ISLAND.view(asked.noting(Discarded(0, 1, only(WOOD))), 2).bank == (2, 2, 2, 2, 2)


def test_a_rulebook_may_lay_the_piles_open():
    assert ISLAND.view(position(hands=[(19, 18, 17, 16, 0)], bank_shown=99), 1).bank == (0, 1, 2, 3, 19)


def test_what_auto_play_discards_does_not_follow_from_the_hand():
    state = rolled(position(hands=[(4, 0, 0, 0, 4)]), (3, 4))
    move = ISLAND.autoplay(ISLAND.view(state, 0), ISLAND.moves(state, 0))
    kept = {after(state, move, seed=seed).players[0].hand for seed in range(20)}
    assert len(kept) > 2
    assert {(hand[WOOD] + hand[ORE], min(hand)) for hand in kept} == {(4, 0)}


def test_onlookers_learn_only_that_a_card_was_bought():
    state = after(replace(position(hands=[RICH]), for_sale=(0, 1, 0, 0, 0)), BuyCard())
    assert last_seen(state) == [Bought(0, "point")] + [Bought(0, None)] * 3
    standing = ISLAND.view(state, 1).players[0]
    assert (standing.points, standing.point_cards, standing.development_cards) == (0, None, 1)
