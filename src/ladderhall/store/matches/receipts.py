"""What was replied to each report and result, so that a repeat gets the same reply."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from sqlalchemy import select

from ladderhall.core.matches.record import Rated
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, given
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


_ADD = Insertion(receipts)
_asked = given("asked", "match", "report")
_FIND = Query(
    select(receipts).join(
        _asked, (receipts.c.match == _asked.c.match) & (receipts.c.report == _asked.c.report)
    )
)
_DECODE = msgspec.json.Decoder(Receipt).decode


def add(db: Db, made: Sequence[tuple[str, str, str, Receipt]]) -> None:
    """Each comes after its match, its report's id and its request's digest."""
    _ADD.run(db, [(*key, as_json(receipt)) for *key, receipt in made])


def find(db: Db, reports: Sequence[tuple[str, str]]) -> dict[tuple[str, str], tuple[str, Receipt]]:
    """By match and report, each with the digest of the request that it answered."""
    locks.take(db, "match", [match for match, _ in reports])
    rows = _FIND.run(db, asked=reports) if reports else ()
    return {(match, report): (digest, _DECODE(body)) for match, report, digest, body in rows}
