"""How connections to SQLite and to PostgreSQL are pooled and set up.

Neither driver begins transactions by itself: `transactions` does.
"""

import os
import sqlite3
import ssl
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

from ladderhall.store.database import sqlite_file
from ladderhall.store.database.driver import send_inserts
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.database.postgres_connection import APPLICATION, PostgresConnection, Stalled
from ladderhall.store.database.postgres_url import PostgresUrl

READERS = 4
WRITERS = 6
WAITERS = 2
"""Further writers, for the jobs whose lock is stuck."""
PATIENCE_SECONDS = 5
# Room for the rows of a few thousand live tables, and the ends of their logs.
_CACHE_KIB = 16 * 1024
# Moves wait for a checkpoint. It copies each live table's pages only once, so a rarer one is hardly longer.
CHECKPOINT_BYTES = 64 * 1024 * 1024
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
# How long PostgreSQL may be silent before it is asked why. A server's players are waiting, and lose no time
# to a stall that is shorter than an outage. A command would have to start again.
SERVERS_SILENCE_SECONDS, COMMANDS_SILENCE_SECONDS = 2, 10


def for_postgresql(url: PostgresUrl, silence: float) -> Engine:
    parameters: dict[str, Any] = {
        "connect_timeout": PATIENCE_SECONDS,
        "tcp_user_timeout": PATIENCE_SECONDS * 2000,
        **url.parameters,
        "client_encoding": "utf8",
        "application_name": APPLICATION,
    }
    if parameters.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        _locate_system_roots()
    engine = create_engine(
        "postgresql+psycopg://",
        # And one each for the claim, and other nodes' updates: to listen, notify and read.
        pool_size=READERS + WRITERS + WAITERS + 4,
        # So that a quiet node opens few, and their statements stay prepared.
        pool_use_lifo=True,
        pool_timeout=PATIENCE_SECONDS,
        hide_parameters=True,
    )

    def opened(**adapters: Any) -> PostgresConnection:
        connection = PostgresConnection.connect(autocommit=True, **adapters, **parameters)
        connection.longest_silence = PATIENCE_SECONDS
        return connection

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, _arguments: Any, adapters: dict[str, Any]) -> PostgresConnection:
        connection = opened(**adapters)
        try:
            _prepare(connection, url.name)
        except BaseException:
            connection.close()
            raise
        connection.longest_silence, connection.second_line = silence, opened
        return connection

    event.listen(engine, "before_cursor_execute", send_inserts)
    return engine


def _prepare(connection: PostgresConnection, name: str) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
        raise DatabaseError(f"The database {name} is in {encoding}, which cannot hold every name. Use UTF8.")
    # A pooler greets its client with a process id of its own making, however idle it is.
    connection.pooled = _serving_process(connection) != connection.info.backend_pid
    if connection.pooled:
        # A prepared statement belongs to a session.
        connection.prepare_threshold = None


def _serving_process(connection: PostgresConnection) -> int:
    try:
        ((process,),) = connection.execute("SELECT pg_backend_pid()")
    except Stalled:
        # A pooler with no session to spare keeps a query waiting for minutes.
        raise Stalled("it let us in, but has no free connection to run a query on") from None
    return int(process)


def _locate_system_roots() -> None:
    """psycopg's wheel has an OpenSSL of its own, which looks for them in a folder that no system has."""
    paths = ssl.get_default_verify_paths()
    for variable, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
        if path:
            os.environ.setdefault(variable, path)


def for_sqlite(file: Path) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
        raise DatabaseError(
            f"This Python has SQLite {found}, and Ladderhall needs {needed} or later. "
            "Use a newer Python, as from `uv python install`, or PostgreSQL."
        )
    sqlite_file.require_one_name(file)
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": PATIENCE_SECONDS, "isolation_level": None},
        pool_size=READERS + 1,
        # A connection drops its cache when another has written, so the writer should keep to one.
        pool_use_lifo=True,
        hide_parameters=True,
    )
    event.listen(engine, "do_connect", lambda *_: sqlite_file.create(file))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            f"cache_size = -{_CACHE_KIB}",
            # `Database.write` makes the checkpoints, when the `-wal` file has outgrown this size.
            "wal_autocheckpoint = 0",
            f"journal_size_limit = {CHECKPOINT_BYTES}",
        ):
            connection.execute(f"PRAGMA {pragma}")
        # SQLite's own knows only ASCII.
        connection.create_function("lower", 1, lambda text: text and text.lower(), deterministic=True)

    return engine
