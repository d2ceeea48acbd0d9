"""How a database fails, the same for SQLite and PostgreSQL."""

import sqlite3

_DEADLOCK, _NOT_SERIALIZABLE, _LOCK_TIMEOUT = "40P01", "40001", "55P03"
_DISK_FULL, _IO_ERROR = "53100", "58030"


class DatabaseError(Exception):
    """The database cannot be used, now or at all. The message is one line and holds no password."""


class InUse(DatabaseError):
    """Another server has claimed it."""


class DiskFull(DatabaseError):
    """Or failing."""


class CommitUnknown(DatabaseError):
    """No answer came, so the write may have been stored."""


class Unavailable(DatabaseError):
    """This process is too busy or is stopping. The database itself is not at fault."""


class Overloaded(Unavailable, CommitUnknown):
    """The caller stopped waiting for a busy process, so the write may still be stored."""


class Conflict(DatabaseError):
    """Another writer came first. Run the transaction again."""

    def __init__(self, message: str = "Another writer came first") -> None:
        super().__init__(message)


class LockTimeout(Conflict):
    """The wait for a lock ran out."""


def kind_of(error: BaseException | None) -> type[DatabaseError] | None:
    """What a driver's error means, if it is one that a caller can act on."""
    state, code = getattr(error, "sqlstate", None), getattr(error, "sqlite_errorcode", 0) & 0xFF
    if state in (_DISK_FULL, _IO_ERROR) or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return DiskFull
    if state == _LOCK_TIMEOUT:
        return LockTimeout
    return Conflict if state in (_DEADLOCK, _NOT_SERIALIZABLE) else None
