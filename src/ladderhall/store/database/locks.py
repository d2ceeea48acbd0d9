"""The locks that keep writes apart on PostgreSQL. SQLite has one writer at a time, and needs none.

A write locks each thing before it reads or changes it, and keeps the lock until it ends. So a service may be
written as if it ran alone, and writes that share nothing run side by side.

Only the start of a transaction waits for locks, in one order, so writes cannot deadlock on them. Midway a
lock is only tried. If it is busy, the transaction is run again, and starts by waiting for all that it needs.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from math import inf
from time import monotonic
from typing import Literal, NamedTuple, TypeAlias, TypeVar, get_args

from sqlalchemy import Connection, text

from ladderhall.store.database.driver import on_driver
from ladderhall.store.database.errors import Conflict
from ladderhall.store.database.postgres_connection import APPLICATION

T = TypeVar("T")

Kind: TypeAlias = Literal[
    "ladder", "queue", "feature", "tournament", "room", "party", "match", "name", "player", "node"
]
"""In the order in which they are waited for. A `name` is one that must be used once, such as a sign-in's."""
Patience: TypeAlias = Literal["long", "brief", "none"]
"""How long a write waits for a lock that it finds busy midway: for seconds, briefly, or not at all."""

_HALL_KEY = 0x4C48_0002
"""Every write shares it, unless it has the whole hall to itself."""
# PostgreSQL has room for some thousands in all. A write that needs more takes the whole hall.
MOST_LOCKS = 2000
# Other jobs of a batch wait this long for one that needs a lock which is stuck.
BRIEF_WAIT, LONG_WAIT = 200, 1000
# While some row is known to be stuck, since a batch meets it again each time that it is halved.
HURRIED_WAIT = 5

_RANKS = {kind: rank for rank, kind in enumerate(get_args(Kind))}
_TRY = "SELECT key FROM unnest(%s::bigint[]) key WHERE NOT pg_try_advisory_xact_lock(key)"

_STALLED_SECONDS = 1.5
_CUT_OFF = text(f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = '{APPLICATION}'
    AND wait_event_type = 'Client'
    AND state_change < clock_timestamp() - interval '{_STALLED_SECONDS} seconds'
    AND pid IN (
        SELECT pid FROM pg_locks
        WHERE locktype = 'advisory' AND granted AND (
            (classid::bigint << 32 | objid::bigint) = :key
            OR (classid::bigint << 32 | objid::bigint) = {_HALL_KEY} AND mode = 'ExclusiveLock'
        )
    )
""")


class Lock(NamedTuple):
    kind: Kind
    id: str


ROWS = Lock("feature", "rows")
"""Stands for a row's own lock, when the wait for that has run out."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a transaction starts with. It waits longest for `first`, if none of the `others` is earlier."""

    first: Lock | None = None
    others: frozenset[Lock] = frozenset()
    shared: Lock | None = None
    whole_hall: bool = False
    row_wait: int = BRIEF_WAIT

    @property
    def sql(self) -> str:
        hall = "pg_advisory_xact_lock" if self.whole_hall else "pg_advisory_xact_lock_shared"
        calls = [f"{hall}({_HALL_KEY})"]
        calls += [f"pg_advisory_xact_lock_shared({_key(self.shared)})"] if self.shared else []
        rest = sorted(self.others.union(filter(None, [self.first])), key=_place)
        if rest and rest[0] == self.first:
            calls.append(f"pg_advisory_xact_lock({_key(rest.pop(0))})")
        steps = [f"SET LOCAL lock_timeout = {LONG_WAIT}", f"SELECT {', '.join(calls)}"]
        if rest:
            keys = f"unnest('{_array(rest)}'::bigint[]) key"
            steps += [
                f"SET LOCAL lock_timeout = {BRIEF_WAIT}",
                f"SELECT count(pg_advisory_xact_lock(key)) FROM {keys}",
            ]
        return "; ".join([*steps, f"SET LOCAL lock_timeout = {self.row_wait}"])


NOTHING, WHOLE_HALL = Wanted(), Wanted(whole_hall=True)


class Busy(Conflict):
    """Another write has `lock`. Without one, this write needs the whole hall."""

    def __init__(self, lock: Lock | None, needed: frozenset[Lock] = frozenset()) -> None:
        super().__init__()
        self.lock, self.needed = lock, needed


class Blocked(Conflict):
    """A write gave up on `lock`, or without one on the hall. It is `stuck` if a wait for it ran out."""

    def __init__(self, lock: Lock | None, stuck: bool = True) -> None:
        super().__init__("Another writer is taking too long")
        self.lock, self.stuck = lock, stuck


@dataclass(slots=True)
class _Held:
    owner: object
    whole_hall: bool
    suspended: bool = False
    since: float = field(default_factory=monotonic)
    ids: dict[Kind, set[str]] = field(default_factory=dict)

    def add(self, locks: Iterable[Lock]) -> None:
        for kind, id_ in locks:
            self.ids.setdefault(kind, set()).add(id_)

    def every(self) -> frozenset[Lock]:
        return frozenset(Lock(kind, id_) for kind, ids in self.ids.items() for id_ in ids)


_writes: dict[Connection, _Held] = {}


@contextmanager
def tracked(db: Connection, owner: object, wanted: Wanted) -> Iterator[None]:
    """For a write that has begun with these."""
    _writes[db] = held = _Held(owner, wanted.whole_hall)
    held.add([*wanted.others, *filter(None, [wanted.first])])
    try:
        yield
    finally:
        del _writes[db]


def take(db: Connection, kind: Kind, ids: Iterable[str]) -> bool:
    """Says whether any was new, so that what was read before may have changed. In a read it does nothing."""
    held = _writes.get(db)
    if held is None or held.whole_hall or held.suspended:
        return False
    if not (new := set(ids).difference(held.ids.get(kind, ()))):
        return False
    held.add(locks := [Lock(kind, id_) for id_ in new])
    if sum(map(len, held.ids.values())) > MOST_LOCKS:
        raise Busy(None)
    if busy := {key for (key,) in on_driver(db, _TRY, [(_array(locks),)]).rows}:
        raise Busy(min(lock for lock in locks if _key(lock) in busy), held.every())
    return True


def take_one(db: Connection, kind: Kind, id_: str) -> None:
    take(db, kind, [id_])


@contextmanager
def only_to_show(db: Connection) -> Iterator[None]:
    """Reads inside it take no locks. It is for what fills in a reply or a push, and decides nothing."""
    held = _writes.get(db) or _Held(None, False)
    before, held.suspended = held.suspended, True
    try:
        yield
    finally:
        held.suspended = before


def take_whole_hall(db: Connection) -> None:
    """For the rare write that changes everything. All others wait for it."""
    if not is_alone(db):
        raise Busy(None)


def is_alone(db: Connection) -> bool:
    """Whether no other write can be running beside this one."""
    return db not in _writes or _writes[db].whole_hall


def found(db: Connection, kind: Kind, read: Callable[[], T], ids: Callable[[T], Iterable[str]]) -> T:
    """For a search, which learns only from its rows what to lock. They are then read again."""
    while take(db, kind, ids(rows := read())):
        pass
    return rows


def cut_off_stalled(db: Connection, owner: object, lock: Lock | None) -> None:
    """Ends the writes that hold it or the hall, and keep the database waiting, as a frozen node's do."""
    # A long write of the owner's own looks the same, and is not frozen.
    own = (held.since for held in [*_writes.values()] if held.owner is owner)
    if monotonic() - min(own, default=inf) < _STALLED_SECONDS:
        db.execute(_CUT_OFF, {"key": _key(lock) if lock and lock != ROWS else _HALL_KEY})


def _array(locks: Iterable[Lock]) -> str:
    return "{" + ",".join([str(_key(lock)) for lock in locks]) + "}"


def _place(lock: Lock) -> tuple[int, str]:
    return _RANKS[lock.kind], lock.id


@lru_cache(maxsize=16_384)
def _key(lock: Lock) -> int:
    """Two locks that share one only wait for each other. PostgreSQL can compute it too, as the tests do."""
    return int.from_bytes(sha256(f"{lock.kind} {lock.id}".encode(errors="replace")).digest()[:8]) >> 1
