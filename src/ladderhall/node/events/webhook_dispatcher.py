"""The loop that delivers webhooks. No request or timer ever waits for it.

Each pass stores the outcomes of finished attempts and leases the deliveries that are due, in one write.
The attempts then run as tasks, outside any transaction. `services.events.deliveries` decides what is due.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from ladderhall.services.events import deliveries
from ladderhall.services.events.deliveries import AT_ONCE, LEASE, Attempt, Outcome, Status
from ladderhall.services.hall import Work
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.events.webhooks import Delivery

if TYPE_CHECKING:
    from ladderhall.node.events.webhook_sender import WebhookSender

log = logging.getLogger(__name__)

Transaction: TypeAlias = Callable[[Callable[[Work], Any]], Awaitable[Any]]

# A poll is one small read, and finds the events of other nodes and of commands as well as this node's.
_POLL_SECONDS = 0.2
_AFTER_FAILURE_SECONDS = 2.0
# Outcomes that come this close together share a write.
_BATCH_SECONDS = 0.02
_CLOSING_SECONDS = 2.0


class WebhookDispatcher:
    # How often it polls while no webhook is enabled.
    _idle_seconds: float | None = 2.0

    def __init__(self, read: Transaction, write: Transaction) -> None:
        self._read, self._write = read, write
        self._sender: WebhookSender | None = None
        self._running: asyncio.Task[None] | None = None
        self._sending: dict[asyncio.Task[None], Delivery] = {}
        self._outcomes: list[Outcome] = []
        self._slots: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE))
        self._throttled: frozenset[str] = frozenset()
        self.status = Status(enabled=False, due=False, next_at=None)
        self._woken = asyncio.Event()
        self._dispatching = asyncio.Lock()

    async def start(self) -> None:
        self.status = await self._read(lambda work: deliveries.status(work, ()))
        self._running = asyncio.create_task(self._run_forever())

    def wake(self) -> None:
        """Call it after a webhook has changed."""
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
            if self._sender:
                await self._sender.close()
            if self._outcomes:
                with suppress(DatabaseError):
                    await self._write(lambda work: deliveries.store_outcomes(work, self._outcomes))

    async def _run_forever(self) -> None:
        more = False
        while True:
            wait = _POLL_SECONDS if self.status.enabled else self._idle_seconds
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
                await asyncio.sleep(_POLL_SECONDS)
            except Exception:
                log.exception("Delivering webhooks failed")
                await asyncio.sleep(_AFTER_FAILURE_SECONDS)

    async def _dispatch(self) -> bool:
        """Stores the outcomes so far and starts what is due, in one write. False if there was neither."""
        async with self._dispatching:
            outcomes, sending = list(self._outcomes), list(self._sending.values())
            if not outcomes:
                before = self.status
                found = await self._read(lambda work: deliveries.status(work, sending))
                self._throttled = found.throttled
                # If `wake` was called during the read, what it set is newer.
                if self.status is before:
                    self.status = found
                if not self.status.due:
                    return False

            def store_and_lease(work: Work) -> tuple[list[Attempt], frozenset[str]]:
                deliveries.store_outcomes(work, outcomes)
                return deliveries.lease(work, sending), deliveries.throttled(work)

            attempts, self._throttled = await self._write(store_and_lease)
            del self._outcomes[: len(outcomes)]
            for attempt in attempts:
                self._sending[asyncio.create_task(self._send(attempt))] = attempt.delivery
            return True

    async def _send(self, attempt: Attempt) -> None:
        if self._sender is None:
            # Most halls never need it, and it is slow to import.
            from ladderhall.node.events.webhook_sender import WebhookSender

            self._sender = WebhookSender()
        began = time.monotonic()
        try:
            async with self._slots[attempt.delivery.webhook]:
                if self._must_wait(attempt):
                    self._outcomes.append(Outcome(attempt.delivery, None, sent=False))
                # With too little of its lease left for a reply, it waits for that to run out.
                elif time.monotonic() - began < LEASE / 2000:
                    self._outcomes.append(await self._sender.send(attempt))
        finally:
            if task := asyncio.current_task():
                del self._sending[task]
            self._woken.set()

    def _must_wait(self, attempt: Attempt) -> bool:
        """Whether its receiver has asked this node or another to slow down since it was leased."""
        webhook = attempt.delivery.webhook
        return (webhook in self._throttled and not attempt.probe) or any(
            outcome.overloaded and outcome.delivery.webhook == webhook for outcome in self._outcomes
        )
