"""Thread pools that run services, with a limit on how long a caller waits.

A hung thread reports nothing, so after the limit its stack is inspected to say whether the database or
this process is at fault.
"""

import asyncio
import sys
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf
from threading import get_ident
from time import monotonic
from typing import Any, TypeVar

from ladderhall import store
from ladderhall.node import metrics
from ladderhall.store.database.errors import CommitUnknown, DatabaseError, Overloaded, Unavailable

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 15


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._count = count
        self._pool = ThreadPoolExecutor(count, name)
        self._busy_since: dict[int, float] = {}

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self._pool.submit(self._timed, job)

    async def run(self, job: Callable[[], T]) -> T:
        self.require_progress()
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                return await asyncio.wrap_future(self.submit(job))
        except DatabaseError as error:
            _count(error)
            raise
        except TimeoutError:
            raise _count(self.timeout_error()) from None

    def timeout_error(self) -> CommitUnknown:
        """Why a job has had no answer, from what the threads are doing."""
        since, thread = min(((at, thread) for thread, at in self._busy_since.copy().items()), default=(0, 0))
        frame = sys._current_frames().get(thread)
        if frame is None or monotonic() - since < LONGEST_WAIT_SECONDS / 2:
            return Overloaded(f"The server has too much to do: a request waited {LONGEST_WAIT_SECONDS} s")
        modules = [each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame)]
        if next((name for name in modules if name.startswith("ladderhall.")), "").startswith(store.__name__):
            return CommitUnknown(f"The database has not answered for {LONGEST_WAIT_SECONDS} s")
        where = f"{frame.f_code.co_filename}, line {frame.f_lineno}"
        return Overloaded(f"One request has kept the server busy for {monotonic() - since:.0f} s, at {where}")

    def require_progress(self, answered_at: float = inf) -> None:
        """Refuses while every thread is stuck, or a queue that was last answered then. Jobs would pile up."""
        since = [*self._busy_since.values()]
        stuck_since = min(answered_at, max(since) if len(since) == self._count else inf)
        if monotonic() - stuck_since >= LONGEST_WAIT_SECONDS:
            cause = self.timeout_error()
            raise _count((Unavailable if isinstance(cause, Unavailable) else DatabaseError)(*cause.args))

    def close(self) -> None:
        self._pool.shutdown()

    def _timed(self, job: Callable[[], T]) -> T:
        self._busy_since[get_ident()] = monotonic()
        try:
            return job()
        finally:
            del self._busy_since[get_ident()]


class Replies:
    """Futures for what a thread will answer. One timer bounds them all, since there is one for every move."""

    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self._loop = asyncio.get_running_loop()
        self._expected: deque[tuple[float, asyncio.Future[Any]]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def expect(self) -> asyncio.Future[Any]:
        self._expected.append((monotonic() + LONGEST_WAIT_SECONDS, reply := self._loop.create_future()))
        self._timer = self._timer or self._loop.call_later(LONGEST_WAIT_SECONDS, self._expire)
        return reply

    def give(self, reply: asyncio.Future[Any], result: object) -> None:
        """Does nothing if nobody waits for it any more."""
        if not reply.done():
            if isinstance(result, DatabaseError):
                _count(result)
            if isinstance(result, Exception):
                reply.set_exception(result)
            else:
                reply.set_result(result)
        while self._expected and self._expected[0][1].done():
            self._expected.popleft()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _expire(self) -> None:
        while self._expected and self._expected[0][0] <= monotonic():
            self.give(self._expected[0][1], self._threads.timeout_error())
        left = self._expected[0][0] - monotonic() if self._expected else None
        self._timer = None if left is None else self._loop.call_later(left, self._expire)


def _count(error: DatabaseError) -> DatabaseError:
    if not isinstance(error, Unavailable):
        metrics.database_errors.inc()
    return error
