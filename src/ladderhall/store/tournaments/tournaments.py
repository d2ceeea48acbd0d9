"""Each tournament's own row."""

import msgspec
from sqlalchemy import ColumnElement, bindparam, delete, or_, select, tuple_

from ladderhall.core.tournaments.tournament import Tournament
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import entrant_players, tournaments

NOT_OVER = or_(*(tournaments.c.state == state for state in ("registration", "check_in", "running")))

_decoded = msgspec.json.Decoder(Tournament).decode
_FIND = Query(select(tournaments.c.body).filter_by(id=bindparam("id")))
_SAVE = Insertion(tournaments, existing="replaced")


def save(db: Db, tournament: Tournament, wake_at: int | None) -> None:
    locks.take_one(db, "tournament", tournament.id)
    searched = (tournament.state, tournament.schedule, tournament.starts_at, tournament.size, wake_at)
    _SAVE.run(db, [(tournament.id, *searched, as_json(tournament))])


def remove(db: Db, tournament: str) -> None:
    """For one without entrants."""
    db.execute(delete(tournaments).filter_by(id=tournament))


def find(db: Db, tournament: str) -> Tournament | None:
    locks.take_one(db, "tournament", tournament)
    return next((_decoded(body) for (body,) in _FIND.run(db, id=tournament)), None)


def page(db: Db, before: tuple[int, str] | None, limit: int) -> list[Tournament]:
    """The latest start first."""
    earlier = [tuple_(tournaments.c.starts_at, tournaments.c.id) < before] if before else []
    return _where(db, *earlier, limit=limit)


def not_over(db: Db) -> list[Tournament]:
    return _where(db, NOT_OVER)


def entered_by(db: Db, player: str) -> list[Tournament]:
    return _where(db, tournaments.c.id.in_(select(entrant_players.c.tournament).filter_by(player=player)))


def latest_of(db: Db, schedule: str) -> Tournament | None:
    locks.take_one(db, "name", f"schedule {schedule}")
    return next(iter(_where(db, tournaments.c.schedule == schedule, limit=1)), None)


def _where(db: Db, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Tournament]:
    query = select(tournaments.c.body).where(*conditions)
    query = query.order_by(tournaments.c.starts_at.desc(), tournaments.c.id.desc()).limit(limit)
    return [_decoded(body) for body in db.scalars(query)]
