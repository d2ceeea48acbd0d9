"""The one thread that writes. What queues up behind a commit shares the next, and table steps go first."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from ladderhall.node import metrics
from ladderhall.node.threads import Replies, Threads, Unavailable
from ladderhall.services.cluster import presence
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matches.play import Answer, Request
from ladderhall.store.database.errors import CommitUnknown

T = TypeVar("T")
Job = TypeVar("Job")

_Waiting: TypeAlias = tuple[Job, asyncio.Future[Any]]

MOST_STEPS = 500
# They hold the hall's lock, and a move may have to wait for one such commit.
MOST_SOCKETS = 100


@dataclass(frozen=True, slots=True)
class _Lane(Generic[Job]):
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
        self._steps: _Lane[Request] = _Lane(play.apply, MOST_STEPS, optimistic=True)
        self._sockets: _Lane[presence.Change] = _Lane(
            lambda work, changes: [presence.follow(work, changes)] * len(changes), MOST_SOCKETS
        )
        self._called = self._closed = False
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

    def step(self, request: Request) -> asyncio.Future[Answer]:
        return self._enqueue(self._steps, request)

    def follow(self, change: presence.Change) -> asyncio.Future[str]:
        return self._enqueue(self._sockets, change)

    async def beat(self) -> None:
        """It waits however long a recovery takes."""
        await asyncio.wrap_future(self._thread.submit(self._lease.beat))

    async def flush(self) -> None:
        """Returns once all that was sent before has been carried out."""
        while self._steps.waiting or self._sockets.waiting:
            await asyncio.wrap_future(self._thread.submit(self._drain))
        await self.beat()

    def close(self) -> None:
        self._closed = True
        self._replies.close()
        self._thread.close(last=self._leave)

    def _leave(self) -> None:
        while self._steps.waiting or self._sockets.waiting:
            self._drain()
        self._lease.leave()

    def _enqueue(self, lane: _Lane[Job], job: Job) -> asyncio.Future[Any]:
        """What was sent is carried out, even if its sender stops waiting."""
        if self._closed:
            raise Unavailable("The server is stopping")
        self._thread.require_moving()
        lane.waiting.append((job, reply := self._replies.expect()))
        self._backlog += 1
        if not self._called:
            self._called = True
            # After the rest of what the loop has just read.
            self._loop.call_soon(self._ask_for_turn)
        return reply

    def _ask_for_turn(self) -> None:
        # Once the thread is closing, `_leave` sees to what is left.
        with suppress(RuntimeError):
            self._thread.submit(self._take_turn)

    def _take_turn(self) -> None:
        self._drain()
        self._called = False
        if self._steps.waiting or self._sockets.waiting:
            # Behind any beat or other write that has come meanwhile.
            self._called = True
            self._ask_for_turn()

    def _write(self, service: Callable[[Work], T], optimistic: bool = False) -> T:
        with metrics.commit_time.time():
            return self._lease.write(service, optimistic)

    def _drain(self) -> None:
        lanes: list[_Lane[Any]] = [self._steps, self._sockets]
        for lane in lanes:
            if batch := [lane.waiting.popleft() for _ in range(min(len(lane.waiting), lane.most))]:
                self._carry_out(lane, batch)

    def _carry_out(self, lane: _Lane[Job], batch: Sequence[_Waiting[Job]]) -> None:
        try:
            results = self._write(lambda work: lane.do(work, [job for job, _ in batch]), lane.optimistic)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, CommitUnknown):
                # One job's trouble must not fail the others.
                for alone in batch:
                    self._carry_out(lane, [alone])
                return
            results = [error] * len(batch)
        self._loop.call_soon_threadsafe(self._answer, batch, results)

    def _answer(self, batch: Sequence[_Waiting[Any]], results: Sequence[Any]) -> None:
        self._backlog -= len(batch)
        for (_, reply), result in zip(batch, results, strict=True):
            self._replies.give(reply, result)
