"""Signs and delivers webhooks. `services.events.deliveries` decides what is due."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from ladderhall.node.events.dispatcher import Dispatcher, Transaction
from ladderhall.services.events import deliveries
from ladderhall.services.events.deliveries import AT_ONCE, LEASE, Attempt, Outcome, Status
from ladderhall.services.events.webhooks import MOST_WEBHOOKS
from ladderhall.services.hall import Work


class WebhookDispatcher(Dispatcher[Attempt, Outcome]):
    name = "webhooks"
    _most_at_once = MOST_WEBHOOKS * AT_ONCE

    def __init__(self, read: Transaction, write: Transaction) -> None:
        super().__init__(read, write)
        self._slots: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE))

    def _look(self, work: Work, sending: Sequence[Attempt]) -> Status:
        return deliveries.status(work, [attempt.delivery for attempt in sending])

    def _lease(self, work: Work, sending: Sequence[Attempt]) -> tuple[list[Attempt], frozenset[str]]:
        return deliveries.lease(work, [attempt.delivery for attempt in sending]), deliveries.throttled(work)

    def _store(self, work: Work, outcomes: Sequence[Outcome]) -> None:
        deliveries.store_outcomes(work, outcomes)

    def _receiver(self, attempt: Attempt) -> str:
        return attempt.delivery.webhook

    async def _attempt(self, attempt: Attempt) -> None:
        began = time.monotonic()
        async with self._slots[attempt.delivery.webhook]:
            if self._must_wait(attempt):
                self._outcomes.append(Outcome(attempt.delivery, None, sent=False))
            # With too little of its lease left for a reply, it waits for that to run out.
            elif time.monotonic() - began < LEASE / 2000:
                status, error, wait = await self._sender.post(attempt.url, partial(_signed, attempt))
                overloaded = status in (429, 502, 504) or (status == 503 and wait > 0)
                self._outcomes.append(Outcome(attempt.delivery, error, status == 410, wait, overloaded))

    def _must_wait(self, attempt: Attempt) -> bool:
        """Whether its receiver has asked this node or another to slow down since it was leased."""
        webhook = attempt.delivery.webhook
        return (webhook in self._throttled and not attempt.probe) or any(
            outcome.overloaded and outcome.delivery.webhook == webhook for outcome in self._outcomes
        )


def _signed(attempt: Attempt) -> tuple[dict[str, str], bytes]:
    from standardwebhooks import Webhook

    # Never the test clock's time: a receiver checks this against its own clock.
    now = datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "webhook-id": attempt.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(
            Webhook(secret).sign(attempt.id, now, attempt.body) for secret in attempt.secrets
        ),
    }
    return headers, attempt.body
