"""Island's moves. In JSON each is an object with a `type`, such as {"type": "road", "edge": 12}.

A resource is a number: 0 wood, 1 brick, 2 wool, 3 grain, 4 ore. `Cards` is five counts in that order.
`geometry.py` numbers the hexes, corners and edges.

| Prompt                        | Moves                                                                   |
|-------------------------------|-------------------------------------------------------------------------|
| opening_settlement            | settlement                                                              |
| opening_road                  | road                                                                    |
| roll                          | roll; knight, road_building, plenty, monopoly                           |
| discard                       | discard                                                                 |
| robber                        | robber                                                                  |
| main                          | end_turn; road, settlement, city, buy_card; bank_trade, offer; knight,  |
|                               | road_building, plenty, monopoly                                         |
| main, with free roads to lay  | road, forgo_roads                                                       |
| main, with an offer open      | confirm, withdraw                                                       |
| answer                        | accept, decline                                                         |

A seat's list of moves has every legal move, except that it has no offers and just one of the discards.
"""

from typing import TypeAlias

from msgspec import Struct

from ladderhall.game import Seat
from ladderhall.games.island.cards import Cards, Resource
from ladderhall.games.island.geometry import Corner, Edge, Hex


class _Move(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Roll(_Move, frozen=True, tag="roll"):
    pass


class Discard(_Move, frozen=True, tag="discard"):
    """As many cards as the view says that the seat `owes`."""

    cards: Cards


class DiscardBlind(_Move, frozen=True, tag="discard_blind"):
    """Cards drawn by chance. Auto-play uses it, since whoever follows a hand could work out a rule."""


class MoveRobber(_Move, frozen=True, tag="robber"):
    """`victim` is null only if nobody at that hex can be robbed."""

    hex: Hex
    victim: Seat | None = None


class BuildRoad(_Move, frozen=True, tag="road"):
    edge: Edge


class BuildSettlement(_Move, frozen=True, tag="settlement"):
    corner: Corner


class BuildCity(_Move, frozen=True, tag="city"):
    corner: Corner


class BuyCard(_Move, frozen=True, tag="buy_card"):
    pass


class PlayKnight(_Move, frozen=True, tag="knight"):
    """A "robber" prompt follows."""


class PlayRoadBuilding(_Move, frozen=True, tag="road_building"):
    """A "main" prompt follows for each of the view's `free_roads`, even before the roll."""


class ForgoRoads(_Move, frozen=True, tag="forgo_roads"):
    """Gives up the free roads that are not yet laid."""


class PlayPlenty(_Move, frozen=True, tag="plenty"):
    """`options.plenty` cards from the bank, or all that it has if that is fewer."""

    cards: Cards


class PlayMonopoly(_Move, frozen=True, tag="monopoly"):
    resource: Resource


class BankTrade(_Move, frozen=True, tag="bank_trade"):
    """As many of `give` as the view's `rates` say, for one of `take`."""

    give: Resource
    take: Resource


class MakeOffer(_Move, frozen=True, tag="offer"):
    """To all the others. Neither side may be empty, and no resource may be on both."""

    give: Cards
    take: Cards


class Accept(_Move, frozen=True, tag="accept"):
    """`offer` is the offer's number, here and below, so that no answer can land on a later one."""

    offer: int


class Decline(_Move, frozen=True, tag="decline"):
    """An offer closes by itself when all have declined."""

    offer: int


class Confirm(_Move, frozen=True, tag="confirm"):
    """Trades with one who has accepted, whether or not the rest have answered."""

    offer: int
    partner: Seat


class Withdraw(_Move, frozen=True, tag="withdraw"):
    offer: int


class EndTurn(_Move, frozen=True, tag="end_turn"):
    pass


CardPlay: TypeAlias = PlayKnight | PlayRoadBuilding | PlayPlenty | PlayMonopoly
Reply: TypeAlias = Accept | Decline | Confirm | Withdraw
Move: TypeAlias = (
    Roll
    | Discard
    | DiscardBlind
    | MoveRobber
    | BuildRoad
    | BuildSettlement
    | BuildCity
    | BuyCard
    | CardPlay
    | ForgoRoads
    | BankTrade
    | MakeOffer
    | Reply
    | EndTurn
)
