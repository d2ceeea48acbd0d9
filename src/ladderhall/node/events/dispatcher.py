"""The loop that delivers webhooks, and another like it notifications. No request or timer ever waits for it.

Each pass stores the outcomes of finished attempts and leases what is due, in one write. The attempts then run
as tasks, outside any transaction.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from ladderhall.services.events.deliveries import Status
from ladderhall.services.hall import Work
from ladderhall.store.database.errors import DatabaseError

if TYPE_CHECKING:
    from ladderhall.node.events.sender import Sender

log = logging.getLogger(__name__)

Transaction: TypeAlias = Callable[[Callable[[Work], Any]], Awaitable[Any]]
AttemptT = TypeVar("AttemptT")
OutcomeT = TypeVar("OutcomeT")

_AFTER_FAILURE_SECONDS = 2.0
# Outcomes that come this close together share a write.
_BATCH_SECONDS = 0.02
_CLOSING_SECONDS = 2.0


class Dispatcher(ABC, Generic[AttemptT, OutcomeT]):
    name: str
    _most_at_once: int
    # A poll is one small read, and finds the events of other nodes and of commands as well as this node's.
    _poll_seconds = 0.2
    # How often it polls while there is nobody to send to.
    _idle_seconds: float | None = 2.0

    def __init__(self, read: Transaction, write: Transaction) -> None:
        self._read, self._write = read, write
        self._started_sender: Sender | None = None
        self._running: asyncio.Task[None] | None = None
        self._sending: dict[asyncio.Task[None], AttemptT] = {}
        self._outcomes: list[OutcomeT] = []
        self._throttled: frozenset[str] = frozenset()
        self.status = Status(enabled=False, due=False, next_at=None)
        self._woken = asyncio.Event()
        self._dispatching = asyncio.Lock()

    @abstractmethod
    def _look(self, work: Work, sending: Sequence[AttemptT]) -> Status: ...

    @abstractmethod
    def _lease(self, work: Work, sending: Sequence[AttemptT]) -> tuple[list[AttemptT], frozenset[str]]:
        """With the receivers that are throttled."""

    @abstractmethod
    def _store(self, work: Work, outcomes: Sequence[OutcomeT]) -> None: ...

    @abstractmethod
    def _receiver(self, attempt: AttemptT) -> str: ...

    @abstractmethod
    async def _attempt(self, attempt: AttemptT) -> None:
        """Adds its outcome to `_outcomes`. Without one, it is tried again when its lease ends."""

    async def start(self) -> None:
        self.status = await self._read(lambda work: self._look(work, ()))
        self._running = asyncio.create_task(self._run_forever())

    def wake(self) -> None:
        """Call it after a receiver has changed."""
        self.status = Status(enabled=True, due=True, next_at=None)
        self._woken.set()

    async def close(self) -> None:
        """Waits briefly for attempts in flight, since an unfinished one is sent again when its lease ends."""
        async with self._dispatching:
            if self._running:
                self._running.cancel()
            if self._sending:
                await asyncio.wait(self._sending, timeout=_CLOSING_SECONDS)
            for task in self._sending:
                task.cancel()
            if self._started_sender:
                await self._started_sender.close()
            if self._outcomes:
                with suppress(DatabaseError):
                    await self._write(lambda work: self._store(work, self._outcomes))

    @property
    def _sender(self) -> "Sender":
        """Each dispatcher has its own threads and connections, so neither can use up the other's."""
        if self._started_sender is None:
            # Most halls never need it, and it is slow to import.
            from ladderhall.node.events.sender import Sender

            self._started_sender = Sender(self.name, self._most_at_once)
        return self._started_sender

    async def _run_forever(self) -> None:
        more = False
        while True:
            wait = self._poll_seconds if self.status.enabled else self._idle_seconds
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if more else wait):
                    await self._woken.wait()
            await asyncio.sleep(_BATCH_SECONDS)
            self._woken.clear()
            more = False
            try:
                more = await self._dispatch() and not self._sending
            except DatabaseError:
                # The timers log it, and the outcomes wait for the next pass.
                await asyncio.sleep(self._poll_seconds)
            except Exception:
                log.exception("Delivering %s failed", self.name)
                await asyncio.sleep(_AFTER_FAILURE_SECONDS)

    async def _dispatch(self) -> bool:
        """Stores the outcomes so far and starts what is due, in one write. False if there was neither."""
        async with self._dispatching:
            outcomes, sending = list(self._outcomes), list(self._sending.values())
            if not outcomes:
                before = self.status
                found = await self._read(lambda work: self._look(work, sending))
                self._throttled = found.throttled
                # If `wake` was called during the read, what it set is newer.
                if self.status is before:
                    self.status = found
                if not self.status.due:
                    return False

            def store_and_lease(work: Work) -> tuple[list[AttemptT], frozenset[str]]:
                self._store(work, outcomes)
                return self._lease(work, sending)

            attempts, self._throttled = await self._write(store_and_lease)
            del self._outcomes[: len(outcomes)]
            for attempt in attempts:
                self._sending[asyncio.create_task(self._send(attempt))] = attempt
            return True

    async def _send(self, attempt: AttemptT) -> None:
        try:
            await self._attempt(attempt)
        finally:
            if task := asyncio.current_task():
                del self._sending[task]
            self._woken.set()
