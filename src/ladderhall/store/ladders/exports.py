"""A ladder's whole ledger, match by match."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Select, case, func, select

from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.ladders.imports import EntryRow
from ladderhall.store.schema import entries, players, standings

_ROWS_AT_ONCE = 2000
_e = entries.c
_CORRECTS = _e.reason == "correction"
_LIFETIME = func.coalesce(_e.lifetime, case((_e.rating.is_(None), 0), (_CORRECTS, -1), else_=1))
_LINES = select(_e.id, _e.match, _e.at, *(_e[name] for name in EntryRow._fields[:-1]), _LIFETIME)


class Scored(NamedTuple):
    """A match's entries, or else those that undid it. `ids` and `entry_rows` go together."""

    match: str
    at: int
    ids: list[int]
    entry_rows: list[EntryRow]


def imported(db: Db, ladder: str, edition: int) -> Iterator[Scored]:
    return _grouped(db, _LINES.where(_e.ladder == ladder, _e.edition == edition).order_by(_e.id), False)


def live(db: Db, ladder: str, after: int, up_to: int) -> Iterator[Scored]:
    """Between two entry ids, in the order of their first entries."""
    first = func.min(_e.id).over(partition_by=(_e.match, _CORRECTS))
    query = _LINES.where(_e.ladder == ladder, _e.edition == 0, _e.id > after, _e.id <= up_to)
    return _grouped(db, query.order_by(first, _e.id), True)


def names(db: Db, ladder: str) -> dict[str, str]:
    ranked = select(standings.c.player).where(editions.of(standings, ladder))
    rows = db.execute(select(players.c.id, players.c.name).where(players.c.id.in_(ranked)))
    return {row.id: row.name for row in rows}


def _grouped(db: Db, query: Select[*tuple[Any, ...]], corrections_apart: bool) -> Iterator[Scored]:
    rows = db.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
    for (match, _), group in groupby(
        rows, lambda r: (r.match, corrections_apart and r.reason == "correction")
    ):
        own = list(group)
        yield Scored(
            match, max(row.at for row in own), [row.id for row in own], [EntryRow(*row[3:]) for row in own]
        )
