"""Wallets and the shop."""

from dataclasses import dataclass
from datetime import datetime

from ladderhall.api.wire.accounts import Player
from ladderhall.rulebook.shop import Method, Pattern
from ladderhall.store.coins import CoinReason


@dataclass(slots=True)
class Wallet:
    """`giftable` is the part of `coins` that was purchased or given. `coins` below 0 are a debt."""

    coins: int
    giftable: int


@dataclass(slots=True)
class CoinEntry:
    """A prize has its place, and its ladder and season or else its tournament.

    A plate has its id, and a gift its `other` player.
    """

    id: str
    at: datetime
    reason: CoinReason
    change: int
    ladder: str | None
    tournament: str | None
    season: str | None
    place: int | None
    plate: str | None
    other: Player | None


@dataclass(slots=True)
class CoinEntries:
    entries: list[CoinEntry]
    next: str | None


@dataclass(slots=True)
class Plate:
    id: str
    title: str
    price: int
    colours: list[str]
    pattern: Pattern
    owned: bool


@dataclass(slots=True)
class Shop:
    """Spending needs one of the `sign_ins` linked, if there are any."""

    plates: list[Plate]
    sign_ins: list[Method]
    may_spend: bool
