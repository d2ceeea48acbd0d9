"""Deleted accounts whose name is still being erased from past matches and tickets."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import erasures


class Progress(NamedTuple):
    """The ids of the last seat and ticket that have been dealt with."""

    seat: int = 0
    ticket: str = ""


def add(db: Db, player: str, wake_at: int) -> None:
    db.execute(insert(erasures), {"player": player, "wake_at": wake_at, **Progress()._asdict()})


def find(db: Db, player: str) -> Progress | None:
    locks.take_one(db, "player", player)
    row = db.execute(select(*erasures.c[Progress._fields]).filter_by(player=player)).first()
    return Progress(*row) if row else None


def save(db: Db, player: str, progress: Progress) -> None:
    db.execute(update(erasures).filter_by(player=player).values(progress._asdict()))


def remove(db: Db, player: str) -> None:
    db.execute(delete(erasures).filter_by(player=player))
