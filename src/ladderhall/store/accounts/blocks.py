"""Who has blocked whom."""

from collections.abc import Collection

from sqlalchemy import delete, select

from ladderhall.store.database import locks, queries
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import blocks, searchers

_c = blocks.c
_ADD = Insertion(blocks, existing="kept")
_PAIRS = select(_c.player, _c.other)
_OF_PLAYERS = queries.Query(_PAIRS.where(queries.among(_c.player)))
_OF_SEARCHERS = _PAIRS.where(
    *(column.in_(select(searchers.c.player)) for column in (_c.player, _c.other.concat("")))
)
# More than the players around a new ticket, who are named before they are stored as searching.
_MOST_NAMED = 2000


def add(db: Db, player: str, other: str, now: int) -> None:
    locks.take(db, "player", [player, other])
    _ADD.run(db, [(player, other, now)])


def remove(db: Db, player: str, other: str) -> None:
    locks.take(db, "player", [player, other])
    db.execute(delete(blocks).filter_by(player=player, other=other))


def of_player(db: Db, player: str) -> dict[str, int]:
    """Each with when, the newest first."""
    locks.take_one(db, "player", player)
    return dict(
        db.execute(select(_c.other, _c.at).filter_by(player=player).order_by(_c.at.desc(), _c.other)).all()
    )


def among(db: Db, players: Collection[str]) -> set[tuple[str, str]]:
    """Each pair in both orders. If the players are many, they must all be searching."""
    named = set(players)
    rows = db.execute(_OF_SEARCHERS) if len(named) > _MOST_NAMED else _OF_PLAYERS.run(db, ids=named)
    return {pair for a, b in rows if a in named and b in named for pair in ((a, b), (b, a))}
