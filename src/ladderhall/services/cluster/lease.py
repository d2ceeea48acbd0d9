"""A node's lease: its right to write, which it renews with a heartbeat.

Every write comes after a recent heartbeat, so an outage is always noticed before anything else is stored.
When nodes share a database, each write also shares the node's own lock. If the others have marked the node
dead, the write is rejected. The node then closes its sockets and joins again under a new id.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import TypeVar

from ladderhall.core.refusal import Refusal
from ladderhall.services.cluster import nodes, outages, outbox
from ladderhall.services.hall import Hall, Work
from ladderhall.services.updates import Reconnect, Update
from ladderhall.store.cluster import nodes as stored_nodes
from ladderhall.store.database import locks
from ladderhall.store.database.errors import CommitUnknown, DatabaseError, DiskFull
from ladderhall.store.database.locks import Blocked, Patience, Wanted

T = TypeVar("T")

log = logging.getLogger(__name__)

# After a heartbeat has failed, writes fail at once for this long, so that none queues for a dead database.
_FAIL_FAST_FOR = 250
# After this long without a heartbeat a node closes its sockets, in case only it has lost the database.
CUT_OFF_AFTER = 10_000
_TRIES = 3
_HEARTBEAT = locks.Lock("feature", "heartbeat")


class _Late(Exception):
    """The wait for the database was long enough to be an outage."""


class Lease:
    """Any thread may write. `publish` gets the updates of each commit, in order."""

    def __init__(self, hall: Hall, publish: Callable[[list[Update]], None], alone: bool) -> None:
        self._hall = hall
        self._publish = publish
        self.alone = alone
        self.node: str | None = None
        self.leaving_since: int | None = None
        """From then on its sockets are closing, so it stops renewing its own row."""
        self.others = nodes.Others()
        self.sender = outbox.Sender()
        self._renewing, self._committing = Lock(), Lock()
        self._renewed_at = 0
        self._must_renew = True
        self._was_full = False
        self._failure: tuple[int, DatabaseError] | None = None

    def write(
        self,
        service: Callable[[Work], T],
        optimistic: bool = False,
        first: locks.Lock | None = None,
        patience: Patience = "long",
    ) -> T:
        def on_time(work: Work) -> T:
            if self._overdue(work.now, outages.SHORTEST_OUTAGE):
                raise _Late
            return service(work)

        for _ in range(_TRIES):
            self.heartbeat()
            with suppress(_Late, stored_nodes.MarkedDead):
                return self._commit(on_time, first, optimistic, patience)
            self._must_renew = True
        raise DatabaseError(f"Writes to {self._hall.database.name} wait too long for their turn")

    def heartbeat(self) -> None:
        """Does nothing while the last one is recent, or another thread is writing one that can wait."""
        if self._is_due() and self._renewing.acquire(blocking=self._must_renew):
            try:
                if self._is_due():
                    self._beat()
            finally:
                self._renewing.release()

    def _is_due(self) -> bool:
        return self._must_renew or abs(self._hall.clock.now() - self._renewed_at) >= outages.HEARTBEAT_EVERY

    def _beat(self) -> None:
        clock = self._hall.clock
        if self._failure and 0 <= clock.now() - self._failure[0] < _FAIL_FAST_FOR:
            raise DatabaseError(*self._failure[1].args)
        try:
            self._renew_or_join()
        except DatabaseError as error:
            self._failure, self._must_renew = (clock.now(), error), True
            if not self.alone and self._overdue(clock.now(), CUT_OFF_AFTER):
                self._drop_sockets()
            raise
        self._renewed_at, self._failure = clock.now(), None
        self._must_renew = self._was_full = False

    def leave(self) -> None:
        """Marks this node dead at once. If that fails, the others notice its missing heartbeats."""
        if self.node and not self.alone:
            with suppress(DatabaseError, stored_nodes.MarkedDead):
                self._commit(nodes.leave)

    def check_health(self, work: Work) -> None:
        if self.leaving_since is not None:
            raise Refusal("unavailable.stopping")
        if self._failure or self._overdue(work.now, CUT_OFF_AFTER):
            silent = abs(work.now - self._renewed_at) // 1000
            raise Refusal("unavailable.cannot_write", seconds=silent)

    def _overdue(self, now: int, by: int) -> bool:
        return self._hall.timing.detects_outages and abs(now - self._renewed_at) >= by

    def _renew_or_join(self) -> None:
        self._hall.database.keep_claim()
        self._hall.sync_clock()
        if self.node:
            try:
                uncertain = self.sender.uncertain.copy()
                self.others = self._commit(partial(self._renew, uncertain), _HEARTBEAT)
                self.sender.uncertain -= uncertain
                return
            except stored_nodes.MarkedDead:
                log.warning("The other nodes marked this one dead. It closes its sockets and joins again")
                self._drop_sockets()
        node = nodes.ONLY if self.alone else self._hall.new_id()
        self.sender, self.others = outbox.Sender(), nodes.Others()
        self._commit(lambda work: nodes.join(work, self.alone), _HEARTBEAT, joining=node)
        self.node = node

    def _renew(self, uncertain: set[int], work: Work) -> nodes.Others:
        self.sender.resend(work, uncertain)
        outages.heartbeat(work, forced=self._was_full)
        if self.alone:
            return self.others
        self.sender.prune(work, steady=not self._overdue(work.now, outages.SHORTEST_OUTAGE))
        return nodes.heartbeat(work, self.others, renew=self.leaving_since is None)

    def _drop_sockets(self) -> None:
        if self.node:
            self._publish([Reconnect(self.node)])
            self.node = None

    def _commit(
        self,
        service: Callable[[Work], T],
        first: locks.Lock | None = None,
        optimistic: bool = False,
        patience: Patience = "long",
        joining: str | None = None,
    ) -> T:
        node, sender, posted = joining or self.node, self.sender, None
        if node is None:
            raise stored_nodes.MarkedDead

        def as_node(work: Work) -> T:
            nonlocal posted
            in_order.close()
            others = None if self.alone or joining else stored_nodes.require_alive(work.db, node)
            alive_until = min((at for at in (others, self.leaving_since) if at is not None), default=None)
            result = service(work := replace(work, node=node, alive_until=alive_until))
            if work.updates and not self.alone:
                # Updates are numbered, committed and published in one order.
                in_order.enter_context(self._committing)
                posted = sender.post(work)
            return result

        with ExitStack() as in_order:
            try:
                wanted = Wanted(first, shared=locks.Lock("node", node))
                committed = self._hall.write(as_node, optimistic, wanted, patience)
            except DatabaseError as error:
                # A heartbeat may fit on a disk with no room for a move, so its success alone proves nothing.
                self._was_full |= isinstance(error, DiskFull)
                self._must_renew |= not isinstance(error, Blocked)
                if posted and isinstance(error, CommitUnknown):
                    sender.uncertain.add(posted)
                raise
            if committed.updates:
                self._publish(committed.updates)
        return committed.result
