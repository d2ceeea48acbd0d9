"""The leaves and declined ready checks that lead to a cooldown."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select

from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import strikes

_c = strikes.c
_ADD = Insertion(strikes, existing="kept")
_REMOVE = delete(strikes).where(among(_c.player), _c.subject == bindparam("which"))
_SINCE = select(_c.player, _c.at).where(among(_c.player), _c.at > bindparam("since")).order_by(_c.at)


def add(db: Db, players: Collection[str], subject: str, at: int) -> None:
    """`subject` is the match or the proposal, which counts once."""
    locks.take(db, "player", players)
    _ADD.run(db, [(player, subject, at) for player in sorted(players)])


def remove(db: Db, players: Collection[str], subject: str) -> None:
    locks.take(db, "player", players)
    if players:
        db.execute(_REMOVE, {"ids": list(players), "which": subject})


def times(db: Db, players: Collection[str], since: int) -> dict[str, list[int]]:
    """Oldest first."""
    locks.take(db, "player", players)
    found: dict[str, list[int]] = {}
    for player, at in db.execute(_SINCE, {"ids": list(players), "since": since}):
        found.setdefault(player, []).append(at)
    return found
