"""The threads that write to the database, and the queues in which writes wait for them.

A queue holds the jobs of one service. All that has queued up during one commit is written in the next, as a
batch. A batch that fails is halved until the job at fault is alone. If that job only waits for a lock, it
moves to a queue for that lock, so that it holds up nothing else.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from ladderhall.node import metrics
from ladderhall.node.threads import Replies, Threads
from ladderhall.services.batching import Batched, SomeRefused
from ladderhall.services.cluster import presence
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matches.play import Answer
from ladderhall.store.database.engines import PATIENCE_SECONDS, WRITERS
from ladderhall.store.database.errors import DatabaseError, Unavailable
from ladderhall.store.database.locks import Blocked, Lock

T = TypeVar("T")
Job = TypeVar("Job")


_STEPS: Batched[TableInput, Answer] = Batched(play.apply, most=500, optimistic=True)
_SOCKETS: Batched[presence.Change, str] = Batched(
    lambda work, changes: [presence.follow(work, changes)] * len(changes), most=100
)
_ALONE: Batched[Callable[[Work], Any], Any] = Batched(lambda work, jobs: [jobs[0](work)], most=1, at_once=2)


class _Waiting(NamedTuple):
    job: Any
    reply: asyncio.Future[Any]
    since: float


@dataclass(eq=False, slots=True)
class _Queue:
    service: Batched[Any, Any]
    lock: Lock | None
    waiting: deque[_Waiting] = field(default_factory=deque)
    running: int = 0
    answered_at: float = field(default_factory=monotonic)

    def take(self) -> list[_Waiting]:
        """A job that shares a subject with an earlier one keeps its place for the next batch."""
        batch, later, seen = list[_Waiting](), list[_Waiting](), set[str]()
        with suppress(IndexError):
            for _ in range(self.service.most):
                waiting = self.waiting.popleft()
                subjects = list(self.service.subjects(waiting.job)) if self.service.subjects else []
                (batch if seen.isdisjoint(subjects) else later).append(waiting)
                seen.update(subjects)
        self.waiting.extendleft(reversed(later))
        return batch


class Writer:
    """Make it and call it on the event loop."""

    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self._loop = asyncio.get_running_loop()
        # SQLite has one writer at a time, and the test clock needs one order.
        self._count = 1 if lease.alone else WRITERS
        self._threads = Threads(self._count, "writer")
        self._replies = Replies(self._threads)
        self._queues: dict[tuple[int, Lock | None], _Queue] = {}
        self._closed = False
        self.backlog = 0
        metrics.writer_backlog.set_function(lambda: self.backlog)

    def run(self, service: Callable[[Work], T]) -> asyncio.Future[T]:
        """In a transaction of its own. It is dropped if its caller stops waiting before it starts."""
        return self.together(_ALONE, service)

    def step(self, request: TableInput) -> asyncio.Future[Answer]:
        return self.together(_STEPS, request)

    def follow(self, change: presence.Change) -> asyncio.Future[str]:
        return self.together(_SOCKETS, change)

    def together(self, service: Batched[Job, T], job: Job) -> asyncio.Future[T]:
        """It is carried out even if its sender stops waiting."""
        if self._closed:
            raise Unavailable("The server is stopping")
        queue = self._queue(service, service.lock(job))
        self._threads.require_progress(queue.answered_at)
        queue.waiting.append(_Waiting(job, reply := self._replies.expect(), monotonic()))
        self.backlog += 1
        self._start(queue)
        return reply

    async def heartbeat(self) -> None:
        """It has no time limit, since recovery from an outage may be long."""
        await asyncio.wrap_future(self._threads.submit(self._lease.heartbeat))

    async def flush(self) -> None:
        """Returns once all that was sent before has been carried out."""
        await self.heartbeat()
        while self._queues:
            await self.heartbeat()

    def close(self) -> None:
        """Writes what is still waiting."""
        self._closed = True
        self._replies.close()
        self._threads.close()
        for queue in self._queues.values():
            while queue.waiting:
                self._write_some(queue)
        self._lease.leave()

    def _queue(self, service: Batched[Any, Any], lock: Lock | None) -> _Queue:
        if (queue := self._queues.get(key := (id(service), lock))) is None:
            queue = self._queues[key] = _Queue(service, lock)
        return queue

    def _start(self, queue: _Queue) -> None:
        if queue.running < (1 if queue.lock else min(queue.service.at_once, self._count)):
            queue.running += 1
            # Deferred, so that the other messages which the loop has just read join the batch.
            self._loop.call_soon(self._submit, queue)

    def _submit(self, queue: _Queue) -> None:
        # Once the threads have closed, `close` writes what is left.
        with suppress(RuntimeError):
            self._threads.submit(lambda: self._write_some(queue))

    def _write_some(self, queue: _Queue) -> None:
        batch = queue.take()
        dropped = batch if queue.service is _ALONE and batch and batch[0].reply.done() else []
        answers = [None] * len(batch) if dropped or not batch else self._write(queue, batch)
        self._loop.call_soon_threadsafe(self._answer, queue, batch, answers)

    def _write(self, queue: _Queue, batch: list[_Waiting]) -> Sequence[Any]:
        service, jobs = queue.service, [waiting.job for waiting in batch]
        try:
            with metrics.commit_time.time():
                return self._lease.write(
                    lambda work: service.do(work, jobs), service.optimistic, queue.lock, patient=False
                )
        except SomeRefused as some:
            rest = [waiting for waiting in batch if id(waiting.job) not in some.refusals]
            assert len(rest) < len(batch), "a refusal names a job of the batch"
            others = iter(self._write(queue, rest) if rest else ())
            return [some.refusals.get(id(job)) or next(others) for job in jobs]
        except Exception as error:
            of_some = (
                error.lock != queue.lock
                if isinstance(error, Blocked)
                else not isinstance(error, DatabaseError)
            )
            if half := len(batch) // 2 * of_some:
                return [*self._write(queue, batch[:half]), *self._write(queue, batch[half:])]
            return [error] * len(batch)

    def _answer(self, queue: _Queue, batch: list[_Waiting], answers: Sequence[Any]) -> None:
        queue.running, queue.answered_at = queue.running - 1, monotonic()
        returned = []
        for waiting, answer in zip(batch, answers, strict=True):
            if not isinstance(answer, Blocked) or queue.answered_at - waiting.since > PATIENCE_SECONDS:
                self.backlog -= 1
                self._replies.give(waiting.reply, answer)
            elif answer.lock == queue.lock:
                returned.append(waiting)
            else:
                (other := self._queue(queue.service, answer.lock)).waiting.append(waiting)
                self._start(other)
        queue.waiting.extendleft(reversed(returned))
        if queue.waiting:
            self._start(queue)
        elif not queue.running:
            del self._queues[id(queue.service), queue.lock]
