"""Finds what is stuck: unfinished at one look, and still so at every later one."""

from collections.abc import Iterator

from bench.audit import rows
from bench.traffic.calls import DOUBLES
from ladderhall.store import timers
from ladderhall.store.database.transactions import Db
from ladderhall.store.matchmaking import parties, tickets

_QUERIES = {
    "the unnumbered event": "SELECT id FROM unnumbered_events",
    "the dead node": "SELECT id FROM nodes WHERE gone_since IS NOT NULL",
    "a lost node's socket": "SELECT id FROM connections WHERE node NOT IN (SELECT id FROM nodes)",
    "the seat": f"""
        SELECT player, match FROM seats JOIN matches ON matches.id = match
        WHERE held IS NOT NULL AND (mode = '{DOUBLES}' OR state IN ('finished', 'abandoned', 'void'))
    """,
}
# A node's claim is the one lock that it keeps, and its transaction takes no other.
_LOCKS = """
    SELECT pid, xact_start FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND datname = current_database() GROUP BY pid, xact_start HAVING count(*) > 1
"""


class Stuck:
    def __init__(self) -> None:
        self._left: set[str] | None = None

    def look(self, db: Db, now: int) -> list[str]:
        """What has been unfinished at every look so far."""
        found = set(_unfinished(db, now))
        self._left = found if self._left is None else self._left & found
        return [f"Stuck: {each}" for each in sorted(self._left)]


def _unfinished(db: Db, now: int) -> Iterator[str]:
    queries = _QUERIES | ({"the locks of": _LOCKS} if db.dialect.name == "postgresql" else {})
    yield from (f"{name} {row}" for name, query in queries.items() for row in rows(db, query))
    yield from (f"the timer {timer}" for timer in timers.due(db, now, now).now)
    searching = tickets.all_open(db)
    # In the other queues a ticket may have no deadline.
    yield from (f"the ticket {t.id}" for t in searching if t.mode == DOUBLES and (t.wake_at or now) <= now)
    on_tickets = {(player, ticket.id) for ticket in searching for player in ticket.players}
    for pair in on_tickets ^ set(rows(db, "SELECT player, ticket FROM searchers")):
        yield f"the searcher {pair}"
    in_parties = {(player, party.id) for party in parties.every(db) for player in party.players}
    for pair in in_parties ^ set(rows(db, "SELECT player, party FROM party_members")):
        yield f"the party member {pair}"
