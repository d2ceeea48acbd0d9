"""What was replied to each report and result, so that a repeat gets the same reply."""

import msgspec
from msgspec import Struct
from sqlalchemy import insert, select

from ladderhall.core.matches.record import Rated
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders.ledger import Posted
from ladderhall.store.schema import receipts


class SeatStanding(Struct, frozen=True, array_like=True):
    """A seat's standing. Who sat there is left to the match, where deleting an account erases it."""

    seat: int
    score: int
    rounds: int
    matches: int
    lifetime: int
    rank: int | None


class Receipt(Struct, frozen=True):
    entries: list[Posted]
    standings: list[SeatStanding]
    rated: tuple[Rated, ...]


def add(db: Db, match: str, report: str, digest: str, receipt: Receipt) -> None:
    db.execute(
        insert(receipts), {"match": match, "report": report, "digest": digest, "body": as_json(receipt)}
    )


def find(db: Db, match: str, report: str) -> tuple[str, Receipt] | None:
    """With the digest of the request that it answered."""
    locks.take_one(db, "match", match)
    row = db.execute(select(receipts.c.digest, receipts.c.body).filter_by(match=match, report=report)).first()
    return (row.digest, msgspec.json.decode(row.body, type=Receipt)) if row else None
