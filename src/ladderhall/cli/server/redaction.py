"""Takes secrets out of text: those in this server's settings by value, and all others by their shape."""

import re
from collections.abc import Mapping
from urllib.parse import unquote, unquote_plus

_HIDDEN = "***"
_SECRET_SETTING = re.compile(r"PGPASSWORD|LADDERHALL_.*(?:KEY|SECRET|PASSWORD|TOKEN)")
_PASSWORD_IN_URL = re.compile(r"://[^:/]*:(.*)@|[?&](?:ssl)?password=([^&]*)")
# Hiding a shorter one would garble ordinary words, and so give it away.
_SHORTEST_SETTING = 6

# Each keeps its first group. None can backtrack far, since users' text comes through here.
_SHAPES = [
    re.compile(pattern)
    for pattern in (
        # As Python and JSON write a named value. It is first, since the others could eat its closing quote.
        r"""(?ix)((?:seed|password|secret|token|verifier)\\?["']?(?:=|:\ ?))
            (?: b?'(?:[^'\\]|\\.)*+'? | b?"(?:[^"\\]|\\.)*+"? | \\"[^"]*+"? | (?<==)[^\s,)]+ )""",
        r"(lh[tkr]_|whsec_)[\w+/=-]{8,}",
        r"(?i)(\b(?:bearer|basic) )[\w.~+/=-]{12,}",
        r"()(?<![\w-])eyJ[\w-]{8,}+\.[\w.-]+",
        r"()\$argon2[\w$=,+/]+",
        r"(://[^\s:/@]*+:)[^\s/]{1,512}(?=@)",
        r"(\?)(?=[\w.%-]{1,64}=)[^\s'\"]+",
        # PostgreSQL quotes the row that it refused.
        r"(?m)^((?:DETAIL|CONTEXT): ).*",
    )
]


class Redaction:
    def __init__(self, environment: Mapping[str, str], database: str = "") -> None:
        found = {value.strip() for name, value in environment.items() if _SECRET_SETTING.fullmatch(name)}
        for passwords in _PASSWORD_IN_URL.findall(database):
            found |= {*passwords, *map(unquote, passwords), *map(unquote_plus, passwords)}
        self._values = sorted((value for value in found if len(value) >= _SHORTEST_SETTING), key=len)[::-1]

    def apply(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, _HIDDEN)
        for shape in _SHAPES:
            text = shape.sub(rf"\1{_HIDDEN}", text)
        return text
