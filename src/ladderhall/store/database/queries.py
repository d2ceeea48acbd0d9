"""Statements that are compiled once and go straight to the driver, for the calls that a busy hall repeats."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    ClauseElement,
    ColumnElement,
    Dialect,
    Select,
    Subquery,
    Text,
    TypeDecorator,
    bindparam,
    cast,
    column,
    literal_column,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.driver import on_driver
from ladderhall.store.database.transactions import Db


class _List(TypeDecorator[Collection[Any]]):
    impl, cache_ok = Text, True

    def process_bind_param(self, value: Collection[Any] | None, dialect: Dialect) -> str:
        return as_json(list(value or ()))


class _Elements(FunctionElement[Any]):
    name, inherit_cache = "elements", True


@compiles(_Elements)
def _spell_elements(element: _Elements, compiler: SQLCompiler, **how: Any) -> str:
    values = compiler.process(element.clauses, **how)
    sqlite = compiler.dialect.name == "sqlite"
    return f"json_each({values})" if sqlite else f"json_array_elements_text({values}::json)"


class _In(FunctionElement[bool]):
    inherit_cache = True


@compiles(_In)
def _spell_in(element: _In, compiler: SQLCompiler, **how: Any) -> str:
    tested, rows = (compiler.process(part, **how) for part in element.clauses)
    return (
        f"({tested} IN {rows})" if compiler.dialect.name == "sqlite" else f"({tested} = ANY (ARRAY {rows}))"
    )


def in_rows(tested: ColumnElement[Any], rows: Select[Any]) -> ColumnElement[bool]:
    """As IN, but PostgreSQL too finds the rows first, and then looks each of them up."""
    return _In(tested, rows.scalar_subquery()).as_comparison(1, 2)


def among(tested: ColumnElement[Any], name: str = "ids") -> ColumnElement[bool]:
    """Whether it is in the collection of that name. One statement, and so one plan, serves every length."""
    value = each_of(name)
    return in_rows(tested, select(cast(value, BigInteger) if tested.type.python_type is int else value))


def each_of(name: str) -> ColumnElement[str]:
    """The column of a table that has a row for each text in the collection of that name."""
    return _Elements(bindparam(name, type_=_List)).table_valued(column("value", Text)).c.value


class _Part(FunctionElement[str]):
    type, inherit_cache = Text(), True


@compiles(_Part)
def _spell_part(element: _Part, compiler: SQLCompiler, **how: Any) -> str:
    item, number = (compiler.process(part, **how) for part in element.clauses)
    sqlite = compiler.dialect.name == "sqlite"
    return f"json_extract({item}, '$[{number}]')" if sqlite else f"({item}::json ->> {number})"


def given(name: str, *columns: str) -> Subquery:
    """The tuples of texts in the collection of that name, as rows with these columns."""
    item = each_of(name)
    parts = (_Part(item, literal_column(str(number))).label(label) for number, label in enumerate(columns))
    return select(*parts).subquery(name)


class AsJsonList(FunctionElement[str]):
    """An aggregate: a column's values as the text of a JSON list, in any order. No rows may give null."""

    type, inherit_cache = Text(), True


@compiles(AsJsonList)
def _spell_json_list(element: AsJsonList, compiler: SQLCompiler, **how: Any) -> str:
    values = compiler.process(element.clauses, **how)
    return f"json_group_array({values})" if compiler.dialect.name == "sqlite" else f"json_agg({values})::text"


def nth(query: Select[Any], number: int) -> ColumnElement[Any]:
    """The one value of that row, counting from 1, or null. With no bound limit, one plan serves each run."""
    return query.limit(literal_column("1")).offset(literal_column(str(number - 1))).scalar_subquery()


class _Compiled(NamedTuple):
    text: str
    constants: dict[str, object]
    lists: list[str]
    order: Sequence[str] | None
    flags: list[int]
    """The columns for which SQLite gives 0 and 1."""


class Query:
    """Its values are text, integers, booleans and `among`'s collections. Its rows are plain tuples."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._by_dialect: dict[str, _Compiled] = {}

    def run(self, db: Db, **values: object) -> Sequence[Any]:
        own = self._by_dialect.get(db.dialect.name) or self._compile(db.dialect)
        values = own.constants | values
        for name in own.lists:
            values[name] = as_json(list(values[name]))  # type: ignore[call-overload]
        rows = on_driver(db, own.text, [[values[name] for name in own.order] if own.order else values]).rows
        return [_with_flags(row, own.flags) for row in rows] if own.flags else rows

    def _compile(self, dialect: Dialect) -> _Compiled:
        compiled: Any = self._statement.compile(dialect=dialect)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        columns = getattr(self._statement, "exported_columns", ()) if dialect.name == "sqlite" else ()
        self._by_dialect[dialect.name] = own = _Compiled(
            compiled.string,
            {name: bind.value for name, bind in binds.items() if not bind.required},
            [name for name, bind in binds.items() if isinstance(bind.type, _List)],
            compiled.positiontup,
            [number for number, own in enumerate(columns) if isinstance(own.type, Boolean)],
        )
        return own


def _with_flags(row: Sequence[Any], flags: list[int]) -> tuple[Any, ...]:
    values = list(row)
    for number in flags:
        if values[number] is not None:
            values[number] = bool(values[number])
    return tuple(values)
