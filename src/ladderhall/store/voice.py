"""Who is in each match's voice chat. It is part of a connection's row, and so goes with it."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import connections

_c = connections.c


class Participant(NamedTuple):
    player: str
    session: int
    microphone: bool


def enter(db: Db, connection: str, match: str, session: int, microphone: bool) -> None:
    values = {"voice": match, "session": session, "microphone": microphone}
    db.execute(update(connections).filter_by(id=connection).values(values))


def set_microphone(db: Db, connection: str, microphone: bool) -> None:
    db.execute(update(connections).filter_by(id=connection).values(microphone=microphone))


def leave(db: Db, connection: str, match: str) -> bool:
    """Whether it was in the voice chat."""
    return _clear(db, _c.id == connection, _c.voice == match)


def remove(db: Db, match: str, players: Collection[str]) -> bool:
    """Whether any of them was in the voice chat."""
    locks.take(db, "player", players)
    return _clear(db, _c.player.in_(players), _c.voice == match)


def participants(db: Db, match: str) -> list[Participant]:
    query = select(_c.player, _c.session, _c.microphone).where(_c.voice == match).order_by(_c.session)
    return [Participant(*row) for row in db.execute(query)]


def _clear(db: Db, *conditions: ColumnElement[bool]) -> bool:
    cleared = update(connections).where(*conditions).values(voice=None, session=None, microphone=None)
    return db.execute(cleared).rowcount > 0
