"""The entries of a view's `log`. In JSON each is an object with a `type` and the `seat` that it is about."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ladderhall.game import Seat
from ladderhall.games.island.cards import Cards, Development, Resource
from ladderhall.games.island.geometry import Hex

Piece: TypeAlias = Literal["road", "settlement", "city"]
Award: TypeAlias = Literal["longest_road", "largest_army"]


class _Happening(Struct, frozen=True):
    seat: Seat


class Rolled(_Happening, frozen=True, tag="rolled"):
    """`short` are the resources of which the bank could not meet every claim."""

    dice: tuple[int, int]
    short: tuple[Resource, ...]


class Collected(_Happening, frozen=True, tag="collected"):
    """From the bank: for the roll, the second settlement or the plenty card that was logged before it."""

    cards: Cards


class Discarded(_Happening, frozen=True, tag="discarded"):
    """`cards` is null for everyone else."""

    count: int
    cards: Cards | None


class RobberMoved(_Happening, frozen=True, tag="robber_moved"):
    hex: Hex


class Robbed(_Happening, frozen=True, tag="robbed"):
    """`seat` took a card from `victim`. `resource` is null for all but those two."""

    victim: Seat
    resource: Resource | None


class Built(_Happening, frozen=True, tag="built"):
    """`at` is an edge for a road, and otherwise a corner."""

    piece: Piece
    at: int


class Bought(_Happening, frozen=True, tag="bought"):
    """One development card. `card` is null for everyone else."""

    card: Development | None


class Played(_Happening, frozen=True, tag="played"):
    card: Development


class Monopolised(_Happening, frozen=True, tag="monopolised"):
    """`taken` is how many each seat handed over."""

    resource: Resource
    taken: tuple[int, ...]


class Offered(_Happening, frozen=True, tag="offered"):
    give: Cards
    take: Cards


class OfferClosed(_Happening, frozen=True, tag="offer_closed"):
    """Without a trade: `seat` withdrew it, or else everyone declined."""

    withdrawn: bool


class Traded(_Happening, frozen=True, tag="traded"):
    """A `partner` of null is the bank."""

    partner: Seat | None
    gave: Cards
    took: Cards


class Lacked(_Happening, frozen=True, tag="lacked"):
    """`seat` asked the bank for more of these than it holds, so kept their cards and got nothing."""

    short: tuple[Resource, ...]


class AwardWon(_Happening, frozen=True, tag="award_won"):
    award: Award


class AwardLost(_Happening, frozen=True, tag="award_lost"):
    award: Award


class TurnEnded(_Happening, frozen=True, tag="turn_ended"):
    pass


class Won(_Happening, frozen=True, tag="won"):
    """By reaching the target. A game that meets the turn limit ends on "turn_ended"."""


Happening: TypeAlias = (
    Rolled
    | Collected
    | Discarded
    | RobberMoved
    | Robbed
    | Built
    | Bought
    | Played
    | Monopolised
    | Offered
    | OfferClosed
    | Traded
    | Lacked
    | AwardWon
    | AwardLost
    | TurnEnded
    | Won
)


_SECRET: dict[type[Happening], str] = {Robbed: "resource", Discarded: "cards", Bought: "card"}


def secrets(log: Sequence[Happening]) -> list[tuple[int, tuple[Seat, ...], Happening]]:
    """Each entry that hides something: where it is, who may see it whole, and what the others see."""
    return [
        (
            at,
            (it.seat, it.victim) if type(it) is Robbed else (it.seat,),
            replace(it, **{_SECRET[type(it)]: None}),
        )
        for at, it in enumerate(log)
        if type(it) in _SECRET
    ]
