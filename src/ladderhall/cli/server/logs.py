"""The server's log: a record is one line of JSON or of text, and no user's text can make it two.

Nothing that we log on purpose holds a secret. An exception's message might, so all text is redacted as well.
"""

import json
import logging
import re
import sys
import threading
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from ladderhall.cli.server.redaction import Redaction
from ladderhall.node import metrics

log = logging.getLogger(__name__)

_LONGEST_TEXT = 2000
_LONGEST_TRACEBACK = 20_000
# A dead database fails every request in the same words.
_REPEAT_SECONDS = 10
_MOST_REMEMBERED = 1000
_USUAL = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}
_BARE = re.compile(r"[\w./:{}-]+", re.ASCII)


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Level(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def configure(form: Format, level: Level, redaction: Redaction) -> None:
    """Takes over every logger, Python's warnings and uncaught exceptions, and writes to standard error."""
    least = logging.getLevelNamesMapping()[level.upper()]
    handler = logging.StreamHandler()
    handler.setLevel(least)
    handler.setFormatter(Lines(form, redaction))
    handler.addFilter(Repeats())
    # Below this level, libraries log addresses, statements and whole messages.
    logging.basicConfig(level=logging.WARNING, handlers=[handler, _Counting(logging.WARNING)], force=True)
    logging.getLogger("ladderhall").setLevel(min(least, logging.WARNING))
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: log.error("The server failed", exc_info=error)
    threading.excepthook = lambda failed: log.error("A thread failed", exc_info=failed.exc_value)


class Lines(logging.Formatter):
    def __init__(self, form: Format, redaction: Redaction) -> None:
        super().__init__()
        self._form = form
        self._redaction = redaction

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        head = {"time": at.replace("+00:00", "Z"), "level": record.levelname.lower(), "pid": record.process}
        message, fields = self._cleaned(record.getMessage().strip(), _LONGEST_TEXT), self._fields(record)
        failure = record.exc_info and self._cleaned(self.formatException(record.exc_info), _LONGEST_TRACEBACK)
        if self._form == Format.JSON:
            whole = {**head, "logger": record.name, "message": message, **fields}
            return json.dumps(whole | ({"exception": failure} if failure else {}))
        pairs = (f"{name}={_bare_or_quoted(value)}" for name, value in fields.items())
        first = " ".join([f"{head['time']} {record.levelname} [{record.process}] {message}", *pairs])
        following = (f"  | {line}" for line in failure.split("\n")) if failure else ()
        return "\n".join(map(_escaped, [first, *following]))

    def _fields(self, record: logging.LogRecord) -> dict[str, Any]:
        """What was passed as `extra`. Libraries put whole connections there."""
        ours = record.name.startswith("ladderhall")
        return {
            name: value if isinstance(value, int | float) else self._cleaned(str(value), _LONGEST_TEXT)
            for name, value in vars(record).items()
            if name == "repeats" or (ours and name not in _USUAL)
        }

    def _cleaned(self, text: str, longest: int) -> str:
        # In this order, since half a secret would not be recognised.
        text = self._redaction.apply(text)
        return text if len(text) <= longest else f"{text[: longest // 2]} [...] {text[-longest // 2 :]}"


class Repeats(logging.Filter):
    """Holds back a warning or an error that was just shown. The next one shown counts them in `repeats`."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._seen: dict[int, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        key = hash((str(record.msg), str(record.args), str(record.exc_info and record.exc_info[1])))
        with self._lock:
            shown_at, held = self._seen.pop(key, (0.0, 0))
            show = not 0 <= record.created - shown_at < _REPEAT_SECONDS
            self._seen[key] = (record.created, 0) if show else (shown_at, held + 1)
            if len(self._seen) > _MOST_REMEMBERED:
                del self._seen[next(iter(self._seen))]
        if show and held:
            record.repeats = held
        return show


class _Counting(logging.Handler):
    def __init__(self, level: int) -> None:
        super().__init__(level)
        self._warnings, self._errors = metrics.logged.labels("warning"), metrics.logged.labels("error")

    def emit(self, record: logging.LogRecord) -> None:
        (self._errors if record.levelno >= logging.ERROR else self._warnings).inc()


def _bare_or_quoted(value: object) -> str:
    return str(value) if _BARE.fullmatch(str(value)) else json.dumps(value, ensure_ascii=False)


def _escaped(line: str) -> str:
    """Line breaks of every kind, a terminal's commands, and marks that reorder text."""
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
