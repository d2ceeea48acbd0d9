"""The log of what keys have done. Rows are only ever added."""

from dataclasses import asdict, dataclass

from sqlalchemy import insert, select

from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import audit_log


@dataclass(frozen=True, slots=True)
class Action:
    at: int
    key: str
    key_name: str
    action: str
    subject: str
    detail: str


def add(db: Db, action: Action) -> None:
    db.execute(insert(audit_log), asdict(action))


def page(db: Db, before: int | None, limit: int) -> list[tuple[int, Action]]:
    """With their ids, newest first."""
    query = select(audit_log).order_by(audit_log.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(audit_log.c.id < before)
    return [(row.id, Action(*row[1:])) for row in db.execute(query)]
