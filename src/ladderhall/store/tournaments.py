"""Tournaments, each whole in one row, and an index of who is still in which."""

from collections.abc import Collection
from functools import lru_cache

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, bindparam, delete, insert, select, tuple_, update

from ladderhall.core.matches.record import Match
from ladderhall.core.tournaments.registration import Tournament
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import contenders, tournaments

# All its watchers read a tournament after each change.
_decoded = lru_cache(maxsize=8)(msgspec.json.Decoder(Tournament).decode)
_CONTENDED = Query(select(contenders.c.tournament).where(among(contenders.c.player)))
_WAKE = update(tournaments).where(tournaments.c.state == "running", among(tournaments.c.id))


def save(db: Db, tournament: Tournament, wake_at: int | None) -> None:
    locks.take_one(db, "tournament", tournament.id)
    columns = {name: getattr(tournament, name) for name in ("id", "state", "schedule", "starts_at")}
    body = as_json(tournament)
    put(db, tournaments, {**columns, "entrants": len(tournament.entrants), "wake_at": wake_at, "body": body})
    stored = set(db.scalars(select(contenders.c.player).filter_by(tournament=tournament.id)))
    current = tournament.contenders
    locks.take(db, "player", stored ^ current)
    if gone := stored - current:
        one = delete(contenders).filter_by(tournament=tournament.id, player=bindparam("gone"))
        db.execute(one, [{"gone": player} for player in gone])
    if new := current - stored:
        db.execute(insert(contenders), [{"tournament": tournament.id, "player": player} for player in new])


def rewrite(db: Db, tournament: Tournament) -> None:
    """For a change that leaves its timer and its contenders alone."""
    db.execute(update(tournaments).filter_by(id=tournament.id).values(body=as_json(tournament)))


def remove(db: Db, tournament: str) -> None:
    db.execute(delete(tournaments).filter_by(id=tournament))


def find(db: Db, tournament: str) -> Tournament | None:
    locks.take_one(db, "tournament", tournament)
    return next(iter(_where(db, tournaments.c.id == tournament)), None)


def page(db: Db, before: tuple[int, str] | None, limit: int) -> list[Tournament]:
    """The latest start first."""
    earlier = [tuple_(tournaments.c.starts_at, tournaments.c.id) < before] if before else []
    return _where(db, *earlier, limit=limit)


def not_over(db: Db) -> list[Tournament]:
    return _where(db, tournaments.c.state.in_(["registration", "check_in", "running"]))


def latest_of(db: Db, schedule: str) -> Tournament | None:
    locks.take_one(db, "name", f"schedule {schedule}")
    return next(iter(_where(db, tournaments.c.schedule == schedule, limit=1)), None)


def contended_by(db: Db, player: str) -> list[str]:
    return contended_by_any(db, [player])


def contended_by_any(db: Db, players: Collection[str]) -> list[str]:
    locks.take(db, "player", players)
    return sorted({key for (key,) in _CONTENDED.run(db, ids=players)})


def wake(db: Db, players: Collection[str], now: int, also: Collection[str] = ()) -> bool:
    """Wakes the running tournaments that may be waiting for these players, and says if there was one."""
    ids = [*contended_by_any(db, players), *also]
    locks.take(db, "tournament", ids)
    return bool(ids) and db.execute(_WAKE, {"ids": ids, "wake_at": now}).rowcount > 0


def reread(db: Db, match: Match, now: int) -> None:
    """Wakes the tournament of an ended match, even a finished one, if its bracket may now be wrong.

    Naming the match spares it reading all of its decided matches at every wake.
    """
    if (found := find(db, match.origin.id or "")) is None or match.id in found.to_reread:
        return
    pairings = (pairing for pairings in found.bracket for pairing in pairings)
    if any(pairing.match == match.id and (pairing.decision or match.annulled) for pairing in pairings):
        body = as_json(replace(found, to_reread=(*found.to_reread, match.id)))
        db.execute(update(tournaments).filter_by(id=found.id).values(body=body, wake_at=now))


def _where(db: Db, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Tournament]:
    query = select(tournaments.c.body).where(*conditions)
    query = query.order_by(tournaments.c.starts_at.desc(), tournaments.c.id.desc()).limit(limit)
    return [_decoded(body) for body in db.scalars(query)]
