"""Each ladder's head row, which says which of its editions counts."""

from typing import NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import (
    ColumnElement,
    Table,
    and_,
    bindparam,
    func,
    insert,
    literal_column,
    or_,
    select,
    update,
)

from ladderhall.core.ladders.record import Cause, Edit, Position
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion, Lookup
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import editions, ladders

BEFORE_EVERYTHING: Position = (-(2**62), 0)


class Basis(Struct, frozen=True, omit_defaults=True):
    """How an edition was scored."""

    horizon: Position = BEFORE_EVERYTHING
    """A change at or before this needs a rebuild."""
    past: int = 0
    """Balances stand in for the items up to this number."""
    formula: str | None = None
    rerated: int = 0
    """`formula` replaces that of each item up to this number."""


class Pending(Struct, frozen=True):
    number: int
    cause: Cause
    subject: str


class Head(Struct):
    ladder: str
    edition: int = 0
    last_number: int = 0
    basis: Basis = Basis()
    staging: int | None = None
    leased_until: int | None = None
    pending: Pending | None = None

    def next_number(self) -> int:
        self.last_number += 1
        return self.last_number

    def defer(self, edit: Edit) -> None:
        self.pending = Pending(self.next_number(), *edit)


class Import(NamedTuple):
    edition: int
    digest: str


_HEAD = Lookup(ladders, *ladders.c.keys())
_SAVE = Insertion(ladders, existing="replaced")
_PUBLISHED = select(editions.c.id).where(editions.c.state == literal_column("'published'"))


def head(db: Db, ladder: str) -> Head:
    locks.take_one(db, "ladder", ladder)
    for _, edition, last_number, basis, staging, leased_until, pending in _HEAD.run(db, [ladder], lock=False):
        basis = msgspec.json.decode(basis, type=Basis)
        pending = pending and msgspec.json.decode(pending, type=Pending)
        return Head(ladder, edition, last_number, basis, staging, leased_until, pending)
    return Head(ladder)


def save(db: Db, own: Head) -> None:
    basis, pending = as_json(own.basis), own.pending and as_json(own.pending)
    _SAVE.run(db, [(own.ladder, own.edition, own.last_number, basis, own.staging, own.leased_until, pending)])


def with_records(db: Db) -> list[str]:
    return list(db.scalars(select(ladders.c.id).order_by(ladders.c.id)))


def of(table: Table, ladder: str) -> ColumnElement[bool]:
    return and_(table.c.ladder == ladder, table.c.edition == current(ladder))


def of_bound_ladder(table: Table) -> ColumnElement[bool]:
    """For a statement that is built once, and given its `ladder` when it runs."""
    return and_(table.c.ladder == bindparam("ladder"), table.c.edition == current(bindparam("ladder")))


def is_current(table: Table) -> ColumnElement[bool]:
    """For a query over every ladder."""
    return table.c.edition == current(table.c.ladder)


def counts(table: Table) -> ColumnElement[bool]:
    """For the record and the ledger, to which each published edition only adds."""
    return or_(table.c.edition == 0, table.c.edition.in_(_PUBLISHED))


def imports(db: Db, ladder: str) -> list[Import]:
    query = _PUBLISHED.add_columns(editions.c.digest).where(
        editions.c.ladder == ladder, editions.c.digest != ""
    )
    return [Import(*row) for row in db.execute(query.order_by(editions.c.id))]


def begin(db: Db, ladder: str, digest: str, now: int) -> int:
    """Drops any other that is being staged."""
    db.execute(update(editions).filter_by(ladder=ladder, state="staging").values(state="dropped"))
    row = {"ladder": ladder, "state": "staging", "digest": digest, "created_at": now}
    edition: int = db.execute(insert(editions).returning(editions.c.id), row).scalar_one()
    return edition


def publish(db: Db, edition: int, announce_at: int | None) -> None:
    db.execute(
        update(editions).filter_by(id=edition).values(state="published", announced=0, wake_at=announce_at)
    )


def drop(db: Db, *dropped: int) -> None:
    db.execute(update(editions).where(editions.c.id.in_(dropped)).values(state="dropped", wake_at=None))


def unannounced(db: Db, edition: int) -> tuple[str, int] | None:
    """Its ladder, and the last of its entries that has been announced."""
    query = select(editions.c.ladder, editions.c.announced).filter_by(id=edition)
    query = query.where(editions.c.wake_at.is_not(None))
    rows = locks.found(
        db, "ladder", lambda: db.execute(query).all(), lambda rows: [row.ladder for row in rows]
    )
    return next(((ladder, announced) for ladder, announced in rows), None)


def note_announced(db: Db, edition: int, entry: int, wake_at: int | None) -> None:
    db.execute(update(editions).filter_by(id=edition).values(announced=entry, wake_at=wake_at))


def current(ladder: object) -> ColumnElement[int]:
    found = select(ladders.c.edition).where(ladders.c.id == ladder).scalar_subquery()
    return func.coalesce(found, literal_column("0"))
