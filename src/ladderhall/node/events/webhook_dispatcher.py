"""Keeps the webhooks supplied, and removes old events. No request or timer ever waits for it."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from ladderhall.rulebook.durations import HOUR
from ladderhall.services import timers
from ladderhall.services.clock import Clock, ManualClock
from ladderhall.services.events import deliveries, feed
from ladderhall.services.events.deliveries import AT_ONCE, LEASE, Attempt, Outcome, Outlook
from ladderhall.services.hall import Work
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.events.webhooks import Delivery

if TYPE_CHECKING:
    from ladderhall.node.events.webhook_sender import WebhookSender

log = logging.getLogger(__name__)

Transaction: TypeAlias = Callable[[Callable[[Work], Any]], Awaitable[Any]]

# Looking is one small read, and finds the events of other nodes and of commands as well as this node's.
_LOOK_SECONDS, _IDLE_SECONDS = 0.2, 2.0
# Outcomes that come this close together share a write.
_GATHER_SECONDS = 0.02
_CLOSING_SECONDS = 2.0
_TIDY_EVERY = HOUR
# How long the test clock waits for a receiver before it goes on without that one.
PATIENCE_SECONDS = 5.0


class WebhookDispatcher:
    def __init__(self, clock: Clock, read: Transaction, write: Transaction) -> None:
        self._clock, self._read, self._write = clock, read, write
        self._sender: WebhookSender | None = None
        self._running: asyncio.Task[None] | None = None
        self._sending: dict[asyncio.Task[None], Delivery] = {}
        self._outcomes: list[Outcome] = []
        self._lanes: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE))
        self._slow: set[str] = set()
        self._throttled: frozenset[str] = frozenset()
        self._outlook = Outlook(enabled=False, due=False, next_at=None)
        self._tidy_at = clock.now()
        self._woken = asyncio.Event()
        self._one_round = asyncio.Lock()
        self._by_hand = asyncio.Lock()

    async def start(self) -> None:
        self._outlook = await self._read(lambda work: deliveries.outlook(work, ()))
        self._running = asyncio.create_task(self._run_forever())

    def wake(self) -> None:
        """After a webhook has changed."""
        self._outlook = Outlook(enabled=True, due=True, next_at=None)
        self._woken.set()

    async def close(self) -> None:
        """Lets quick attempts end, or they would be sent again when their leases do."""
        async with self._one_round:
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
                    await self._write(lambda work: deliveries.settle(work, self._outcomes))

    async def advance(
        self, clock: ManualClock, by: int, run_timers: Callable[[ManualClock, int], Awaitable[None]]
    ) -> None:
        """On the test clock: delivers at each deadline on the way.

        The timers stand idle meanwhile, so a receiver can call the hall before it replies.
        """
        async with self._by_hand:
            target, step = clock.at + by, 0 if self._outlook.enabled else by
            while True:
                await run_timers(clock, step)
                if self._outlook.enabled:
                    await self._deliver_all()
                if clock.at >= target:
                    break
                due = await self._read(timers.due)
                stops = [at for at in (due.next_at, self._outlook.next_at) if at is not None]
                step = max(0, min([target, *stops]) - clock.at)
            while await self._tidy():
                pass

    async def _deliver_all(self) -> None:
        while await self._round() or self._awaited() or self._outcomes:
            if awaited := self._awaited():
                _, late = await asyncio.wait(awaited, timeout=PATIENCE_SECONDS)
                self._slow |= {self._sending[task].webhook for task in late if task in self._sending}

    def _awaited(self) -> list[asyncio.Task[None]]:
        return [task for task, delivery in self._sending.items() if delivery.webhook not in self._slow]

    async def _run_forever(self) -> None:
        manual, more = isinstance(self._clock, ManualClock), False
        while True:
            # The test clock has one node, so only a nudge can bring its first webhook.
            wait = _LOOK_SECONDS if self._outlook.enabled else None if manual else _IDLE_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if more else wait):
                    await self._woken.wait()
            await asyncio.sleep(_GATHER_SECONDS)
            self._woken.clear()
            more = False
            try:
                more = await self._round() and not self._sending
                more |= not manual and await self._tidy()
            except DatabaseError:
                # The timers report it, and the outcomes wait for the next round.
                await asyncio.sleep(_LOOK_SECONDS)
            except Exception:
                log.exception("Delivering webhooks failed")
                await asyncio.sleep(_IDLE_SECONDS)

    async def _round(self) -> bool:
        """Stores the outcomes so far and starts what is due, in one write. False if there was neither."""
        async with self._one_round:
            outcomes, sending = list(self._outcomes), list(self._sending.values())
            if not outcomes:
                before = self._outlook
                found = await self._read(lambda work: deliveries.outlook(work, sending))
                self._throttled = found.throttled
                # A nudge that came meanwhile knows of a later change.
                if self._outlook is before:
                    self._outlook = found
                if not self._outlook.due:
                    return False

            def exchange(work: Work) -> tuple[list[Attempt], frozenset[str]]:
                deliveries.settle(work, outcomes)
                return deliveries.lease(work, sending), deliveries.throttled(work)

            attempts, self._throttled = await self._write(exchange)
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
            async with self._lanes[attempt.delivery.webhook]:
                if self._must_wait(attempt):
                    self._outcomes.append(Outcome(attempt.delivery, None, sent=False))
                # With too little of its lease left for a reply, it waits for that to run out.
                elif time.monotonic() - began < LEASE / 2000:
                    self._outcomes.append(await self._sender.send(attempt))
        finally:
            if task := asyncio.current_task():
                del self._sending[task]
            self._woken.set()
        if time.monotonic() - began < PATIENCE_SECONDS:
            self._slow.discard(attempt.delivery.webhook)

    def _must_wait(self, attempt: Attempt) -> bool:
        """Whether its receiver has asked this node or another to slow down since it was leased."""
        webhook = attempt.delivery.webhook
        return (webhook in self._throttled and not attempt.probe) or any(
            outcome.overloaded and outcome.delivery.webhook == webhook for outcome in self._outcomes
        )

    async def _tidy(self) -> bool:
        """Removes one run of old events, if it is time to and there is one."""
        if (now := self._clock.now()) < self._tidy_at:
            return False
        if (last := await self._read(feed.last_old)) is None:
            self._tidy_at = now + _TIDY_EVERY
            return False
        await self._write(lambda work: feed.remove_until(work, last))
        return True
