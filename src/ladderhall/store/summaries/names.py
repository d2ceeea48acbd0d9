"""An index of the text inside players' names. Text is in a name if one of the name's endings begins with it.

A new or changed name differs from its player's `indexed_name` until the timer has indexed it, so nothing that
writes a name need know of this.
"""

from collections.abc import Collection

from sqlalchemy import BigInteger, Text, bindparam, delete, func, literal_column, select, union, update

from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among, nth
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import name_endings, players

AT_ONCE = 300
_LONGEST = 32
# Lower case depends on the database's locale for these: a dotless i, and the dot of a dotted capital.
_ALIKE = {0x131: "i", 0x307: None}

_p, _e = players.c, name_endings.c
_WAITING = _p.indexed_name != _p.name
_OLDEST = select(_p.id, _p.name, _p.indexed_name).where(_WAITING).order_by(_p.created_at)
_ADD = Insertion(name_endings, existing="kept")
_REMOVE = delete(name_endings).filter_by(ending=bindparam("text"), player=bindparam("who"))
_MARK = Query(update(players).where(among(_p.id)).values(indexed_name=_p.name))
_AFTER = bindparam("after", type_=Text)
# Planners take most players to be waiting. A range keeps them to the index, as does adding nothing to the id.
_FIRST, _LAST = (
    select(end(_p.created_at)).where(_WAITING).correlate(None).scalar_subquery()
    for end in (func.min, func.max)
)
_ALL_WAITING = _WAITING, _p.created_at.between(_FIRST, _LAST)
_CANDIDATES = Query(
    union(
        select(_e.player).where(
            _e.ending >= bindparam("low"), _e.ending < bindparam("high"), _e.player > _AFTER
        ),
        select(_p.id).where(
            *_ALL_WAITING, _p.id.concat("") > _AFTER, _p.name.icontains(bindparam("pattern"), escape="/")
        ),
    )
    .order_by(literal_column("1"))
    .limit(bindparam("most", type_=BigInteger))
)

IS_DUE = nth(_OLDEST.with_only_columns(_p.created_at), AT_ONCE) <= bindparam("settled", type_=BigInteger)
"""Fewer than a full run are quicker to search than to index."""


def update_some(db: Db) -> None:
    # A row that is skipped is being renamed, and one that is locked cannot be.
    rows = db.execute(_OLDEST.limit(AT_ONCE).with_for_update(key_share=True, skip_locked=True)).all()
    _remove(db, [(player, old) for player, _, old in rows])
    _ADD.run(db, sorted((ending, player) for player, name, _ in rows for ending in _endings(name)))
    _MARK.run(db, ids=[row.id for row in rows])


def forget(db: Db, ids: Collection[str]) -> None:
    """Leaves no trace of the names that were indexed for them."""
    query = select(_p.id, _p.indexed_name).where(among(_p.id)).with_for_update(key_share=True)
    _remove(db, [(player, name) for player, name in db.execute(query, {"ids": ids})])
    db.execute(update(players).where(_p.id.in_(ids)).values(indexed_name=""))


def candidates(db: Db, text: str, after: str, most: int) -> list[str] | None:
    """The next players by id whose names may hold the text. None for a text that the index cannot find."""
    if not (low := _folded(text).lstrip(" ")[:_LONGEST]):
        return None
    pattern = text.replace("/", "//").replace("%", "/%").replace("_", "/_")
    rows = _CANDIDATES.run(db, low=low, high=low + "\U0010ffff", pattern=pattern, after=after, most=most)
    return [player for (player,) in rows]


def _remove(db: Db, named: list[tuple[str, str]]) -> None:
    if rows := [{"text": ending, "who": player} for player, name in named for ending in _endings(name)]:
        db.execute(_REMOVE, rows)


def _endings(name: str) -> set[str]:
    folded = _folded(name)
    return {folded[start : start + _LONGEST] for start, first in enumerate(folded) if first != " "}


def _folded(text: str) -> str:
    """Texts that either database takes for the same are the same here."""
    return text.casefold().translate(_ALIKE)
