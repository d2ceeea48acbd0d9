"""Checks a recording. Plain WAV is the one form that every browser plays and whose length needs no codec."""

import struct

from ladderhall.core.message import in_seconds
from ladderhall.core.refusal import Refusal

MEDIA_TYPE = "audio/wav"

_HEADER = struct.Struct("<4sI4s4sIHHIIHH4sI")
_RATES = range(8000, 48_001)


def check_wav(audio: bytes, longest: int) -> None:
    """Only the bare header and its samples pass, so no other chunk reaches a moderator's browser."""
    size, rate = len(audio) - _HEADER.size, int.from_bytes(audio[24:28], "little")
    if size <= 0 or size % 2 or rate not in _RATES or not audio.startswith(_header(size, rate)):
        raise Refusal("unsupported_audio.format")
    if size // 2 * 1000 > longest * rate:
        raise Refusal("too_large.recording_length", seconds=in_seconds(longest))


def _header(size: int, rate: int) -> bytes:
    return _HEADER.pack(b"RIFF", 36 + size, b"WAVE", b"fmt ", 16, 1, 1, rate, rate * 2, 2, 16, b"data", size)
