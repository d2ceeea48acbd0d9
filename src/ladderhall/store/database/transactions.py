"""A database's transactions, and a server's claim to it: the same on SQLite and PostgreSQL.

Every lock and setting on PostgreSQL ends with its transaction, so that a pooler may share the sessions out.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias, TypeVar

import psycopg
from filelock import FileLock, Timeout
from sqlalchemy import Connection, text
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ladderhall.store.database import engines, locks, postgres_url, sqlite_file
from ladderhall.store.database.driver import joining_inserts, on_driver
from ladderhall.store.database.engines import COMMANDS_SILENCE_SECONDS, PATIENCE_SECONDS
from ladderhall.store.database.errors import (
    CommitUnknown,
    Conflict,
    DatabaseError,
    InUse,
    LockTimeout,
    Unavailable,
    kind_of,
)
from ladderhall.store.database.locks import NOTHING, WHOLE_HALL, Blocked, Busy, Lock, Patience, Wanted
from ladderhall.store.database.postgres_connection import APPLICATION, PostgresConnection

Db: TypeAlias = Connection

T = TypeVar("T")

_SERVER_LOCK = 0x4C48_0001
_TRIES = 8
# A lock that someone else holds would stall every reader.
_BRIEF_WAITS = "SET LOCAL lock_timeout = 500"
# Each of these is one round trip, as a bare BEGIN would be.
_BEGIN_READ = f"BEGIN ISOLATION LEVEL REPEATABLE READ; {_BRIEF_WAITS}"
# Not every pooler passes the name on. Stricter commits, which wait for a standby, are kept.
_BEGIN_WRITE = f"""
    BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL application_name = '{APPLICATION}';
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'
"""
# A statement keeps the plan that it got first. In a new hall that would be to read the whole of a table which
# is then small, until PostgreSQL next analyses it.
_BY_INDEX = "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off"
# A claim is a transaction that stays open. It writes nothing and keeps no snapshot, so VACUUM is not held up.
_BEGIN_CLAIM = """
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SELECT set_config(name, '0', true) FROM pg_settings
    WHERE name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')
"""
# A pooler that is told to pause or to stop waits for open transactions, and monitors report old ones.
_RENEW_CLAIM_SECONDS = 30
# It still syncs at a checkpoint, so the file cannot be damaged.
_NORMAL_SYNC = 1
_NOW = text("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint")


class Database:
    def __init__(self, location: str, silence: float = COMMANDS_SILENCE_SECONDS) -> None:
        self.location = location
        """With any password. `name` is for messages."""
        self.name = location
        self.file: Path | None = None
        self._claim: Db | None = None
        self._claim_shared = False
        self._claimed_at = 0.0
        self._idle_writers: list[Db] = []
        self._stuck: set[Lock | None] = set()
        """The locks that a write has waited for in vain, and none has had since."""
        if "://" in location:
            url = postgres_url.read(location)
            self.name, self._engine = url.name, engines.for_postgresql(url, silence)
            return
        if location.strip() in ("", ":memory:"):
            raise DatabaseError("The database must be a file path or a postgresql:// URL.")
        try:
            self.file = Path(location).expanduser().resolve()
            self._wal = sqlite_file.wal_of(self.file)
            self._engine = engines.for_sqlite(self.file)
        except (OSError, RuntimeError) as error:
            raise DatabaseError(f"Cannot use the database {location}: {error}") from None

    def run(
        self,
        job: Callable[[Db], T],
        wanted: Wanted = NOTHING,
        durable: bool = True,
        patience: Patience = "long",
    ) -> T:
        """Runs it as a write, and again while other writes come first. It raises `Blocked` if it gives up."""
        patient = patience == "long"
        if not patient and locks.ROWS in self._stuck and wanted.first != locks.ROWS:
            wanted = replace(wanted, row_wait=locks.HURRIED_WAIT)
        asked, busy, until = wanted, wanted.first, time.monotonic() + PATIENCE_SECONDS
        conflicts = 0
        while conflicts < 2 * _TRIES:
            began = False
            try:
                with self.write(wanted, durable) as db:
                    began = True
                    if asked.first:
                        # After a wait that ran out, it has begun with the lock that it waited for instead.
                        locks.take_one(db, *asked.first)
                    result = job(db)
                    self._stuck.discard(wanted.first)
                    return result
            except LockTimeout:
                busy = locks.ROWS if began else busy if wanted.others else wanted.first
                self._note_stuck(busy, wanted.whole_hall)
                if not patient or time.monotonic() > until:
                    raise Blocked(busy) from None
                wanted = replace(asked, first=busy, whole_hall=wanted.whole_hall)
            except Busy as error:
                if (busy := error.lock) and busy in self._stuck and not patient:
                    raise Blocked(busy) from None
                if busy and patience == "none":
                    raise Blocked(busy, stuck=False) from None
                conflicts += 1
                # One that needs new locks each time would otherwise never finish.
                whole_hall = busy is None or conflicts >= _TRIES
                wanted = replace(
                    wanted, others=frozenset() if whole_hall else error.needed, whole_hall=whole_hall
                )
            except Conflict:
                conflicts += 1
        raise DatabaseError(f"Cannot use the database {self.name}: other writers keep coming first")

    @contextmanager
    def write(self, wanted: Wanted = WHOLE_HALL, durable: bool = True) -> Iterator[Db]:
        """One attempt at a write. Commits on leaving, unless there was an exception.

        One that is not `durable` does not wait for the disk. The next durable one does so for both.
        """
        with self._errors(), self._writer() as db, nullcontext() if durable else self._unsynced(db):
            if self.file:
                self._checkpoint_if_due(db)
            db.begin()
            # On SQLite, a deferred transaction could fail to become a writer midway.
            begin = _BEGIN_WRITE if wanted.whole_hall else f"{_BEGIN_WRITE}; {_BY_INDEX}"
            on_driver(db, "BEGIN IMMEDIATE" if self.file else f"{begin}; {wanted.sql}", [()])
            if not (durable or self.file):
                db.exec_driver_sql("SET LOCAL synchronous_commit = off")
            with (
                nullcontext() if self.file else locks.tracked(db, self, wanted),
                nullcontext() if self.file or wanted.whole_hall else joining_inserts(db),
            ):
                yield db
            with self._errors(otherwise=DatabaseError if self.file else CommitUnknown):
                db.commit()

    @contextmanager
    def read(self, snapshot: bool = True, by_index: bool = False) -> Iterator[Db]:
        """Sees one moment throughout. With no `snapshot`, each statement sees its own and costs less.

        A snapshot that only looks rows up should be `by_index`, as a write is.
        """
        with self._errors(), self._engine.connect() as db:
            if snapshot:
                begin = f"{_BEGIN_READ}; {_BY_INDEX}" if by_index else _BEGIN_READ
                db.exec_driver_sql("BEGIN" if self.file else begin)
            try:
                yield db
            except DBAPIError:
                if getattr(not db.invalidated and db.connection.driver_connection, "broken", False):
                    # SQLAlchemy has not seen what failed on the driver. The idle connections are as dead.
                    db.invalidate()
                    self._engine.pool.dispose()
                raise
            if snapshot and not self.file:
                # A rollback would make psycopg forget the connection's prepared statements.
                db.commit()

    @contextmanager
    def claimed(self, shared: bool = False) -> Iterator[None]:
        """Keeps other servers out, apart from those on PostgreSQL whose claim is `shared` too.

        The claim ends with the process, however that ends.
        """
        self._claim_shared = shared
        with ExitStack() as held:
            if self.file:
                # Opening it first gives a missing folder the usual message.
                with self.read():
                    lock = FileLock(sqlite_file.lock_of(self.file), mode=sqlite_file.PRIVATE, blocking=False)
                try:
                    held.enter_context(lock)
                except OSError as error:
                    cause = f"Cannot use the database {self.name}: {error}"
                    raise self._taken() if isinstance(error, Timeout) else DatabaseError(cause) from None
                sqlite_file.make_private(self.file)
            else:
                with self._errors():
                    self._claim = held.enter_context(self._engine.connect())
                held.callback(self._release_claim, self._claim)
                self.keep_claim()
            yield

    def keep_claim(self) -> None:
        """PostgreSQL forgets a claim when it restarts, so this takes it again, or fails if it is taken."""
        if (db := self._claim) is None:
            return
        take = "pg_try_advisory_xact_lock_shared" if self._claim_shared else "pg_try_advisory_xact_lock"
        with self._errors():
            try:
                if time.monotonic() - self._claimed_at >= _RENEW_CLAIM_SECONDS:
                    db.rollback()
                if not db.in_transaction():
                    db.exec_driver_sql(_BEGIN_CLAIM)
                    self._claimed_at = time.monotonic()
                # Whoever holds it already just holds it once more. A prepared statement would keep its
                # snapshot until the next, and psycopg prepares nothing that has two parts.
                if not db.exec_driver_sql(f"SELECT {take}({_SERVER_LOCK}); SELECT").scalar():
                    raise self._taken()
            except BaseException:
                db.rollback()
                raise

    def now(self) -> int:
        """PostgreSQL's time."""
        with self._errors(), self._engine.connect() as db:
            at: int = db.execute(_NOW).scalar_one()
            return at

    @contextmanager
    def session(self, reusable: bool = True) -> Iterator[PostgresConnection]:
        """A PostgreSQL connection on which each statement commits by itself."""
        with self._errors(), self._engine.connect() as db:
            session = db.connection.driver_connection
            assert isinstance(session, PostgresConnection)
            try:
                yield session
            except psycopg.Error as error:
                reusable = False
                raise DatabaseError(self._cause(error)) from error
            finally:
                if not reusable:
                    db.invalidate()

    def close(self) -> None:
        while self._idle_writers:
            self._idle_writers.pop().close()
        self._engine.dispose()

    @contextmanager
    def _writer(self) -> Iterator[Db]:
        """On SQLite one connection is kept between writes, since the pool would add to every move."""
        try:
            db = self._idle_writers.pop()
        except IndexError:
            db = self._engine.connect()
        keep = False
        try:
            yield db
            keep = self.file is not None and not self._idle_writers
        finally:
            if keep:
                self._idle_writers.append(db)
            else:
                db.close()

    @contextmanager
    def _unsynced(self, db: Db) -> Iterator[None]:
        """SQLite takes the setting only between transactions."""
        if not self.file:
            yield
            return
        ((usual,),) = on_driver(db, "PRAGMA synchronous", [()]).rows
        on_driver(db, f"PRAGMA synchronous = {min(usual, _NORMAL_SYNC)}", [()])
        try:
            yield
        finally:
            db.rollback()
            on_driver(db, f"PRAGMA synchronous = {usual}", [()])

    def _release_claim(self, db: Db) -> None:
        self._claim = None
        with suppress(DBAPIError):
            db.rollback()

    def _checkpoint_if_due(self, db: Db) -> None:
        """Copies the `-wal` file into the database, while `db` keeps every writer out.

        SQLite's automatic checkpoint runs after the write lock is released. Up to 3.51.2, another
        connection's commit at that instant can corrupt the database: sqlite.org/wal.html#walresetbug.
        The one other checkpoint, on closing, runs only under an exclusive lock on the whole file.
        """
        try:
            if self._wal.stat().st_size <= engines.CHECKPOINT_BYTES:
                return
        except FileNotFoundError:
            return
        db.exec_driver_sql("BEGIN IMMEDIATE")
        # One that fails, as on a full disk, loses nothing, and the next write tries again.
        with suppress(DBAPIError), self._engine.connect() as other:
            other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()
        # Only a transaction that begins after the checkpoint can start the `-wal` file afresh.
        db.rollback()

    def _note_stuck(self, lock: Lock | None, whole_hall: bool) -> None:
        self._stuck.add(lock)
        with suppress(DatabaseError), self._errors(), self._engine.connect() as db:
            locks.cut_off_stalled(db, self, None if whole_hall else lock)

    def _taken(self) -> DatabaseError:
        rule = (
            "Several need PostgreSQL."
            if self.file
            else "A server on the test clock, or a restore, must have it to itself."
        )
        return InUse(f"Another Ladderhall server is already using the database {self.name}. {rule}")

    def _cause(self, error: BaseException | None) -> str:
        first_line = str(error).strip().partition("\n")[0]
        return f"Cannot use the database {self.name}: {first_line}"

    @contextmanager
    def _errors(self, otherwise: type[DatabaseError] = DatabaseError) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, DataError):
            # The database is well, and refuses what a bug of ours gave it.
            raise
        except DBAPIError as error:
            raise (kind_of(error.orig) or otherwise)(self._cause(error.orig)) from error
        except PoolTimeout as error:
            raise Unavailable("This process is too busy: all of its connections are in use") from error
