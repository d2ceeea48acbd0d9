"""The one thread that writes to the database.

Table steps wait in one queue and socket changes in another. All that has queued up during one commit is
written in the next, as a batch. Both queues get a turn before each write of any other kind.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from ladderhall.node import metrics
from ladderhall.node.threads import Replies, Threads
from ladderhall.services.cluster import presence
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matches.play import Answer
from ladderhall.store.database.errors import CommitUnknown, Unavailable

T = TypeVar("T")
Job = TypeVar("Job")

_Waiting: TypeAlias = tuple[Job, asyncio.Future[Any]]

MOST_STEPS = 500
# Socket changes hold the hall's lock, and a move may have to wait for one such commit.
MOST_SOCKETS = 100


@dataclass(frozen=True, slots=True)
class _Queue(Generic[Job]):
    """Jobs of one kind, and how to do up to `most` of them in one transaction."""

    do: Callable[[Work, list[Job]], Sequence[Any]]
    most: int
    optimistic: bool = False
    waiting: deque[_Waiting[Job]] = field(default_factory=deque)


class Writer:
    """Make it and call it on the event loop."""

    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._loop = asyncio.get_running_loop()
        self._thread = Threads(1, "writer")
        self._replies = Replies(self._thread)
        self._steps: _Queue[TableInput] = _Queue(play.apply, MOST_STEPS, optimistic=True)
        self._sockets: _Queue[presence.Change] = _Queue(
            lambda work, changes: [presence.follow(work, changes)] * len(changes), MOST_SOCKETS
        )
        self._scheduled = self._closed = False
        self._backlog = 0
        metrics.writer_backlog.set_function(lambda: self._backlog)

    async def run(self, service: Callable[[Work], T]) -> T:
        def after_others() -> T:
            # Moves and reconnecting players get a commit between any two of these, however many wait.
            self._drain()
            return self._write(service)

        self._backlog += 1
        try:
            return await self._thread.run(after_others)
        finally:
            self._backlog -= 1

    def step(self, request: TableInput) -> asyncio.Future[Answer]:
        return self._enqueue(self._steps, request)

    def follow(self, change: presence.Change) -> asyncio.Future[str]:
        return self._enqueue(self._sockets, change)

    async def heartbeat(self) -> None:
        """It has no time limit, since recovery from an outage may be long."""
        await asyncio.wrap_future(self._thread.submit(self._lease.heartbeat))

    async def flush(self) -> None:
        """Returns once all that was sent before has been carried out."""
        while self._steps.waiting or self._sockets.waiting:
            await asyncio.wrap_future(self._thread.submit(self._drain))
        await self.heartbeat()

    def close(self) -> None:
        self._closed = True
        self._replies.close()
        self._thread.close(last=self._leave)

    def _leave(self) -> None:
        while self._steps.waiting or self._sockets.waiting:
            self._drain()
        self._lease.leave()

    def _enqueue(self, queue: _Queue[Job], job: Job) -> asyncio.Future[Any]:
        """What was sent is carried out, even if its sender stops waiting."""
        if self._closed:
            raise Unavailable("The server is stopping")
        self._thread.require_progress()
        queue.waiting.append((job, reply := self._replies.expect()))
        self._backlog += 1
        if not self._scheduled:
            self._scheduled = True
            # Deferred, so that the other messages which the loop has just read join the batch.
            self._loop.call_soon(self._schedule)
        return reply

    def _schedule(self) -> None:
        # Once the thread is closing, `_leave` writes what is left.
        with suppress(RuntimeError):
            self._thread.submit(self._run_batches)

    def _run_batches(self) -> None:
        self._drain()
        self._scheduled = False
        if self._steps.waiting or self._sockets.waiting:
            # Behind any heartbeat or other write that has come meanwhile.
            self._scheduled = True
            self._schedule()

    def _write(self, service: Callable[[Work], T], optimistic: bool = False) -> T:
        with metrics.commit_time.time():
            return self._lease.write(service, optimistic)

    def _drain(self) -> None:
        queues: list[_Queue[Any]] = [self._steps, self._sockets]
        for queue in queues:
            if batch := [queue.waiting.popleft() for _ in range(min(len(queue.waiting), queue.most))]:
                self._write_batch(queue, batch)

    def _write_batch(self, queue: _Queue[Job], batch: Sequence[_Waiting[Job]]) -> None:
        try:
            results = self._write(lambda work: queue.do(work, [job for job, _ in batch]), queue.optimistic)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, CommitUnknown):
                # One job's failure must not fail the others.
                for alone in batch:
                    self._write_batch(queue, [alone])
                return
            results = [error] * len(batch)
        self._loop.call_soon_threadsafe(self._answer, batch, results)

    def _answer(self, batch: Sequence[_Waiting[Any]], results: Sequence[Any]) -> None:
        self._backlog -= len(batch)
        for (_, reply), result in zip(batch, results, strict=True):
            self._replies.give(reply, result)
