"""Reads a PostgreSQL URL as hosts hand it out. What is meant for other drivers is translated for libpq.

No message quotes libpq's, or anything else that could be a part of the password.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

from psycopg import ProgrammingError, pq
from psycopg.conninfo import conninfo_to_dict

from ladderhall.store.database.errors import DatabaseError

_SCHEME = re.compile(r"(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?")
# A password may hold a bare / or ?, and a user's name a bare @, all of which libpq would split at.
_PARTS = re.compile(
    r"""(?: (?![^@]*[?&](?:user|\w*password)=) (?P<user>[^:/?]*) (?: :(?P<password>[^@]*) )? @ )?
        (?P<place>[^?]*) (?: \?(?P<query>.*) )?""",
    re.VERBOSE | re.DOTALL,
)
_PORTS = re.compile(r"\d{0,5}(?:,\d{0,5})*")
_MALFORMED = "The database URL should look like postgresql://user:password@host:5432/name."

# They label the URL, or tune another driver's pool and statements. None bears on security.
_IGNORED = {
    *("supa", "workaround"),  # Supabase
    *("pgbouncer", "pool", "connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size"),
    *("max_connection_lifetime", "max_idle_connection_lifetime"),  # Prisma
    "uselibpqcompat",  # node-postgres
    "prepareThreshold",  # JDBC
    *("serverVersion", "charset"),  # Doctrine
}
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_TRANSLATED: dict[str, dict[str, dict[str, str]]] = {
    "ssl": {
        **{mode: {"sslmode": mode} for mode in _MODES},
        **{yes: {"sslmode": "require"} for yes in ("true", "1")},
        **{no: {"sslmode": "disable"} for no in ("false", "0")},
    },
    "sslaccept": {"strict": {"sslmode": "verify-full", "sslrootcert": "system"}, "accept_invalid_certs": {}},
    "sslmode": {**{mode: {"sslmode": mode} for mode in _MODES}, "no-verify": {"sslmode": "require"}},
    "schema": {"public": {}},
}


class PostgresUrl(NamedTuple):
    name: str
    """Without secrets, for messages."""
    parameters: dict[str, str]
    """libpq's."""


def read(location: str) -> PostgresUrl:
    scheme, _, rest = location.strip().partition("://")
    if not _SCHEME.fullmatch(scheme):
        other = f", not {scheme}://" if re.fullmatch(r"[\w+.-]+", scheme) else ""
        raise DatabaseError(f"The database must be a file path or a postgresql:// URL{other}.")
    parts = _PARTS.fullmatch(rest)
    assert parts
    user, password, place, query = parts.group("user", "password", "place", "query")
    if "@" in place or (password is not None and "@" in (query or "")):
        raise DatabaseError(
            "The database URL has more than one @. Write one in a password as %40, or set PGPASSWORD."
        )
    login = ":".join(quote(unquote(part), safe="", errors="replace") for part in (user or "", password or ""))
    parameters = _parsed(address := f"postgresql://{login}@{place}")
    if options := _for_libpq(parse_qsl(query, keep_blank_values=True)):
        parameters = _parsed(f"{address}?{urlencode(options, quote_via=quote, errors='replace')}")
    if "," in parameters.get("host", "") + parameters.get("hostaddr", ""):
        # Or the first that answers would be taken, even a standby.
        parameters.setdefault("target_session_attrs", "read-write")
    shown = "" if user is None else f"{user}@" if password is None else f"{user}:***@"
    return PostgresUrl(f"{scheme}://{shown}{place}", parameters)


def _parsed(url: str) -> dict[str, str]:
    try:
        parameters = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (ProgrammingError, UnicodeError):
        raise DatabaseError(_MALFORMED) from None
    # Parameters that follow no ? would be taken for a part of a name, and so never apply.
    misplaced = re.search(r"[&;]\w+=", url.partition("?")[0])
    if misplaced or not _PORTS.fullmatch(parameters.get("port", "")):
        raise DatabaseError(_MALFORMED)
    return parameters


def _for_libpq(query: list[tuple[str, str]]) -> dict[str, str]:
    known = {option.keyword.decode() for option in pq.Conninfo.parse(b"")} | {*_IGNORED, *_TRANSLATED}
    given: dict[str, str] = {}
    for key, value in query:
        if key not in known:
            raise _unknown(key, known, after_password=any(name.endswith("password") for name in given))
        if given.setdefault(key, value) != value:
            raise DatabaseError(f"The database URL gives {key} twice. Give it once.")
    options = {key: value for key, value in given.items() if key not in {*_IGNORED, *_TRANSLATED}}
    for key, meanings in _TRANSLATED.items():
        if key in given and given[key] not in meanings:
            raise DatabaseError(f"In the database URL, {key} must be {' or '.join(meanings)}.")
    meant = [meanings[given[key]] for key, meanings in _TRANSLATED.items() if key in given]
    # Where two of them speak of TLS, the stricter holds.
    if modes := [meaning["sslmode"] for meaning in meant if "sslmode" in meaning]:
        options["sslmode"] = max(modes, key=_MODES.index)
    return {key: value for meaning in meant for key, value in meaning.items()} | options


def _unknown(key: str, known: set[str], after_password: bool) -> DatabaseError:
    if after_password:
        return DatabaseError(
            "The database URL has an unknown parameter after its password. Write & in a password as %26."
        )
    close = get_close_matches(key.lower(), sorted(known), n=1)
    advice = f"Did you mean {close[0]}?" if close else "Remove it if it is meant for another driver."
    return DatabaseError(f"The database URL has an unknown parameter, {key[:64]!r}. {advice}")
