"""What has happened elsewhere that a tournament must follow, until its timer reads it.

Leaving news takes no lock of the tournament's, so a socket or a match never waits for one.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import BigInteger, ColumnElement, Integer, Text, bindparam, cast, delete, insert, select

from ladderhall.core.matches.record import Match
from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import entrant_players, tournament_news, tournaments
from ladderhall.store.tournaments.tournaments import NOT_OVER

# A player may be free to play, lost their sockets `at` a time, or is excused until then.
Presence: TypeAlias = Literal["free", "dropped", "excused"]
# A player has been disqualified or reinstated, or has a new name or avatar.
Account: TypeAlias = Literal["standing", "profile"]


class News(NamedTuple):
    """`subject` is a player, or a match that has ended or has another result."""

    kind: Literal["match"] | Presence | Account
    subject: str
    at: int


_c, _p = tournament_news.c, entrant_players.c


def _telling(*conditions: ColumnElement[bool]) -> Query:
    told = select(
        _p.tournament, cast(bindparam("news"), Text), _p.player, cast(bindparam("time"), BigInteger)
    )
    told = told.join(tournaments).where(among(_p.player), *conditions)
    return Query(insert(tournament_news).from_select(["tournament", *News._fields], told).returning(_c.id))


_TELL_RUNNING = _telling(_p.contending, tournaments.c.state == "running")
_TELL = {
    "standing": _telling(tournaments.c.state != "cancelled"),
    "profile": _telling(NOT_OVER),
}
_ADD = Insertion(tournament_news, "tournament", *News._fields)
_OLDEST = Query(
    select(_c.id, *_c[News._fields])
    .filter_by(tournament=bindparam("of"))
    .order_by(_c.id)
    .limit(bindparam("most", type_=Integer))
)
_REMOVE = Query(delete(tournament_news).where(among(_c.id)))


def of_matches(db: Db, ended: Collection[Match], now: int) -> bool:
    """For the tournament of each that has one. Says whether any did."""
    own = [match for match in ended if match.origin.kind == "tournament"]
    _ADD.run(db, [(match.origin.id, *News("match", match.id, now)) for match in own])
    return bool(own)


def of_players(db: Db, kind: Presence | Account, players: Collection[str], at: int) -> bool:
    """For each tournament that it concerns. Says whether there was one."""
    locks.take(db, "player", players)
    return bool(_TELL.get(kind, _TELL_RUNNING).run(db, news=kind, time=at, ids=players))


def take(db: Db, tournament: str, most: int) -> list[News]:
    """Removes the oldest."""
    if rows := _OLDEST.run(db, of=tournament, most=most):
        _REMOVE.run(db, ids=[row[0] for row in rows])
    return [News(*row[1:]) for row in rows]
