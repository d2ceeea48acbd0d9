"""The sign-ins that players have linked."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field

from sqlalchemy import ColumnElement, delete, select

from ladderhall.rulebook.shop import Method
from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import identities


@dataclass(frozen=True, slots=True)
class Identity:
    issuer: str
    subject: str
    method: Method
    label: str | None
    password_hash: str | None = field(default=None, repr=False)


_COLUMNS = [identities.c[name] for name in Identity.__match_args__]
_LINKED = Query(select(identities.c.player).where(among(identities.c.player)))


def spellings(issuer: str) -> tuple[str, str]:
    """Providers and operators differ over the closing slash, and it makes no other issuer."""
    bare = issuer.rstrip("/")
    return bare, f"{bare}/"


def methods_of(db: Db, player: str) -> set[str]:
    locks.take_one(db, "player", player)
    return set(db.scalars(select(identities.c.method).filter_by(player=player)))


def linked(db: Db, players: Collection[str]) -> set[str]:
    """Those of these players who have one."""
    locks.take(db, "player", players)
    return {player for (player,) in _LINKED.run(db, ids=players)} if players else set()


def of_player(db: Db, player: str) -> list[Identity]:
    locks.take_one(db, "player", player)
    query = select(*_COLUMNS).filter_by(player=player).order_by(identities.c.created_at, identities.c.issuer)
    return [Identity(*row) for row in db.execute(query)]


def find(db: Db, issuer: str, subject: str) -> tuple[str, Identity] | None:
    """With the player whose it is."""
    query = select(identities.c.player, *_COLUMNS).filter_by(subject=subject).where(_of_issuer(issuer))
    query = query.order_by(identities.c.issuer != issuer)
    locks.take_one(db, "name", f"{spellings(issuer)[0]} {subject}")
    row = locks.found(
        db, "player", lambda: db.execute(query).first(), lambda row: [row.player] if row else []
    )
    return (row.player, Identity(*row[1:])) if row else None


def save(db: Db, player: str, identity: Identity, now: int) -> None:
    locks.take_one(db, "player", player)
    put(db, identities, {"player": player, "created_at": now, **asdict(identity)})


def remove(db: Db, player: str, issuer: str) -> None:
    locks.take_one(db, "player", player)
    db.execute(delete(identities).filter_by(player=player).where(_of_issuer(issuer)))


def _of_issuer(issuer: str) -> ColumnElement[bool]:
    return identities.c.issuer.in_(spellings(issuer))
