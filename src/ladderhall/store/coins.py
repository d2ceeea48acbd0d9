"""The coin ledger, and the wallets that change with it."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from sqlalchemy import insert, select, text

from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import coin_entries, wallets

CoinReason: TypeAlias = Literal["prize", "purchase", "gift_sent", "gift_received", "plate"]


@dataclass(frozen=True, slots=True)
class Wallet:
    prize: int = 0
    purchased: int = 0

    @property
    def coins(self) -> int:
        """Below 0 if a prize that had been spent was taken back."""
        return self.prize + self.purchased

    @property
    def giftable(self) -> int:
        return max(0, min(self.purchased, self.coins))


@dataclass(frozen=True, slots=True)
class CoinEntry:
    """No two of one reason share `once`. `subject` is the ladder, tournament, plate or other player."""

    at: int
    player: str
    reason: CoinReason
    once: str
    prize: int = 0
    purchased: int = 0
    subject: str | None = None
    season: str | None = None
    place: int | None = None


_FIELDS = [coin_entries.c[name] for name in CoinEntry.__match_args__]
_ADD_ENTRY = insert(coin_entries).inline()
# An upsert cannot do both: the check against overdrawing would be made on the change by itself.
_OPEN_WALLET = text(
    "INSERT INTO wallets (player, prize, purchased) VALUES (:player, 0, 0) ON CONFLICT DO NOTHING"
)
_MOVE_WALLET = text(
    "UPDATE wallets SET prize = prize + :prize, purchased = purchased + :purchased WHERE player = :player"
)


def wallet(db: Db, player: str) -> Wallet:
    locks.take_one(db, "player", player)
    row = db.execute(select(wallets.c.prize, wallets.c.purchased).filter_by(player=player)).first()
    return Wallet(*row) if row else Wallet()


def post(db: Db, *entries: CoinEntry) -> None:
    locks.take(db, "player", [entry.player for entry in entries])
    if rows := [asdict(entry) for entry in entries]:
        for statement in (_ADD_ENTRY, _OPEN_WALLET, _MOVE_WALLET):
            db.execute(statement, rows)


def find(db: Db, reason: CoinReason, once: str) -> CoinEntry | None:
    locks.take_one(db, "name", f"{reason} {once}")
    row = db.execute(select(*_FIELDS).filter_by(reason=reason, once=once)).first()
    return CoinEntry(*row) if row else None


def plates_of(db: Db, player: str) -> set[str]:
    locks.take_one(db, "player", player)
    return set(db.scalars(select(coin_entries.c.subject).filter_by(player=player, reason="plate")))


def history(db: Db, player: str, before: int | None, limit: int) -> list[tuple[int, CoinEntry]]:
    """With their ids, newest first."""
    query = select(coin_entries.c.id, *_FIELDS).filter_by(player=player).order_by(coin_entries.c.id.desc())
    if before is not None:
        query = query.where(coin_entries.c.id < before)
    return [(row.id, CoinEntry(*row[1:])) for row in db.execute(query.limit(limit))]
