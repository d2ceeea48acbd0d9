"""The backup format: gzipped JSON lines, the same from either database.

    {"format": "ladderhall-backup", "version": 1, "revision": "0001", "made_at": "2026-10-01T12:00:00Z"}
    {"table": "players", "columns": ["id", ...], "rows": [["lh_...", ...], ...]}
    ...
    {"end": 1234}

Binary values are in base64, and the last line counts the rows. Gzip's checksum finds any damage.
Every later release has to read this, so a change to it needs a new `version` beside the old.
"""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from io import BufferedReader
from types import GenericAlias
from typing import IO, TypeAlias

import msgspec
from msgspec import Raw, Struct

from ladderhall.store import migrate
from ladderhall.store.backups.transfer import Chunk, Contents, is_binary, tables_at

_FORMAT, _VERSION = "ladderhall-backup", 1
_LONGEST_HEADER = 4096
_LONGEST_LINE = 512 * 1024 * 1024
# Higher levels take several times as long to save a few percent.
_COMPRESSION = 3
_GZIP, _SQLITE = b"\x1f\x8b", b"SQLite format 3\0"
_FOREIGN = "is not a Ladderhall backup."

_Plain: TypeAlias = str | int | float | bool | None


class BadBackup(Exception):
    """The message goes after the file's name."""


class _Label(Struct):
    """What the first line will hold in every version."""

    format: str
    version: int


class _Header(_Label):
    revision: str
    made_at: datetime


class _Line(Struct, forbid_unknown_fields=True):
    table: str = ""
    columns: tuple[str, ...] = ()
    rows: Raw = Raw(b"[]")
    end: int | None = None


@dataclass(frozen=True, slots=True)
class Backup:
    made_at: datetime
    contents: Contents


def write(contents: Contents, made_at: datetime, file: IO[bytes]) -> int:
    """Gives the number of rows."""
    count = 0
    with gzip.GzipFile("", "wb", _COMPRESSION, file) as packed:

        def write_line(value: object) -> None:
            packed.write(msgspec.json.encode(value) + b"\n")

        write_line(_Header(_FORMAT, _VERSION, contents.revision, made_at))
        for chunk in contents.chunks:
            # SQLAlchemy's names are a subclass of str, and its rows are no tuples.
            names = {"table": str(chunk.table), "columns": [str(name) for name in chunk.columns]}
            write_line({**names, "rows": [tuple(row) for row in chunk.rows]})
            count += len(chunk.rows)
        write_line({"end": count})
    return count


def read(file: BufferedReader) -> Backup:
    """A file is checked here from end to end. Damage in a pipe is raised as the chunks are taken."""
    if not (start := file.peek(len(_SQLITE))).startswith(_GZIP):
        raise BadBackup(_other_kind(start))
    packed = gzip.GzipFile("", "rb", fileobj=file)
    with _unpacking():
        header = _header(packed.readline(_LONGEST_HEADER))
        if file.seekable():
            rows_from = packed.tell()
            while packed.read(1024 * 1024):
                pass
            packed.seek(rows_from)
    return Backup(header.made_at, Contents(header.revision, _chunks(packed, header.revision)))


def is_backup(file: BufferedReader) -> bool:
    """By its first line, so a damaged one or a newer one is one too."""
    try:
        with _unpacking():
            return _label(gzip.GzipFile("", "rb", fileobj=file).readline(_LONGEST_HEADER)) is not None
    except BadBackup:
        return False


def _other_kind(start: bytes) -> str:
    if not start:
        return "is empty."
    if start.startswith(_SQLITE):
        return "is a SQLite database, not a backup. Serve it as it is, or use `ladderhall copy`."
    if _FORMAT.encode() in start[:100]:
        return "is a backup that has been unpacked. Use the original, or pack it again with gzip."
    return _FOREIGN


def _label(line: bytes) -> _Label | None:
    try:
        label = msgspec.json.decode(line, type=_Label)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return label if label.format == _FORMAT else None


def _header(line: bytes) -> _Header:
    if (label := _label(line)) is None:
        raise BadBackup(_FOREIGN)
    header = msgspec.json.decode(line, type=_Header) if label.version == _VERSION else None
    if header is None or header.revision not in migrate.revisions():
        raise BadBackup("is from a newer Ladderhall. Restore it with that version or a later one.")
    return header


def _chunks(packed: gzip.GzipFile, revision: str) -> Iterator[Chunk]:
    tables, count = tables_at(revision), 0
    with _unpacking():
        while (line := msgspec.json.decode(_next_line(packed), type=_Line)).end is None:
            if (table := tables.get(line.table)) is None or sorted(line.columns) != sorted(table.c.keys()):
                raise BadBackup(
                    f"has a table {line.table[:64]!r} that does not fit its revision, {revision}."
                )
            kinds = tuple(bytes | None if is_binary(table.c[name]) else _Plain for name in line.columns)
            shape = GenericAlias(list, GenericAlias(tuple, kinds))
            if rows := msgspec.json.decode(line.rows, type=shape):
                count += len(rows)
                yield Chunk(line.table, line.columns, rows)
        # Reading past the end also has the checksum compared.
        if packed.read(1) or line.end != count:
            raise BadBackup("is damaged: its rows are not those that its last line counts.")


def _next_line(packed: gzip.GzipFile) -> bytes:
    if line := packed.readline(_LONGEST_LINE):
        return line
    raise EOFError


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise BadBackup("is cut short. It may not have been copied whole.") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, ValueError, RecursionError):
        raise BadBackup(
            "is damaged. It may have been copied as text, or changed since it was made."
        ) from None
