import pytest

from ladderhall.game import IllegalMove
from ladderhall.games.island.cards import NOTHING, only
from ladderhall.games.island.dice import rolled
from ladderhall.games.island.log import OfferClosed
from ladderhall.games.island.moves import (
    Accept,
    BankTrade,
    BuyCard,
    Confirm,
    Decline,
    EndTurn,
    MakeOffer,
    MoveRobber,
    PlayKnight,
    Withdraw,
)
from tests.games.island.positions import (
    BRICK,
    ISLAND,
    ORE,
    WOOD,
    after,
    hands,
    phases,
    pieces,
    position,
    refused,
)

OFFER = MakeOffer(only(WOOD, 2), only(ORE))
TABLE = position(hands=[only(WOOD, 3), only(ORE), only(BRICK)], cards=("knight",))
OFFERED = after(TABLE, OFFER)
ACCEPTED = after(OFFERED, Accept(1), seat=1)


@pytest.mark.parametrize(
    ("built", "rates"),
    [
        (pieces((0, 3), settlements=(12,)), (4, 4, 4, 4, 4)),
        (pieces(settlements=(3,)), (3, 3, 3, 3, 3)),
        (pieces(cities=(5,)), (4, 4, 4, 4, 2)),
        (pieces(settlements=(0, 1)), (3, 3, 3, 3, 2)),
    ],
)
def test_the_bank_trades_at_your_best_rate(built, rates):
    state = position(built, hands=[only(ORE, rates[ORE])])
    assert (ISLAND.view(state, 0).rates, ISLAND.view(state, 1).rates) == (rates, (4,) * 5)
    state = after(state, BankTrade(ORE, WOOD))
    assert (hands(state)[0], state.bank) == (only(WOOD), (18, 19, 19, 19, 19))


def test_a_bad_bank_trade_is_refused():
    state = position(hands=[(4, 3, 0, 0, 0), only(ORE, 19)])
    refused(state, BankTrade(BRICK, ORE), "short of 1 brick")
    refused(after(state, BankTrade(WOOD, ORE)), BankTrade(WOOD, ORE), "no ore left")
    refused(state, BankTrade(WOOD, WOOD), "different resource")
    refused(state, BankTrade(BRICK, WOOD), "short of 1 brick")


@pytest.mark.parametrize(
    ("give", "take", "reason"),
    [
        (only(WOOD), NOTHING, "both give and ask"),
        (NOTHING, only(ORE), "both give and ask"),
        (only(WOOD, 2), (1, 0, 0, 0, 1), "same resource"),
        (only(WOOD, 4), only(ORE), "short of 1 wood"),
    ],
)
def test_a_bad_offer_is_refused(give, take, reason):
    refused(TABLE, MakeOffer(give, take), reason)


def test_only_the_active_player_offers_after_the_roll_and_one_at_a_time():
    refused(TABLE, MakeOffer(only(ORE), only(WOOD)), "not your move", seat=1)
    refused(OFFERED, MakeOffer(only(ORE), only(WOOD)), "Accept or decline", seat=1)
    refused(position(hands=[only(WOOD, 2)], rolled=False), OFFER, "Roll the dice")
    for move in (OFFER, BuyCard(), PlayKnight(), Accept(1)):
        refused(OFFERED, move, "withdraw your offer first")


def test_five_offers_a_turn():
    state = TABLE
    for number in range(1, 6):
        state = after(state, OFFER, Withdraw(number))
    refused(state, OFFER, "no offers left")
    assert [ISLAND.view(at, 0).offers_left for at in (state, after(state, EndTurn()))] == [0, 5]


def test_everyone_is_asked_but_only_those_who_can_pay_may_accept():
    assert phases(OFFERED) == {0: "main", 1: "answer", 2: "answer"}
    assert ISLAND.moves(OFFERED, 1) == [Decline(1), Accept(1)]
    refused(OFFERED, Accept(1), "You are short of 1 ore", seat=2)


def test_the_offerer_confirms_without_waiting_for_the_rest():
    assert (hands(ACCEPTED), phases(ACCEPTED)) == (hands(TABLE), {0: "main", 2: "answer"})
    state = after(ACCEPTED, Confirm(1, 1))
    assert (hands(state), phases(state)) == ([(1, 0, 0, 0, 1), only(WOOD, 2), only(BRICK)], {0: "main"})


@pytest.mark.parametrize("partner", [0, 2, 9])
def test_only_an_acceptance_can_be_confirmed(partner):
    refused(ACCEPTED, Confirm(1, partner), "has not accepted")


def test_both_hands_are_checked_again():
    for seat, cards, reason in ((0, only(WOOD, 2), "short of 1 wood"), (1, only(ORE), "no longer make")):
        with pytest.raises(IllegalMove, match=reason):
            after(ACCEPTED.passing(cards, seat, None), Confirm(1, 1))


def test_an_offer_closes_when_all_have_declined():
    state = after(after(OFFERED, Decline(1), seat=2), Decline(1), seat=1)
    assert (state.offer, state.log[-1]) == (None, OfferClosed(0, withdrawn=False))
    assert after(ACCEPTED, Decline(1), seat=2).offer.accepted == (1,)


def test_a_stale_acceptance_never_lands_on_a_later_offer():
    withdrawn = after(OFFERED, Withdraw(1))
    again = after(withdrawn, MakeOffer(only(WOOD), only(ORE)))
    next_turn = after(rolled(after(again, Withdraw(2), EndTurn()), (1, 1)), MakeOffer(only(ORE), only(BRICK)))
    refused(withdrawn, Accept(1), "no longer open", seat=1)
    refused(again, Accept(1), "no longer open", seat=1)
    refused(next_turn, Accept(1), "no longer open", seat=2)
    assert len({ISLAND.prompts(state)[2] for state in (OFFERED, again, next_turn)}) == 3


def test_one_answer_leaves_the_other_prompts_as_they_were():
    assert ISLAND.prompts(ACCEPTED).items() < ISLAND.prompts(OFFERED).items()


def test_a_turns_main_prompts_share_a_budget_of_their_own():
    states = [TABLE, OFFERED, after(ACCEPTED, Confirm(1, 1)), after(TABLE, PlayKnight(), MoveRobber(0))]
    (budget,) = {ISLAND.prompts(state)[0].budget for state in states}
    assert budget not in (None, ISLAND.prompts(TABLE.with_turn(number=4))[0].budget)
