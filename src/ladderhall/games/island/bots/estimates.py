"""What a seat earns, how long it must wait for a price, and what a building would add."""

from ladderhall.games.island.board import odds, paid_corners
from ladderhall.games.island.cards import RESOURCES, Cards, minus
from ladderhall.games.island.geometry import CORNER_HEXES, EDGE_CORNERS, Corner
from ladderhall.games.island.view import View

_USEFULNESS = (1.0, 1.0, 0.85, 1.1, 1.1)
_NEVER = 400.0


class Estimates:
    """Income is in cards per 36 rolls, and waits are in rolls."""

    def __init__(self, view: View) -> None:
        if view.seat is None:
            raise ValueError("a bot needs a seat")
        self.view, self.seat = view, view.seat
        self.own = view.board.pieces[view.seat]
        self.points = view.players[view.seat].points + sum(held.card == "point" for held in view.cards)
        self.income = self._yield_of(*paid_corners(self.own, view.options))
        self._ports = {corner: port for port in view.board.ports for corner in EDGE_CORNERS[port.edge]}

    def wait(self, price: Cards, hand: Cards) -> float:
        """Until income, with what is spare traded to the bank, meets the price."""
        piles = list(zip(minus(hand, price), self.income, self.view.rates, strict=True))
        rolls = 0.0
        # The balance is concave in time, so Newton's steps never overshoot, and each passes a bend.
        for _ in range(len(piles) + 1):
            balance = slope = 0.0
            for spare, income, rate in piles:
                held = spare + rolls * income / 36
                weight = 1 if held < 0 else 1 / rate
                balance += held * weight
                slope += income / 36 * weight
            if balance > -0.01:
                break
            if not slope:
                return _NEVER
            rolls -= balance / slope
        return rolls

    def rivals_hold(self) -> list[float]:
        """A guess at how many of each resource the others have: their hands, split as their incomes are."""
        view, held = self.view, [0.0] * len(RESOURCES)
        for seat, pieces in enumerate(view.board.pieces):
            income = self._yield_of(*paid_corners(pieces, view.options))
            for kind in RESOURCES if seat != self.seat and any(income) else ():
                held[kind] += view.players[seat].resource_cards * income[kind] / sum(income)
        return held

    def city_gain(self, corner: Corner) -> float:
        """The income that it adds, with more weight on what the seat lacks."""
        return sum(
            useful * more * (0.75 + 3 / (4 + income + more / 2))
            for useful, more, income in zip(_USEFULNESS, self._yield_of(corner), self.income, strict=True)
        )

    def settlement_gain(self, corner: Corner) -> float:
        gain, view = self.city_gain(corner), self.view
        if port := self._ports.get(corner):
            rate = view.options.port_rate if port.resource is None else view.options.resource_port_rate
            more = self._yield_of(corner)
            for kind in RESOURCES if port.resource is None else (port.resource,):
                gain += (self.income[kind] + more[kind]) * max(0, 1 / rate - 1 / view.rates[kind])
        return gain

    def _yield_of(self, *corners: Corner) -> list[int]:
        board, income = self.view.board, [0] * len(RESOURCES)
        for corner in corners:
            for at in CORNER_HEXES[corner]:
                if (resource := board.terrain[at]) is not None:
                    income[resource] += odds(board, at)
        return income
