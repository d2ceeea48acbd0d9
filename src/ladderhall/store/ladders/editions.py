"""Which of a ladder's rows count. Its edition is its latest published import's id, or 0 if it has none."""

from sqlalchemy import ColumnElement, Table, and_, bindparam, func, literal_column, or_, select

from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import entries, imports

_PUBLISHED = imports.c.state == literal_column("'published'")
_LATEST = select(func.coalesce(func.max(imports.c.id), literal_column("0"))).where(_PUBLISHED)
_NUMBER = _LATEST.where(imports.c.ladder == bindparam("ladder"))

ENTRY_COUNTS = or_(entries.c.edition == 0, entries.c.edition.in_(select(imports.c.id).where(_PUBLISHED)))


def number(db: Db, ladder: str) -> int:
    found: int = db.execute(_NUMBER, {"ladder": ladder}).scalar_one()
    return found


def of(table: Table, ladder: str) -> ColumnElement[bool]:
    current = _LATEST.where(imports.c.ladder == ladder).scalar_subquery()
    return and_(table.c.ladder == ladder, table.c.edition == current)


def of_bound_ladder(table: Table) -> ColumnElement[bool]:
    """For a statement that is built once, and given its `ladder` when it runs."""
    return and_(table.c.ladder == bindparam("ladder"), table.c.edition == _NUMBER.scalar_subquery())


def is_current(table: Table) -> ColumnElement[bool]:
    """For a query over every ladder."""
    return table.c.edition == _LATEST.where(imports.c.ladder == table.c.ladder).scalar_subquery()
