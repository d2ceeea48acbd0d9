"""What a seat or a spectator is shown. Every field is always present in the JSON.

A resource is a number: 0 wood, 1 brick, 2 wool, 3 grain, 4 ore. `Cards` is five counts in that order.
`geometry.py` numbers the hexes, corners and edges, `happenings.py` has the log's entries, and `options.py`
has the target, the costs and the other numbers of the rules. The seat's moves tell where it may build.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from ladderhall.game import Seat
from ladderhall.games.island.cards import Cards, Development, Resource
from ladderhall.games.island.geometry import Corner, Edge, Hex
from ladderhall.games.island.log import Happening
from ladderhall.games.island.options import Options

Phase: TypeAlias = Literal["opening_settlement", "opening_road", "roll", "discard", "robber", "main", "over"]
"""The table's phase. It stays "main" while others are prompted to "answer"."""


class Port(Struct, frozen=True):
    """Serves both corners of its edge. With a `resource` of null it takes any, at the higher rate."""

    edge: Edge
    resource: Resource | None


class Pieces(Struct, frozen=True):
    """One seat's, each in the order built."""

    roads: tuple[Edge, ...] = ()
    settlements: tuple[Corner, ...] = ()
    cities: tuple[Corner, ...] = ()


class Board(Struct, frozen=True):
    terrain: tuple[Resource | None, ...]
    """By hex. The desert is null."""
    numbers: tuple[int, ...]
    """By hex. The desert has 0."""
    ports: tuple[Port, ...]
    robber: Hex
    pieces: tuple[Pieces, ...]
    """By seat."""


class Offer(Struct, frozen=True):
    """From the seat whose turn it is, which would hand over `give` and receive `take`."""

    number: int
    give: Cards
    take: Cards
    accepted: tuple[Seat, ...] = ()
    declined: tuple[Seat, ...] = ()


class SeatFacts(Struct, frozen=True):
    """What everyone knows of one seat."""

    points: int
    """From buildings and awards, without point cards."""
    point_cards: int | None
    """Null until the game is over. The score is `points` plus these."""
    resource_cards: int
    development_cards: int
    """Held, with point cards among them."""
    knights: int
    """Played."""
    road_length: int
    roads_left: int
    settlements_left: int
    cities_left: int
    owes: int
    """Cards still to be discarded for this roll."""


class HeldCard(Struct, frozen=True):
    card: Development
    new: bool
    """Bought in this turn."""
    playable: bool
    """At this very moment. A point card never is: it counts by itself."""


class View(Struct, frozen=True):
    seat: Seat | None
    """The viewer. A spectator is null, with an empty `hand` and `cards` and the bank's plain `rates`."""
    options: Options
    board: Board
    order: tuple[Seat, ...]
    """Of turns. The opening runs through it and then back."""
    turn: Seat
    """Whose turn it is, or was last."""
    turn_number: int
    """0 in the opening, then 1 up to `options.turn_limit`."""
    phase: Phase
    dice: tuple[int, int] | None
    """The last roll, which is this turn's if `rolled`."""
    rolled: bool
    plays_left: int
    """How many more development cards may be played in this turn."""
    free_roads: int
    """Still to be laid, or forgone, before anything else."""
    offer: Offer | None
    offers_left: int
    """To the seat whose turn it is."""
    hand: Cards
    cards: tuple[HeldCard, ...]
    rates: Cards
    """For each resource, how many of it the viewer gives the bank for one card."""
    bank: Cards
    """Each pile as far as it is known. One that is not known to be shorter is `options.bank_shown`."""
    cards_left: int
    """Development cards still for sale."""
    players: tuple[SeatFacts, ...]
    """By seat."""
    longest_road: Seat | None
    largest_army: Seat | None
    winner: Seat | None
    """Who reached the target. It stays null if the turn limit ends the game."""
    log: tuple[Happening, ...]
    """The latest happenings, oldest first."""
    log_start: int
    """Happenings are numbered from 0 through the whole game: `log[i]` is number `log_start + i`."""
