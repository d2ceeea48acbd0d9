"""The outbox of updates for other nodes. Each node commits its numbers in order."""

from sqlalchemy import bindparam, delete, func, insert, select

from ladderhall.store.database.queries import Query
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import outbox

_ADD = Query(insert(outbox))
_AFTER = (
    select(outbox.c.number, outbox.c.body)
    .where(outbox.c.node == bindparam("node"), outbox.c.number > bindparam("after"))
    .order_by(outbox.c.number)
)


def add(db: Db, node: str, number: int, at: int, body: str) -> None:
    _ADD.run(db, node=node, number=number, at=at, body=body)


def after(db: Db, node: str, number: int) -> list[tuple[int, str]]:
    return [(row.number, row.body) for row in db.execute(_AFTER, {"node": node, "after": number})]


def latest(db: Db) -> dict[str, int]:
    query = select(outbox.c.node, func.max(outbox.c.number)).group_by(outbox.c.node)
    return dict(db.execute(query).all())


def forget(db: Db, before: int) -> None:
    db.execute(delete(outbox).where(outbox.c.at < before))
