"""Each kind of file as numbered rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from ladderhall.analysis.history.read_options import ReadOptions, Unreadable, quoted
from ladderhall.analysis.history.reader import text

Row: TypeAlias = tuple[int, list[str]]

LARGEST_FILE = 1 << 30
MOST_COLUMNS = 1000
MEMBERS = "\x1f"
"""Joins the items of a JSON list in a cell."""
# A line after the last, which a quote that is left open takes in.
_END = "\ufdd0"
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_JSON = re.compile(r"\s*+(?:(?:```|//|#)[^\r\n]*+\s*+)*+(\{|\[\s*[{\]])")


@dataclass(frozen=True, slots=True)
class Grid:
    """One way to see a file: with one of the separators, or one of its sheets."""

    rows: Callable[[], Iterator[Row]]
    size: int
    """About how many rows it has."""
    separator: str | None = None
    sheet: str | None = None


def grids(path: Path, reading: ReadOptions) -> list[Grid]:
    try:
        with path.open("rb") as file:
            content = b"" if path.stat().st_size > LARGEST_FILE else file.read(LARGEST_FILE + 1)
            if max(len(content), path.stat().st_size) > LARGEST_FILE:
                raise Unreadable(
                    "it is larger than 1 GiB. Split it by date, and import the oldest part first."
                )
    except OSError as error:
        raise Unreadable(f"{error.strerror or error}.") from None
    if content.startswith(b"PK\x03\x04"):
        return _sheets(content, reading.sheet)
    if content.startswith((b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF", b"SQLite format")):
        raise Unreadable(
            "it is not CSV, TSV, JSON Lines or an unlocked xlsx workbook. Save it as one of those."
        )
    lines = partial(text.lines, content, text.encoding_of(content, reading.encoding))
    head, size = lines().read(4096), max(content.count(b"\n"), content.count(b"\r"))
    if _JSON.match(head):
        return [Grid(partial(_json_rows, lines), size)]
    stated = _SEPARATOR_LINE.fullmatch(head.splitlines()[0]) if head else None
    separators = stated[1] if stated else sorted(_SEPARATORS, key=lambda mark: -head.count(mark))
    return [Grid(partial(_separated_rows, lines, mark), size, separator=mark) for mark in separators]


def _separated_rows(lines: Callable[[], Iterable[str]], separator: str) -> Iterator[Row]:
    reader, number = csv.reader(chain(lines(), [_END]), delimiter=separator, skipinitialspace=True), 1
    # The module's only complaint is a cell that has grown too long.
    with suppress(csv.Error):
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if reader.line_num == number:
                    return
                break
            yield number, cells
            number = reader.line_num + 1
    raise Unreadable('a quote (") opens here and is never closed, or a cell is over 128 KiB long.', number)


def _json_rows(lines: Callable[[], io.TextIOWrapper]) -> Iterator[Row]:
    # An object may leave keys out, so the header needs a pass of its own.
    keys = list({key: None for _, flat in _json_objects(lines()) for key in flat})
    if len(keys) > MOST_COLUMNS:
        raise Unreadable(f"its objects have over {MOST_COLUMNS} different keys.")
    yield 0, keys
    for number, flat in _json_objects(lines()):
        yield number, [_cell(flat.get(key)) for key in keys]


def _json_objects(lines: io.TextIOWrapper) -> Iterator[tuple[int, dict[str, Any]]]:
    listed = lines.read(4096).lstrip().startswith("[")
    lines.seek(0)
    numbered = (
        enumerate(_decoded(lines.read(), None), 1)
        if listed
        else (
            (number, _decoded(line.strip().removesuffix(","), number))
            for number, line in enumerate(lines, 1)
            if line.strip() and not line.lstrip().startswith(("```", "//", "#"))
        )
    )
    for number, found in numbered:
        if not isinstance(found, dict):
            raise Unreadable('this is not a JSON object, like {"winner": "Ann", "loser": "Bo"}.', number)
        for flat in _flattened(number, found):
            yield number, flat


def _decoded(json: str, number: int | None) -> Any:
    try:
        return msgspec.json.decode(json)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"{error}. JSON Lines has one whole object on each line.", number) from None


def _flattened(number: int, found: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A match that lists its sides or players as objects becomes a row per player."""
    for key in ("sides", "teams", "players", "results"):
        sides = found.get(key)
        if sides and isinstance(sides, list) and all(isinstance(side, dict) for side in sides):
            shared = {k: v for k, v in found.items() if k not in (key, "id", "name")}
            shared = {"match": found.get("id", f"line-{number}")} | shared
            for team, side in enumerate(sides, 1):
                own = {("player_id" if k == "id" else k): v for k, v in side.items() if k != "players"}
                if not isinstance(members := side.get("players"), list):
                    yield shared | own
                    continue
                own = {k: v for k, v in own.items() if k not in ("player_id", "name")}
                for member in members:
                    yield shared | own | {"team": team, "player_id": member, "bot": member is None}
            return
    flat: dict[str, Any] = {}
    for key, value in found.items():
        flat |= {f"{key}_{k}": v for k, v in value.items()} if isinstance(value, dict) else {key: value}
    yield flat


def _sheets(content: bytes, chosen: str | None) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > LARGEST_FILE:
            raise Unreadable("it unpacks to more than 1 GiB. Save the sheet as CSV.")
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    except Unreadable:
        raise
    # A damaged workbook can fail in the archive, the XML parser or anywhere in the library.
    except Exception:
        raise Unreadable(
            "it is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."
        ) from None
    wanted = [
        sheet
        for sheet in sheets
        if (sheet.title.casefold() == chosen.casefold() if chosen else sheet.sheet_state == "visible")
    ]
    if not wanted:
        raise Unreadable(
            f"choose one of its sheets with --sheet: {', '.join(quoted(s.title) for s in sheets)}."
        )
    return [Grid(partial(_sheet_rows, sheet), sheet.max_row or 0, sheet=sheet.title) for sheet in wanted]


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    # Some programs state a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    number = 0
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, [_cell(value) for value in values[:MOST_COLUMNS]]
    except Exception:
        raise Unreadable("the sheet is damaged. Save it again as xlsx or CSV.", number + 1) from None


def _cell(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case float():
            # A fourth decimal keeps a true number from looking like one with a thousands mark.
            shown = str(int(value)) if value.is_integer() else repr(value)
            return shown + "0" if shown[-4:-3] == "." and "e" not in shown else shown
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case list():
            return MEMBERS.join("" if isinstance(item, list | dict) else _cell(item) for item in value)
        case dict():
            return ""
        case _:
            return str(value)
