"""Restrictions. Each is a row of its own, so a short one cannot end a long one."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, and_, bindparam, or_, select

from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import restrictions

RestrictionKind: TypeAlias = Literal["ranked", "voice"]

MOST_LISTED = 100
DISQUALIFIES = and_(restrictions.c.disqualifies, restrictions.c.lifted_at.is_(None))


@dataclass(frozen=True, slots=True)
class Restriction:
    """It holds from its making, and `ends_at` is set when its time starts."""

    id: str
    player: str
    kind: RestrictionKind
    seconds: int
    reason: str
    report: str | None
    created_at: int
    ends_at: int | None = None
    lifted_at: int | None = None
    disqualifies: bool = False

    def started(self, now: int) -> "Restriction":
        return replace(self, ends_at=now + self.seconds * 1000)

    def holds(self, now: int) -> bool:
        return self.lifted_at is None and (self.ends_at is None or self.ends_at > now)


def save(db: Db, restriction: Restriction) -> None:
    locks.take_one(db, "player", restriction.player)
    put(db, restrictions, asdict(restriction))


def find(db: Db, restriction: str) -> Restriction | None:
    locks.take_one(db, "name", restriction)
    own = locks.found(
        db,
        "player",
        lambda: _where(db, restrictions.c.id == restriction),
        lambda own: [r.player for r in own],
    )
    return next(iter(own), None)


def of_player(db: Db, player: str) -> list[Restriction]:
    locks.take_one(db, "player", player)
    return _where(db, restrictions.c.player == player)


def holding(db: Db, player: str, now: int) -> list[Restriction]:
    locks.take_one(db, "player", player)
    return _where(db, restrictions.c.player == player, _holds(now))


def restricted(db: Db, players: Collection[str], kind: RestrictionKind, now: int) -> set[str]:
    locks.take(db, "player", players)
    return {player for (player,) in _RESTRICTED.run(db, ids=players, kind=kind, now=now)}


def disqualification(db: Db, player: str) -> Restriction | None:
    locks.take_one(db, "player", player)
    return next(iter(_where(db, restrictions.c.player == player, DISQUALIFIES)), None)


def barred_between(db: Db, players: Collection[str], since: int, until: int) -> set[str]:
    """Those who were kept from ranked play at some time in that span, other than by a disqualification."""
    c = restrictions.c
    query = select(c.player).filter_by(kind="ranked", disqualifies=False).where(c.player.in_(players))
    lasted = (or_(end.is_(None), end > since) for end in (c.ends_at, c.lifted_at))
    return set(db.scalars(query.where(c.created_at <= until, *lasted)))


def _holds(now: int | ColumnElement[int]) -> ColumnElement[bool]:
    running = or_(restrictions.c.ends_at.is_(None), restrictions.c.ends_at > now)
    return and_(restrictions.c.lifted_at.is_(None), running)


_RESTRICTED = Query(
    select(restrictions.c.player).where(
        among(restrictions.c.player), restrictions.c.kind == bindparam("kind"), _holds(bindparam("now"))
    )
)


def _where(db: Db, *conditions: ColumnElement[bool]) -> list[Restriction]:
    query = (
        select(restrictions).where(*conditions).order_by(restrictions.c.created_at.desc(), restrictions.c.id)
    )
    return [Restriction(**row) for row in db.execute(query.limit(MOST_LISTED)).mappings()]
