"""Halls inside the benchmark's own process, and rows put into them in bulk."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg
from sqlalchemy import Table

from bench.postgres import INSTALL_HINT, Postgres, find_programs
from bench.speed.plugin.noughts import Noughts
from bench.speed.processes import Broken
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import load_rulebook
from ladderhall.services.clock import ManualClock
from ladderhall.services.hall import Hall
from ladderhall.services.rulebook import adoption
from ladderhall.store.database.transactions import Database, Db
from ladderhall.store.migrate import migrate
from ladderhall.store.schema import players

RULEBOOK = Path(__file__).with_name("rulebook.toml")
# In the middle of a season that has ended, so that a server on the real clock can close it.
SEASON, NOW = "2025-01", 1_736_942_400_000


@contextmanager
def opened(location: str, rulebook: Path = RULEBOOK, now: int = NOW) -> Iterator[Hall]:
    """Its clock stands still."""
    games = {**InstalledGames(), "noughts": Noughts()}
    with closing(Database(location)) as database:
        migrate(database)
        hall = Hall(database, load_rulebook(rulebook, games), games, ManualClock(now))
        hall.write(adoption.adopt)
        yield hall


def empty_databases() -> Iterator[tuple[str, str]]:
    """Each kind's name and location. It is gone once the next is asked for."""
    if (programs := find_programs()) is None:
        raise Broken(INSTALL_HINT)
    with TemporaryDirectory(prefix="ladderhall-scale-") as folder:
        yield "SQLite", str(Path(folder, "hall.db"))
    with Postgres(programs) as postgres:
        yield "PostgreSQL", postgres.url(postgres.create())


def analyse(hall: Hall) -> None:
    """As autovacuum would have, long before the tables grew so large."""
    if not hall.database.file:
        with hall.database.session() as session:
            session.execute("VACUUM ANALYZE")


def player_id(number: int) -> str:
    """They sort as their numbers do."""
    return f"simulated-{number:09}"


def add_players(db: Db, count: int) -> None:
    ids = map(player_id, range(count))
    copy_in(db, players, ((player, "Simulated", True, player, None, False, NOW) for player in ids))


def copy_in(db: Db, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Each row has the table's columns in order, less those that have a default."""
    columns = [column for column in table.c if column.server_default is None]
    driver, names = db.connection.driver_connection, ", ".join(f'"{column.name}"' for column in columns)
    assert driver
    if isinstance(driver, psycopg.Connection):
        # Checking a million foreign keys would take longer than the measure.
        driver.execute("SET LOCAL session_replication_role = replica")
        with driver.cursor().copy(f"COPY {table.name} ({names}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        driver.executemany(
            f"INSERT INTO {table.name} ({names}) VALUES ({', '.join('?' * len(columns))})", rows
        )
