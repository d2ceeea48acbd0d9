"""All that is stored of one player, found through the schema's `owner` columns."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Column, or_, select, update

from ladderhall.core.matches.table.state import Table
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Change
from ladderhall.store.database.errors import Conflict
from ladderhall.store.database.transactions import Db
from ladderhall.store.privacy import ticket_mentions
from ladderhall.store.retention import delete_some
from ladderhall.store.schema import matches, metadata, players, reports, seats, tickets
from ladderhall.store.summaries import activity, names

_REWRITE = Change(matches, "seq", "body", unchanged="seq")


def export(db: Db, player: str) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for table in metadata.sorted_tables:
        owners = [column for column in table.c if column.info.get("export") or column is players.c.id]
        if owners:
            shown = select(*(column for column in table.c if not column.info.get("private")))
            query = shown.where(or_(*(column == player for column in owners))).order_by(*table.primary_key)
            found[table.name] = [dict(row) for row in db.execute(query).mappings()]
    return found | {"tickets": ticket_mentions.export(db, player)}


def empty(db: Db, player: str, name: str, avatar: str) -> None:
    """The player's row stays, because the ledgers and other people's matches refer to it."""
    db.execute(update(reports).filter_by(reporter=player).values(text=""))
    db.execute(
        update(players).filter_by(id=player).values(name=name, avatar=avatar, plate=None, deleted=True)
    )
    names.forget(db, [player])


def erase_rows(db: Db, player: str, most: int) -> bool:
    """Up to `most` from each table. Says whether there may be more."""
    closed = select(tickets.c.closed_at).where(tickets.c.player == player, tickets.c.closed_at.is_not(None))
    activity.mark_stale(db, db.scalars(closed))
    return most in [delete_some(db, column.table, column == player, most) for column in _erased()]


def seats_of(db: Db, player: str, after: int, most: int) -> dict[int, str]:
    """Each seat's id and its match, oldest first."""
    query = select(seats.c.id, seats.c.match).where(seats.c.player == player, seats.c.id > after)
    return dict(db.execute(query.order_by(seats.c.id).limit(most)).all())


def rewrite(db: Db, changed: Sequence[Table]) -> None:
    """For a change that is no step, and that leaves the tables' timers alone."""
    # A move that another node has in hand must not put the old body back.
    after = [replace(table, seq=table.seq + table.live) for table in changed]
    rows = [(new.seq, as_json(new), old.match.id, old.seq) for old, new in zip(changed, after, strict=True)]
    if _REWRITE.run(db, rows) < len(rows):
        raise Conflict


def _erased() -> Iterator[Column[Any]]:
    """Rows that others point to go last."""
    return (
        column for table in reversed(metadata.sorted_tables) for column in table.c if column.info.get("erase")
    )
