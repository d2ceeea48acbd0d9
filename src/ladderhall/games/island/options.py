"""What a rulebook may vary."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from ladderhall.games.island.cards import Cards, Count
from ladderhall.games.island.geometry import COAST, HEXES

_Rate: TypeAlias = Annotated[int, Meta(ge=2, le=10)]
_Roll: TypeAlias = Annotated[int, Meta(ge=2, le=12)]
_Few: TypeAlias = Annotated[int, Meta(ge=1, le=5)]


class Costs(Struct, frozen=True, forbid_unknown_fields=True):
    road: Cards = (1, 1, 0, 0, 0)
    settlement: Cards = (1, 1, 1, 1, 0)
    city: Cards = (0, 0, 0, 2, 3)
    card: Cards = (0, 0, 1, 1, 1)


class Layout(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a board is dealt from. Every state and view carries it, so its defaults are left out."""

    hexes: Cards = (4, 3, 4, 4, 3)
    """Of each resource. One more is the desert."""
    numbers: tuple[_Roll, ...] = (5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11)
    """In a spiral from a corner, skipping the desert."""
    port_edges: tuple[Annotated[int, Meta(ge=0, lt=len(COAST))], ...] = (0, 3, 7, 10, 13, 17, 20, 23, 27)
    """Counted along the coast."""
    resource_ports: Cards = (1, 1, 1, 1, 1)
    """The other ports take any resource."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    target: Annotated[int, Meta(ge=3, le=30)] = 10
    turn_limit: Annotated[int, Meta(ge=1, le=5000)] = 500
    """Each player's turn counts as one. After the last, the scores decide."""
    layout: Layout = Layout()

    robber_roll: _Roll = 7
    safe_cards: Count = 7
    """Whoever holds more discards on the robber's roll."""
    discard_percent: Annotated[int, Meta(ge=1, le=100)] = 50
    """Of the hand, rounded down."""
    robber_spares: Count = 0
    """The robber may not go beside an opponent with this many public points or fewer. 0 spares nobody."""
    dice: Literal["deck", "ordinary"] = "deck"
    deck_draws: Annotated[int, Meta(ge=1, le=36)] = 31
    """The deck of 36 rolls is made whole again after this many."""
    offers_per_turn: Annotated[int, Meta(ge=0, le=20)] = 5

    bank: Annotated[int, Meta(ge=12, le=99)] = 19
    """Of each resource. Four openings can take 12 of one."""
    bank_shown: Count = 2
    """How far a pile is counted once it has fallen short. From `bank` up, the piles always lie open."""
    bank_rate: _Rate = 4
    port_rate: _Rate = 3
    resource_port_rate: _Rate = 2
    costs: Costs = Costs()

    # The search for the longest road grows exponentially with the number of roads.
    roads: Annotated[int, Meta(ge=2, le=25)] = 15
    settlements: Annotated[int, Meta(ge=2, le=15)] = 5
    cities: Annotated[int, Meta(ge=0, le=15)] = 4

    settlement_points: _Few = 1
    city_points: _Few = 2
    settlement_yield: _Few = 1
    """The cards that a neighbouring hex pays it."""
    city_yield: _Few = 2

    cards_per_turn: _Few = 1
    """Development cards that may be played."""
    free_roads: _Few = 2
    plenty: _Few = 2
    """The cards that a plenty card takes from the bank."""
    knight_cards: Count = 14
    point_cards: Count = 5
    road_building_cards: Count = 2
    plenty_cards: Count = 2
    monopoly_cards: Count = 2

    largest_army: Annotated[int, Meta(ge=1, le=99)] = 3
    """The fewest knights that earn the award."""
    longest_road: Annotated[int, Meta(ge=3, le=25)] = 5
    award_points: Annotated[int, Meta(ge=0, le=10)] = 2

    @property
    def open_bank(self) -> bool:
        return self.bank_shown >= self.bank

    @property
    def development_cards(self) -> tuple[int, ...]:
        """In the order of `DEVELOPMENTS`."""
        return (
            self.knight_cards,
            self.point_cards,
            self.road_building_cards,
            self.plenty_cards,
            self.monopoly_cards,
        )


def faults(options: Options) -> Iterator[str]:
    """What is wrong with values that are each in bounds."""
    layout, producing = options.layout, len(HEXES) - 1
    if sum(layout.hexes) != producing:
        yield f"layout.hexes must add up to {producing}, which leaves one hex for the desert"
    if len(layout.numbers) != producing:
        yield f"layout.numbers must list {producing}, one for each hex but the desert"
    if options.robber_roll in layout.numbers:
        yield f"layout.numbers has {options.robber_roll}, which is the robber_roll"
    if len(set(layout.port_edges)) < len(layout.port_edges):
        yield "layout.port_edges names an edge twice"
    if sum(layout.resource_ports) > len(layout.port_edges):
        yield "layout.resource_ports has more ports than layout.port_edges has places"
    if options.bank_shown < options.plenty:
        yield f"bank_shown must be at least plenty, which is {options.plenty}, or players could not choose"
    if options.target <= 2 * options.settlement_points:
        yield "target must be above the points of the two opening settlements"
