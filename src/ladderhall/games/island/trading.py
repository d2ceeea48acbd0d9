"""Trades with the bank and between players."""

from msgspec.structs import replace

from ladderhall.game import IllegalMove, Seat
from ladderhall.games.island.bank import known_piles, lacking
from ladderhall.games.island.board import trade_rates
from ladderhall.games.island.cards import RESOURCES, Cards, covers, only
from ladderhall.games.island.log import OfferClosed, Offered, Traded
from ladderhall.games.island.moves import Accept, BankTrade, Confirm, Decline, MakeOffer, Reply, Withdraw
from ladderhall.games.island.state import State
from ladderhall.games.island.view import Offer


def bank_trades(state: State) -> list[BankTrade]:
    hand, rates = state.active.hand, trade_rates(state.board, state.turn.seat, state.options)
    piles = known_piles(state)
    return [
        BankTrade(give, take)
        for give in RESOURCES
        if hand[give] >= rates[give]
        for take in RESOURCES
        if take != give and piles[take]
    ]


def trade_with_bank(state: State, move: BankTrade) -> State:
    if move.give == move.take:
        raise IllegalMove("Ask for a different resource from the one that you give.")
    if not known_piles(state)[move.take]:
        raise IllegalMove(f"The bank has no {move.take.name.lower()} left.")
    rate = trade_rates(state.board, state.turn.seat, state.options)[move.give]
    if not state.bank[move.take]:
        state.check_holds(state.turn.seat, only(move.give, rate))
        return lacking(state, only(move.take))
    return _exchange(state, None, only(move.give, rate), only(move.take))


def make_offer(state: State, move: MakeOffer) -> State:
    seat, made = state.turn.seat, state.turn.offers_made
    if made >= state.options.offers_per_turn:
        raise IllegalMove("You have no offers left in this turn.")
    if not any(move.give) or not any(move.take):
        raise IllegalMove("An offer must both give and ask for at least one card.")
    if any(map(min, move.give, move.take)):
        raise IllegalMove("An offer cannot give and ask for the same resource.")
    state.check_holds(seat, move.give)
    offer = Offer(state.offers_made + 1, move.give, move.take)
    state = replace(state, offer=offer, offers_made=offer.number).with_turn(offers_made=made + 1)
    return state.noting(Offered(seat, move.give, move.take))


def yet_to_answer(state: State, offer: Offer) -> list[Seat]:
    """Whether or not they can pay, since to skip anyone would tell of their hand."""
    return [seat for seat in state.order if seat not in (state.turn.seat, *offer.accepted, *offer.declined)]


def replies(state: State, seat: Seat, offer: Offer) -> list[Reply]:
    if seat == state.turn.seat:
        return [Withdraw(offer.number), *(Confirm(offer.number, partner) for partner in offer.accepted)]
    if covers(state.players[seat].hand, offer.take):
        return [Decline(offer.number), Accept(offer.number)]
    return [Decline(offer.number)]


def check_open(state: State, move: Reply) -> Offer:
    if state.offer is None or state.offer.number != move.offer:
        raise IllegalMove("That offer is no longer open.")
    return state.offer


def reply(state: State, seat: Seat, move: Reply) -> State:
    offer = check_open(state, move)
    match move:
        case Accept():
            state.check_holds(seat, offer.take)
            return replace(state, offer=replace(offer, accepted=(*offer.accepted, seat)))
        case Decline():
            if len(offer.declined) + 1 < len(state.players) - 1:
                return replace(state, offer=replace(offer, declined=(*offer.declined, seat)))
            return replace(state, offer=None).noting(OfferClosed(state.turn.seat, withdrawn=False))
        case Withdraw():
            return replace(state, offer=None).noting(OfferClosed(seat, withdrawn=True))
        case Confirm(partner=partner):
            if partner not in offer.accepted:
                raise IllegalMove("That player has not accepted your offer.")
            if not covers(state.players[partner].hand, offer.take):
                raise IllegalMove("That player can no longer make this trade.")
            return _exchange(replace(state, offer=None), partner, offer.give, offer.take)


def _exchange(state: State, partner: Seat | None, give: Cards, take: Cards) -> State:
    seat = state.turn.seat
    state.check_holds(seat, give)
    state = state.passing(give, seat, partner).passing(take, partner, seat)
    return state.noting(Traded(seat, partner, give, take))
