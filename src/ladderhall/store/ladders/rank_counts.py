"""Counts of placed standings by score and rounds, in three levels of detail. Ranks are summed from them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Table, bindparam, delete, text

from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import band_counts, rank_counts, score_counts

# A power of two, so that `score & -BAND` is the lowest score of a band, in SQL as in Python.
BAND = 32


class RankKey(NamedTuple):
    ladder: str
    edition: int
    season: str
    score: int
    rounds: int


class CountTable:
    """A table that counts by some of a `RankKey`'s fields, with `width` scores to a row."""

    def __init__(self, table: Table, width: int = 1) -> None:
        self.table, self.width = table, width
        self.key = [name for name in RankKey._fields if name in table.c]
        key, values = ", ".join(self.key), ", ".join(f":{name}" for name in self.key)
        self._add = text(
            f"INSERT INTO {table.name} ({key}, players) VALUES ({values}, :players) "
            f"ON CONFLICT ({key}) DO UPDATE SET players = {table.name}.players + excluded.players"
        )
        self._drop_empty = delete(table).filter_by(players=0, **{name: bindparam(name) for name in self.key})

    def change(self, db: Db, changes: Mapping[RankKey, int]) -> None:
        summed: Counter[tuple[object, ...]] = Counter()
        for (*board, score, rounds), more in changes.items():
            summed[(*board, score & -self.width, rounds)[: len(self.key)]] += more
        for statement, keys in ((self._add, summed), (self._drop_empty, -summed)):
            if rows := [dict(zip(self.key, key, strict=True), players=n) for key, n in keys.items() if n]:
                db.execute(statement, rows)


COUNT_TABLES = (CountTable(rank_counts), CountTable(score_counts), CountTable(band_counts, BAND))


def change(db: Db, changes: Mapping[RankKey, int]) -> None:
    for table in COUNT_TABLES:
        table.change(db, changes)
