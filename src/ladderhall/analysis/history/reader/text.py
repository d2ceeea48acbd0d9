"""From a file's bytes to its lines, in whichever encoding it was saved."""

import codecs
import io
import re

from ladderhall.analysis.history.read_options import Unreadable, quoted

# UTF-32's little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5\xd0\xd1][\x80-\xbf]|[\xe2-\xe9][\x80-\xbf]{2}")
# Western words have accents here and there. Whole words of them are another alphabet's code page.
_ANOTHER_ALPHABET = re.compile(rb"[\x80-\xff]{4}")
_FLAG = "Name its encoding, as in --encoding cp1251, or save it as UTF-8."


def encoding_of(content: bytes, chosen: str | None) -> str:
    encoding = chosen or _marked(content)
    try:
        content.decode(encoding or "utf-8")
    except LookupError:
        raise Unreadable(f"--encoding: there is no text encoding called {quoted(chosen or '')}.") from None
    except UnicodeError as error:
        at = getattr(error, "start", 0)
        if encoding:
            raise Unreadable(f"this is not {encoding} text. {_FLAG}", _line(content, at)) from None
        return _legacy(content, at)
    return encoding or "utf-8"


def lines(content: bytes, encoding: str) -> io.TextIOWrapper:
    encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    return io.TextIOWrapper(io.BytesIO(content), encoding, newline="")


def _marked(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero halves of its plain letters and separators.
    head = content[:2000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy(content: bytes, at: int) -> str:
    if other := _ANOTHER_ALPHABET.search(content):
        raise Unreadable(f"this is neither UTF-8 nor Windows-1252. {_FLAG}", _line(content, other.start()))
    if _UTF8_LETTER.search(content, 0, at):
        cause = f"this is not UTF-8, though earlier rows are, so one name could become two. {_FLAG}"
        raise Unreadable(cause, _line(content, at))
    try:
        content.decode("cp1252")
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"this is neither UTF-8 nor Windows-1252. {_FLAG}", _line(content, error.start)
        ) from None
    return "cp1252"


def _line(content: bytes, at: int) -> int:
    return content.count(b"\n", 0, at) + 1
