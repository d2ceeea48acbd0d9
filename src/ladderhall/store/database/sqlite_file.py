"""Keeps a SQLite file private, and known by one name.

SQLite finds the `-wal` file, which holds the latest commits, by the database's name. Two names for one
database would have a `-wal` each, and their checkpoints would overwrite each other's pages.
"""

import logging
import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path

from ladderhall.store.database.errors import DatabaseError

log = logging.getLogger(__name__)

PRIVATE = 0o600
# A command that is just opening or closing the database has it locked, with no `-wal`, for a moment.
_TRIES, _WAIT_SECONDS = 3, 0.1


def wal_of(file: Path) -> Path:
    return Path(f"{file}-wal")


def lock_of(file: Path) -> Path:
    return Path(f"{file}.lock")


def create(file: Path) -> None:
    """SQLite would let everyone read it. It gives the `-wal` and `-shm` files the database's mode."""
    # An existing file must not be opened: closing it would release every lock that SQLite has on it.
    with suppress(OSError):
        file.touch(PRIVATE, exist_ok=False)


def make_private(file: Path) -> None:
    """A mode that admits only a group, such as 640, was chosen by someone, and is kept."""
    for path in (file, wal_of(file), Path(f"{file}-shm"), lock_of(file)):
        try:
            if (mode := path.stat().st_mode) & stat.S_IRWXO:
                path.chmod(mode & stat.S_IRWXU)
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning("Other users can open %s, and only its owner can change that: %s", path, error)


def require_one_name(file: Path) -> None:
    if not file.is_file():
        return
    if (links := file.stat().st_nlink) > 1:
        raise DatabaseError(
            f"The database {file} has {links} hard links, and using it by two names would corrupt it. "
            "Keep the name that was last served, and delete the others. `find FOLDER -samefile FILE` lists "
            "them. A symbolic link is safe."
        )
    if all(not wal_of(file).exists() and _is_open(file) for _ in range(_TRIES)):
        raise DatabaseError(
            f"The database {file} is open under another name, and using it by two would corrupt it. "
            "If it was moved, move it back. In a container, mount its folder and not the file alone."
        )


def _is_open(file: Path) -> bool:
    """Every connection in WAL mode holds a shared lock on the file itself, whatever its name."""
    try:
        with closing(sqlite3.connect(file, timeout=_WAIT_SECONDS)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
