"""A connection to PostgreSQL that does not wait for ever.

A proxy or a firewall can stall one connection, and neither TCP nor psycopg then sets a limit. A plain limit
would also end a slow statement. So after a silence, PostgreSQL is asked over a new connection whether it is
still working. If it is not, the silent connection is closed at both ends.
"""

import selectors
from collections.abc import Callable
from contextlib import closing
from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

APPLICATION = "ladderhall"
_TICK_SECONDS = 0.1
# A server that refuses to be asked, as one with no connection to spare does, may well be working.
_MOST_REFUSALS = 30

_OURS = "datname = current_database() AND usename = current_user AND pid != pg_backend_pid()"
_WORKING = "wait_event_type IS DISTINCT FROM 'Client'"
_A_MOMENT_AGO = "clock_timestamp() - interval '0.5 seconds'"
_IS_WORKING = f"""
    SELECT FROM pg_stat_activity WHERE {_OURS} AND pid = %s AND ({_WORKING} OR state_change > {_A_MOMENT_AGO})
"""
# A pooler does not say which session it has lent.
_ANY_IS_WORKING = f"""
    SELECT FROM pg_stat_activity WHERE {_OURS} AND {_WORKING} AND state_change < {_A_MOMENT_AGO}
    AND backend_type = 'client backend'
"""
_END = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE {_OURS} AND pid = %s AND application_name = '{APPLICATION}'
"""


class Stalled(psycopg.OperationalError):
    pass


class PostgresConnection(psycopg.Connection[Any]):
    pooled = False
    """Whether it leads to a pooler, which may run each transaction in a different session."""
    longest_silence: float
    """In seconds."""
    second_line: Callable[[], "PostgresConnection"] | None = None
    """Opens the connection on which to ask. Without it, a silence is a stall."""

    def wait(self, gen: PQGen[T], interval: float = _TICK_SECONDS, *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen, interval), interval, *args, **kwargs)

    def _watched(self, gen: PQGen[T], interval: float) -> PQGen[T]:
        """An empty wait counts for no more than was asked, so that a pause of this process is no silence."""
        silent, refusals = 0.0, 0
        try:
            awaited = next(gen)
            while True:
                began = monotonic()
                ready = yield awaited
                # Near a time limit of its own, psycopg makes many waits of no length.
                silent = 0.0 if ready else silent + min(interval, monotonic() - began)
                if silent >= self.longest_silence:
                    silent, stalled = 0.0, self._is_stalled(awaited)
                    refusals += stalled is None
                    if stalled or refusals > _MOST_REFUSALS:
                        self.pgconn.finish()
                        raise Stalled("the connection has stalled")
                awaited = gen.send(ready)
        except StopIteration as done:
            answer: T = done.value
            return answer

    def _is_stalled(self, awaited: int) -> bool | None:
        """If it is, its session is ended, which frees its locks. None if PostgreSQL would not say."""
        if self.second_line is None:
            return True
        session = [self.pgconn.backend_pid]
        try:
            with closing(self.second_line()) as other:
                asked = other.execute(_ANY_IS_WORKING) if self.pooled else other.execute(_IS_WORKING, session)
                if asked.rowcount or self._is_ready(awaited):
                    return False
                if not self.pooled:
                    other.execute(_END, session)
                return True
        except (Stalled, psycopg.errors.ConnectionTimeout):
            return not self._is_ready(awaited)
        except psycopg.Error:
            return None

    def _is_ready(self, awaited: int) -> bool:
        """The answer may have come while PostgreSQL was being asked."""
        with selectors.DefaultSelector() as selector:
            selector.register(self.pgconn.socket, awaited)
            return bool(selector.select(0))
