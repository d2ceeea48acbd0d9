"""Passes updates between the nodes that share a PostgreSQL database.

A commit stores its updates in the outbox. Its node then sends a NOTIFY with its own id, and the others read
that node's new rows. They also poll the outbox once a second, in case a notification was lost.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ladderhall.services.cluster.lease import Lease
from ladderhall.services.cluster.outbox import Reader
from ladderhall.services.hall import Hall
from ladderhall.services.updates import Update
from ladderhall.store.cluster import notify
from ladderhall.store.database.errors import DatabaseError

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
_LISTEN_SECONDS = 0.2


class OutboxRelay:
    def __init__(
        self, hall: Hall, lease: Lease, wanted: Callable[[str], bool], deliver: Callable[[list[Update]], None]
    ) -> None:
        self._hall = hall
        self._lease = lease
        self._wanted = wanted
        self._deliver = deliver
        self._loop = asyncio.get_running_loop()
        # One each to listen, to notify and to read, so that none waits behind requests.
        self._threads = ThreadPoolExecutor(3, "relay")
        self._closed = threading.Event()
        self._notified: set[str] = set()
        self._read_due, self._notify_due = asyncio.Event(), asyncio.Event()

    async def start(self) -> list[asyncio.Task[None]]:
        reader = await self._loop.run_in_executor(self._threads, self._hall.read, Reader)
        self._threads.submit(self._listen)
        return [asyncio.create_task(self._read_forever(reader)), asyncio.create_task(self._notify_forever())]

    def notify_others(self) -> None:
        self._notify_due.set()

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown()

    async def _notify_forever(self) -> None:
        """All commits made while one NOTIFY is being sent share the next."""
        while True:
            await self._notify_due.wait()
            self._notify_due.clear()
            if (node := self._lease.node) and self._lease.others.alive:
                with suppress(DatabaseError):
                    await self._loop.run_in_executor(self._threads, notify.send, self._hall.database, node)

    def _listen(self) -> None:
        database, lease = self._hall.database, self._lease
        while not self._closed.is_set():
            with suppress(DatabaseError), notify.listening(database, lambda: lease.others.alive) as wait:
                while not self._closed.is_set():
                    if notified := set(wait(_LISTEN_SECONDS)) - {lease.node or ""}:
                        self._loop.call_soon_threadsafe(self._on_notify, notified)
            self._closed.wait(_LISTEN_SECONDS)

    def _on_notify(self, notified: set[str]) -> None:
        self._notified |= notified
        self._read_due.set()

    async def _read_forever(self, reader: Reader) -> None:
        poll_at = self._loop.time() + POLL_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(poll_at):
                    await self._read_due.wait()
            self._read_due.clear()
            notified, self._notified = self._notified, set()
            if polling := not notified or self._loop.time() >= poll_at:
                poll_at = self._loop.time() + POLL_SECONDS
            try:
                reading = self._threads.submit(self._read, reader, None if polling else notified)
                self._deliver(await asyncio.wrap_future(reading))
            except DatabaseError:
                # The heartbeat logs it, and the next poll reads on from the same place.
                pass
            except Exception:
                log.exception("Updates from another node could not be read")

    def _read(self, reader: Reader, notified: Collection[str] | None) -> list[Update]:
        return self._hall.read(lambda work: reader.read(work, self._lease.node, notified, self._wanted))
