"""PostgreSQL's NOTIFY, by which a node says that it has news. A ring may be lost, so it carries none."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from ladderhall.store.database.transactions import Database

_CHANNEL = "ladderhall"
_POOLED_POLL_SECONDS = 0.025


def send(database: Database, node: str) -> None:
    # In a transaction that writes, NOTIFY would make every commit in the cluster queue for the disk.
    with database.session() as session:
        session.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, node])


@contextmanager
def listening(
    database: Database, others: Callable[[], Collection[str]]
) -> Iterator[Callable[[float], Collection[str]]]:
    """Gives a function that waits up to some seconds for a ring, and returns the nodes that may have news.

    No ring comes through a pooler, so there it waits only a moment, and returns all the `others`.
    """

    def poll(_: float) -> Collection[str]:
        time.sleep(_POOLED_POLL_SECONDS)
        return others()

    with database.session(reusable=False) as session:
        if session.pooled:
            # In session mode, even an idle connection takes up one of the pooler's.
            session.close()
            yield poll
            return
        session.execute(f"LISTEN {_CHANNEL}")
        yield lambda seconds: [send.payload for send in session.notifies(timeout=seconds, stop_after=1)]
