"""A bot's main phase: cards, building and bank trades, all in the service of its best plans."""

from collections.abc import Sequence

from ladderhall.games.island.bots.estimates import Estimates
from ladderhall.games.island.bots.plans import Plan
from ladderhall.games.island.cards import NOTHING, Cards, minus, only, plus
from ladderhall.games.island.moves import (
    BankTrade,
    BuildCity,
    BuildRoad,
    BuildSettlement,
    EndTurn,
    Move,
    PlayKnight,
    PlayMonopoly,
    PlayPlenty,
    PlayRoadBuilding,
)

_GOOD_HAUL = 4


def main_move(estimates: Estimates, plans: Sequence[Plan], moves: Sequence[Move]) -> Move:
    view = estimates.view
    if card := _card_to_play(estimates, plans, moves):
        return card
    if not plans:
        return EndTurn()
    best, crowded = plans[0], sum(view.hand) > view.options.safe_cards
    if best.step in moves:
        return best.step
    if trade := _trade_toward(estimates, best.price, moves, must_finish=True):
        return trade
    wait = estimates.wait(best.price, view.hand)
    for plan in plans[1:]:
        if plan.step in moves:
            left = minus(view.hand, _price(estimates, plan.step))
            scores = isinstance(plan.step, BuildSettlement | BuildCity)
            if scores or crowded or estimates.wait(best.price, left) <= wait + 3:
                return plan.step
    # A full hand would be cut by the next robber, so a poor rate is better than none.
    if crowded and (trade := _trade_toward(estimates, best.price, moves, must_finish=False)):
        return trade
    for plan in plans[1:] if crowded else ():
        if trade := _trade_toward(estimates, plan.price, moves, must_finish=True):
            return trade
    return EndTurn()


def _price(estimates: Estimates, step: Move) -> Cards:
    costs = estimates.view.options.costs
    prices = {BuildRoad: costs.road, BuildSettlement: costs.settlement, BuildCity: costs.city}
    return prices.get(type(step), costs.card)


def _trade_toward(
    estimates: Estimates, price: Cards, moves: Sequence[Move], must_finish: bool
) -> Move | None:
    """Gives only what the price leaves spare, for what it lacks."""
    view = estimates.view
    spare = minus(view.hand, price)
    # Each pile adds the cards that it can be traded for, or takes away those that it lacks.
    balance = sum(
        count // rate if count > 0 else count for count, rate in zip(spare, view.rates, strict=True)
    )
    runs_out = any(
        pile < min(-count, view.options.bank_shown) for count, pile in zip(spare, view.bank, strict=True)
    )
    if must_finish and (balance < 0 or runs_out):
        return None
    trades = [
        move
        for move in moves
        if isinstance(move, BankTrade) and spare[move.give] >= view.rates[move.give] and spare[move.take] < 0
    ]
    return min(trades, key=lambda trade: (view.rates[trade.give], estimates.income[trade.take]), default=None)


def _card_to_play(estimates: Estimates, plans: Sequence[Plan], moves: Sequence[Move]) -> Move | None:
    view, price = estimates.view, plans[0].price if plans else NOTHING

    def wait_with(cards: Cards) -> float:
        return estimates.wait(price, plus(view.hand, cards))

    if monopolies := [move for move in moves if isinstance(move, PlayMonopoly)]:
        held = estimates.rivals_hold()
        best = max(monopolies, key=lambda move: held[move.resource])
        haul = only(best.resource, int(held[best.resource]))
        if sum(haul) >= _GOOD_HAUL or wait_with(haul) == 0 < wait_with(NOTHING):
            return best
    if PlayRoadBuilding() in moves and any(isinstance(plan.step, BuildRoad) for plan in plans):
        return PlayRoadBuilding()
    if (plenties := [move for move in moves if isinstance(move, PlayPlenty)]) and wait_with(NOTHING):
        return min(plenties, key=lambda move: wait_with(move.cards))
    return PlayKnight() if PlayKnight() in moves else None
