"""The items of each ladder's record, their formulas, and the changes that a rebuild has missed."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256

import msgspec
from msgspec import Struct
from sqlalchemy import Select, bindparam, delete, func, select, tuple_

from ladderhall.core.ladders.record import Change, Item, Position
from ladderhall.rulebook.ladders import Formula
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.schema import edit_receipts, formulas, record_changes, results

_ROWS_AT_ONCE = 2000
# The migration puts the balances that it makes before any result.
_BALANCES_AT = -(2**61)
_r = results.c
_ITEMS = msgspec.json.Decoder(Item)
_ADD = Insertion(results)
_ADD_FORMULA = Insertion(formulas, existing="kept")
_LOG = Insertion(record_changes, "ladder", "body")
_COUNTING = select(_r.body).where(_r.ladder == bindparam("ladder"), editions.counts(results))
# Adding nothing keeps the planner to the ids' index. It would walk a ladder that has no statistics.
_OWN = _r.ladder.concat("") == bindparam("ladder")
_FIND = Query(select(_r.body).where(among(_r.id), _OWN, editions.counts(results)))
_TAKE = delete(results).where(_r.id == bindparam("id"), _OWN).returning(_r.edition)
_IN_ORDER = _COUNTING.order_by(_r.at, _r.number)


class Missed(Struct, frozen=True):
    """One write's changes to the record, and everyone whose scores it changed."""

    changes: Sequence[Change]
    players: Sequence[str]


def add(db: Db, ladder: str, edition: int, items: Sequence[Item]) -> None:
    _ADD.run(db, [(ladder, item.at, item.number, item.id, edition, as_json(item)) for item in items])


def save(db: Db, ladder: str, changes: Sequence[Change]) -> None:
    add(db, ladder, 0, [change.new for change in changes if change.old is None])
    for change in changes:
        if change.old:
            # Its time is part of its key.
            edition = db.execute(_TAKE, {"ladder": ladder, "id": change.old.id}).scalar_one()
            add(db, ladder, edition, [change.new])


def find(db: Db, ladder: str, ids: Collection[str]) -> dict[str, Item]:
    locks.take_one(db, "ladder", ladder)
    found = (_ITEMS.decode(body) for (body,) in _FIND.run(db, ladder=ladder, ids=ids))
    return {item.id: item for item in found}


def in_order(
    db: Db, ladder: str, numbers: tuple[int, int] | None = None, without: Collection[int] = ()
) -> Iterator[Item]:
    """Those with `numbers` from the first to the second, less those of some imports."""
    query = _IN_ORDER.where(_r.number.between(*numbers)) if numbers else _IN_ORDER
    return _streamed(db, ladder, query.where(_r.edition.not_in(without)) if without else query)


def _streamed(db: Db, ladder: str, query: Select[str]) -> Iterator[Item]:
    with db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE), {"ladder": ladder}) as rows:
        for some in rows.partitions():
            yield from _ITEMS.decode_lines("\n".join([row[0] for row in some]))


def between(db: Db, ladder: str, since: int, until: int = 2**62) -> Iterator[Item]:
    return _streamed(db, ladder, _IN_ORDER.where(_r.at.between(since, until)))


def latest(db: Db, ladder: str, before: Position | None, limit: int) -> list[Item]:
    """Newest first."""
    query = _COUNTING.where(_r.at > _BALANCES_AT).order_by(_r.at.desc(), _r.number.desc()).limit(limit)
    query = query.where(tuple_(_r.at, _r.number) < before) if before else query
    return list(map(_ITEMS.decode, db.scalars(query, {"ladder": ladder})))


def count_after(db: Db, ladder: str, number: int) -> int:
    counting = _r.ladder == ladder, _r.number > number, editions.counts(results)
    return db.execute(select(func.count()).where(*counting)).scalar_one()


def has_live(db: Db, ladder: str) -> bool:
    return db.scalar(select(_r.number).filter_by(ladder=ladder, edition=0).limit(1)) is not None


def last_time_up_to(db: Db, ladder: str, number: int) -> int | None:
    at: int | None = db.scalar(select(func.max(_r.at)).where(_r.ladder == ladder, _r.number <= number))
    return at


@lru_cache(maxsize=1024)
def formula_id(formula: Formula) -> str:
    return sha256(formula.model_dump_json().encode()).hexdigest()[:12]


def add_formulas(db: Db, used: Collection[Formula]) -> None:
    _ADD_FORMULA.run(db, [(formula_id(formula), formula.model_dump_json()) for formula in used])


def formula(db: Db, id_: str) -> Formula:
    return _formula(db.execute(select(formulas.c.body).filter_by(id=id_)).scalar_one())


def log_missed(db: Db, ladder: str, missed: Missed) -> None:
    _LOG.run(db, [(ladder, as_json(missed))])


def last_missed(db: Db, ladder: str) -> int:
    return db.scalar(select(func.max(record_changes.c.id)).filter_by(ladder=ladder)) or 0


def missed_after(db: Db, ladder: str, after: int, limit: int) -> dict[int, Missed]:
    c = record_changes.c
    query = select(c.id, c.body).where(c.ladder == ladder, c.id > after).order_by(c.id).limit(limit)
    return {id_: msgspec.json.decode(body, type=Missed) for id_, body in db.execute(query)}


def forget_missed(db: Db, ladder: str) -> None:
    db.execute(delete(record_changes).filter_by(ladder=ladder))


def receipt(db: Db, ladder: str, id_: str) -> tuple[str, str] | None:
    """The digest of an edit's request, and its reply."""
    locks.take_one(db, "ladder", ladder)
    query = select(edit_receipts.c.digest, edit_receipts.c.body).filter_by(ladder=ladder, id=id_)
    return next(((digest, body) for digest, body in db.execute(query).all()), None)


def add_receipt(db: Db, ladder: str, id_: str, digest: str, reply: object) -> None:
    db.execute(
        edit_receipts.insert(), {"ladder": ladder, "id": id_, "digest": digest, "body": as_json(reply)}
    )


# A newer release may have stored keys that this one lacks.
@lru_cache(maxsize=1024)
def _formula(body: str) -> Formula:
    return Formula.model_validate_json(body, extra="ignore")
