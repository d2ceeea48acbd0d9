"""Where a backup is written, so that one that fails never costs the one before."""

import glob
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

import typer

from ladderhall.cli.atomic_file import atomic_file
from ladderhall.cli.options import BadSetting
from ladderhall.store.backups import file_format

_SPARE = "last-good"


def backup_file(file: Path, overwrite: bool) -> AbstractContextManager[IO[bytes]]:
    """It is written atomically, and only its owner can read it."""
    _require_replaceable(file, overwrite)
    return atomic_file(file, 0o600, lambda: _require_replaceable(file, overwrite))


def _require_replaceable(file: Path, overwrite: bool) -> None:
    if not os.path.lexists(file):
        return
    if not _holds_a_backup(file):
        raise BadSetting(f"{file} exists and is not a backup, so it is never replaced. Name a new file.")
    if not overwrite:
        raise BadSetting(f"{file} exists already. Name a new file, or replace it with --overwrite.")


def _holds_a_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return file_format.is_backup(opened)


@contextmanager
def standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise BadSetting("A backup is binary. Send it to a pipe, or name a file.")
    # A file of its own, so that after a broken pipe nothing is left for Python to flush on its way out.
    with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as output:
        yield output


@contextmanager
def guarding_redirect(database: str) -> Iterator[None]:
    """With `> FILE`, the shell has emptied FILE before the command starts.

    So each good backup leaves a spare beside it, and one that fails puts that back.
    """
    descriptor = sys.stdout.fileno()
    found = os.fstat(descriptor)
    if not stat.S_ISREG(found.st_mode) or found.st_size:
        yield
        return
    with suppress(OSError):
        os.fchmod(descriptor, 0o600)
    file = Path(os.path.realpath(f"/proc/self/fd/{descriptor}"))
    try:
        yield
    except BaseException:
        _put_back(file)
        raise
    try:
        spare = _keep_spare(file, database)
    except (OSError, BadSetting):
        typer.echo(
            "The shell empties this file before each backup, and no spare can be kept beside it, so a backup "
            "that fails would leave none. Run `ladderhall backup FILE --overwrite` instead.",
            err=True,
        )
    else:
        typer.echo(
            f"The shell empties {file.name} before each backup, so a spare is kept as {spare.name}. "
            "`ladderhall backup FILE --overwrite` needs none.",
            err=True,
        )


def _keep_spare(file: Path, database: str) -> Path:
    """A folder has one for each database, so that files with the date in their names leave no pile."""
    ending = f"{sha256(database.encode(errors='replace')).hexdigest()[:8]}.{_SPARE}"
    spare = file.with_name(f".{file.name}.{ending}")
    with backup_file(spare, overwrite=True) as output, file.open("rb") as written:
        shutil.copyfileobj(written, output)
    for older in {*file.parent.glob(f".*.{ending}")} - {spare}:
        older.unlink()
    return spare


def _put_back(file: Path) -> None:
    spares = file.parent.glob(f".{glob.escape(file.name)}.{'?' * 8}.{_SPARE}")
    if (spare := max(spares, key=os.path.getmtime, default=None)) is None:
        return
    try:
        shutil.copyfile(spare, file)
    except OSError:
        typer.echo(f"This backup failed. The last good one is {spare}.", err=True)
    else:
        typer.echo(f"This backup failed, so {file.name} holds the last good one again.", err=True)
