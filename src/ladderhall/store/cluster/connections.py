"""Open sockets, and which match each has on screen."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from ladderhall.store.database import locks
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import connections

_c = connections.c


class Socket(NamedTuple):
    visible: bool
    match: str | None


class Closed(NamedTuple):
    id: str
    player: str
    voice: str | None


_ADD = insert(connections)
_SHOW = update(connections).where(_c.id == bindparam("connection"))
_REMOVE = delete(connections).where(_c.node == bindparam("on")).returning(_c.id, _c.player, _c.voice)
_REMOVE_BY_ID, _REMOVE_BY_PLAYER = _REMOVE.where(among(_c.id)), _REMOVE.where(among(_c.player))
_OF_PLAYERS = Query(select(_c.player, _c.visible, _c.match).where(among(_c.player)))


def add(db: Db, players: Mapping[str, str], node: str) -> None:
    """`players` is by connection."""
    locks.take(db, "player", players.values())
    db.execute(_ADD, [{"id": key, "player": p, "node": node, "visible": True} for key, p in players.items()])


def set_visible(db: Db, connection: str, visible: bool, match: str | None) -> None:
    db.execute(_SHOW, {"connection": connection, "visible": visible, "match": match})


def remove(db: Db, ids: Sequence[str], node: str) -> list[Closed]:
    """Gives those that it found, in the order asked."""
    found = {row.id: Closed(*row) for row in db.execute(_REMOVE_BY_ID, {"ids": ids, "on": node})}
    locks.take(db, "player", [closed.player for closed in found.values()])
    return [found[connection] for connection in ids if connection in found]


def remove_some(db: Db, node: str, players: int) -> list[Closed]:
    """All that some of its players have on a node."""
    first = select(_c.player).filter_by(node=node).distinct().order_by(_c.player).limit(players)
    some = locks.found(db, "player", lambda: db.scalars(first).all(), list)
    return [Closed(*row) for row in db.execute(_REMOVE_BY_PLAYER, {"ids": some, "on": node})]


def remove_all(db: Db) -> None:
    db.execute(delete(connections))


def everyone(db: Db) -> list[str]:
    return list(db.scalars(select(connections.c.player).distinct()))


def of_players(db: Db, players: Collection[str]) -> dict[str, list[Socket]]:
    """Those who are online, each with their sockets."""
    locks.take(db, "player", players)
    found: dict[str, list[Socket]] = {}
    for player, visible, match in _OF_PLAYERS.run(db, ids=players):
        found.setdefault(player, []).append(Socket(visible, match))
    return found


def online(db: Db, players: Collection[str]) -> set[str]:
    return set(of_players(db, players))


def attending(db: Db, players: Collection[str]) -> dict[str, bool]:
    """Those who are online, each with whether a new match would be on their screen."""
    return {player: Socket(True, None) in sockets for player, sockets in of_players(db, players).items()}
