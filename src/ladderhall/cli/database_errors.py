"""What to do about the usual mistakes in setting up a database."""

import re

from ladderhall.store.database import postgres_url
from ladderhall.store.database.errors import DatabaseError

# By their wording, since a failure to connect has no SQLSTATE.
_REMEDIES = {
    r"Connection refused|timeout expired|on socket .* No such file": (
        "Check that PostgreSQL is running, and listens at that host and port."
    ),
    r"failed to resolve host": "Check the host in the URL.",
    r'database ".*" does not exist': "Make it with `createdb --owner USER --encoding UTF8 NAME`.",
    r"authentication failed|no password supplied|role \".*\" does not exist": (
        "Check the user in the URL, and the password there or in PGPASSWORD."
    ),
    r"no pg_hba.conf entry": "Let this machine and user in, in PostgreSQL's pg_hba.conf.",
    r"permission denied for (schema|database)|no schema has been selected": (
        "Give the user the database, with `ALTER DATABASE name OWNER TO user`."
    ),
    r"permission denied for (table|sequence)": "Connect as the user that made the hall's tables.",
    r"too many clients|too many connections|connection slots": (
        "Raise PostgreSQL's limit on connections, or run fewer nodes."
    ),
    r"no free connection|query_wait_timeout|max_client_conn|(?i:max ?client)": (
        "Raise the pooler's pool size. Each node keeps one connection to itself, and needs a few more."
    ),
    r"statement pooling": "Put the pooler in transaction mode or session mode.",
    r"unsupported startup parameter": (
        "Take it out of the URL, and set it with `ALTER ROLE user SET name = value`."
    ),
    r"root certificate file .* does not exist|certificate verify failed": (
        "Name the host's CA file with sslrootcert=FILE, or trust this machine's with sslrootcert=system."
    ),
    r"read-only transaction|session is read-only": "Name the primary server, not a standby.",
    r"schema must be public": "For another, leave it out and use `ALTER ROLE user SET search_path = name`.",
    r"unable to open database file|readonly database": (
        "Check that its folder exists, and that you may write to the folder and the file."
    ),
}


def with_remedy(failure: str) -> str:
    for symptom, remedy in _REMEDIES.items():
        if re.search(symptom, failure):
            return f"{failure.rstrip('.')}. {remedy}"
    return failure


def fault_in(location: str) -> str | None:
    """Finds what would be misread, and then printed or used as a file's name with its password."""
    if re.match(
        r"\s*(?:(?:host|hostaddr|port|dbname|user|password|service)\s*=|postgres(?:ql)?(?:\+\w+)?:(?!//))",
        location,
    ):
        return "Name a PostgreSQL database by a URL, like postgresql://user:password@host:5432/name."
    if "://" in location:
        try:
            postgres_url.read(location)
        except DatabaseError as error:
            return with_remedy(str(error))
    return None
