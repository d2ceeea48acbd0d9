"""The stored state, and the few ways in which every rule changes it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.game import IllegalMove, Seat
from ladderhall.games.island.cards import NOTHING, Cards, Development, as_cards, covers, in_words, minus, plus
from ladderhall.games.island.log import Collected, Happening
from ladderhall.games.island.options import Options
from ladderhall.games.island.view import Board, Offer, Phase

LOG_LENGTH = 64


class Player(Struct, frozen=True, omit_defaults=True):
    hand: Cards = NOTHING
    cards: tuple[Development, ...] = ()
    """In the order bought."""
    knights: int = 0
    road_length: int = 0
    """Kept, because the search is too slow to repeat for every view."""
    owes: int = 0
    scored_at: int = 0
    """Changes of score are counted through the game. This is the number of the seat's latest."""


class Turn(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    number: int = 0
    rolled: bool = False
    cards_played: int = 0
    cards_bought: int = 0
    free_roads: int = 0
    offers_made: int = 0


class State(Struct, frozen=True, omit_defaults=True):
    """A card of either deck is chosen only as it is drawn, so there is no order to keep secret."""

    options: Options
    board: Board
    order: tuple[Seat, ...]
    players: tuple[Player, ...]
    bank: Cards
    for_sale: tuple[int, ...]
    """A count of each of `DEVELOPMENTS`."""
    turn: Turn
    phase: Phase = "opening_settlement"
    dice: tuple[int, int] | None = None
    dice_drawn: tuple[int, ...] = ()
    offer: Offer | None = None
    offers_made: int = 0
    longest_road: Seat | None = None
    largest_army: Seat | None = None
    winner: Seat | None = None
    log: tuple[Happening, ...] = ()
    logged: int = 0

    @property
    def active(self) -> Player:
        return self.players[self.turn.seat]

    def with_player(self, seat: Seat, **changes: Any) -> "State":
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))

    def with_turn(self, **changes: Any) -> "State":
        return replace(self, turn=replace(self.turn, **changes))

    def resumed(self) -> "State":
        """Back to the turn after the robber or free roads, either of which can come before the roll."""
        return replace(self, phase="main" if self.turn.rolled else "roll")

    def noting(self, happening: Happening) -> "State":
        return replace(self, log=(*self.log[1 - LOG_LENGTH :], happening), logged=self.logged + 1)

    def passing(self, cards: Cards, giver: Seat | None, taker: Seat | None) -> "State":
        """None is the bank. Resource cards move in no other way, so none is ever made or lost."""
        state = self
        for holder, change in ((giver, minus), (taker, plus)):
            if holder is None:
                state = replace(state, bank=change(state.bank, cards))
            else:
                state = state.with_player(holder, hand=change(state.players[holder].hand, cards))
        return state

    def collecting(self, seat: Seat, cards: Cards) -> "State":
        return self.passing(cards, None, seat).noting(Collected(seat, cards)) if any(cards) else self

    def paying(self, seat: Seat, price: Cards) -> "State":
        self.check_holds(seat, price)
        return self.passing(price, seat, None)

    def check_holds(self, seat: Seat, cards: Cards) -> None:
        """Only for the seat that is moving, since the reason tells of its hand."""
        if not covers(hand := self.players[seat].hand, cards):
            lacking = as_cards([max(0, count) for count in minus(cards, hand)])
            raise IllegalMove(f"You are short of {in_words(lacking)}.")
