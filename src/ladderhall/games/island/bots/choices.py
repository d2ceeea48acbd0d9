"""A bot's answer to each kind of prompt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ladderhall.game import Rng
from ladderhall.games.island.board import odds, open_corners, share
from ladderhall.games.island.bots.estimates import Estimates
from ladderhall.games.island.bots.plans import Plan, ranked_plans
from ladderhall.games.island.bots.spending import main_move
from ladderhall.games.island.cards import NOTHING, RESOURCES, Cards, minus, only, plus
from ladderhall.games.island.geometry import EDGE_CORNERS, NEIGHBOURS
from ladderhall.games.island.moves import (
    Accept,
    BuildRoad,
    BuildSettlement,
    Discard,
    Move,
    MoveRobber,
    PlayKnight,
    Roll,
)
from ladderhall.games.island.view import Offer, View

# A player this near the target could win with one trade: an award, or a building and a hidden point.
_DANGER = 2


@dataclass(frozen=True, slots=True)
class Level:
    glance: int | None
    """At how many places, picked by chance, it looks for its opening or for the robber. None is all."""
    competes: bool
    """Whether it goes for the awards and aims the robber at the leader."""

    def __call__(self, view: View, moves: Sequence[Move], rng: Rng) -> Move:
        if len(moves) == 1 and view.phase != "discard":
            return moves[0]
        estimates = Estimates(view)
        if view.turn_number == 0:
            return self._best(moves, lambda move: _opening_worth(estimates, move), rng)
        if view.phase == "robber":
            return self._best(moves, lambda move: _harm(estimates, move, self.competes), rng)
        if view.phase == "roll":
            robber = view.board.robber
            blocked = share(estimates.own, robber, view.options) * odds(view.board, robber)
            return PlayKnight() if blocked and PlayKnight() in moves else Roll()

        plans = ranked_plans(estimates, self.competes)
        price = plans[0].price if plans else NOTHING
        if view.phase == "discard":
            return _discard(estimates, price)
        if offer := view.offer:
            accept = Accept(offer.number)
            return accept if accept in moves and _is_welcome(estimates, offer, price) else moves[0]
        if view.free_roads:
            return _free_road(plans, moves)
        return main_move(estimates, plans, moves)

    def _best(self, moves: Sequence[Move], worth: Callable[[Move], float], rng: Rng) -> Move:
        return max(rng.shuffled(moves)[: self.glance], key=worth)


def _opening_worth(estimates: Estimates, move: Move) -> float:
    if isinstance(move, BuildSettlement):
        return estimates.settlement_gain(move.corner)
    assert isinstance(move, BuildRoad)
    end = sum(EDGE_CORNERS[move.edge]) - estimates.own.settlements[-1]
    sites = open_corners(estimates.view.board).intersection(NEIGHBOURS[end])
    return sum(map(estimates.settlement_gain, sites))


def _harm(estimates: Estimates, move: Move, aims: bool) -> float:
    assert isinstance(move, MoveRobber)
    view = estimates.view
    threats = [(player.points + player.development_cards / 3) ** 2 if aims else 1 for player in view.players]
    threats[estimates.seat] = -2 * max(threats)
    blocked = sum(
        threat * share(pieces, move.hex, view.options)
        for threat, pieces in zip(threats, view.board.pieces, strict=True)
    )
    return blocked * odds(view.board, move.hex) + (0 if move.victim is None else 4 * threats[move.victim])


def _discard(estimates: Estimates, price: Cards) -> Discard:
    """Sheds what the plan leaves most of, and of that what comes back soonest."""
    hand = kept = estimates.view.hand
    for _ in range(estimates.view.players[estimates.seat].owes):
        *_, kind = max((kept[k] - price[k], estimates.income[k], k) for k in RESOURCES if kept[k])
        kept = minus(kept, only(kind))
    return Discard(minus(hand, kept))


def _is_welcome(estimates: Estimates, offer: Offer, price: Cards) -> bool:
    view = estimates.view
    offerer = view.players[view.turn]
    if offerer.points + offerer.development_cards // 2 >= view.options.target - _DANGER:
        return False
    # Never more cards than it gets, or a run of offers could drain it.
    if sum(offer.take) > sum(offer.give):
        return False
    traded = plus(minus(view.hand, offer.take), offer.give)
    before, after = estimates.wait(price, view.hand), estimates.wait(price, traded)
    return after < before or (after == before and sum(offer.give) > sum(offer.take))


def _free_road(plans: Sequence[Plan], moves: Sequence[Move]) -> Move:
    """With no plan that needs a road, any road beats none."""
    return next((plan.step for plan in plans if plan.step in moves), moves[-1])
