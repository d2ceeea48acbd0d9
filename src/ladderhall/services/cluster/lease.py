"""A node's way to write.

Every write follows a fresh beat, so no outage lies unnoticed before it. Where nodes share a database, a
write also holds the node's row: one that the others have given up can store nothing until it has joined
again, under a new id and without its sockets.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from ladderhall.core.refusal import Refusal
from ladderhall.services.clock import ManualClock
from ladderhall.services.cluster import nodes, outages, outbox
from ladderhall.services.hall import Hall, Work
from ladderhall.services.updates import Reconnect, Update
from ladderhall.store.cluster import nodes as stored_nodes
from ladderhall.store.database.errors import CommitUnknown, DatabaseError, DiskFull

T = TypeVar("T")

log = logging.getLogger(__name__)

# After a beat has failed, writes are refused unasked for this long, so that none queues for a dead database.
_REST = 250
# A node that cannot beat for this long sends its players away, in case it alone is cut off.
CUT_OFF_AFTER = 10_000
_TRIES = 3


class _Late(Exception):
    """The wait for the database was long enough to be an outage."""


class Lease:
    """For one thread. `publish` gets the news of each commit, in order."""

    def __init__(self, hall: Hall, publish: Callable[[list[Update]], None], alone: bool) -> None:
        self._hall = hall
        self._publish = publish
        self.alone = alone
        self.node: str | None = None
        self.leaving_since: int | None = None
        """From then on its sockets are closing, and it no longer vouches for their players."""
        self.others = nodes.Others()
        self.sender = outbox.Sender()
        self._beat_at = 0
        self._must_beat = True
        self._was_full = False
        self._failure: tuple[int, DatabaseError] | None = None

    def write(self, service: Callable[[Work], T], optimistic: bool = False) -> T:
        def on_time(work: Work) -> T:
            if self._overdue(work.now, outages.SHORTEST_OUTAGE):
                raise _Late
            return service(work)

        for _ in range(_TRIES):
            self.beat()
            with suppress(_Late, stored_nodes.GivenUp):
                return self._commit(on_time, optimistic)
            self._must_beat = True
        raise DatabaseError(f"Writes to {self._hall.database.name} wait too long for their turn")

    def beat(self) -> None:
        """Does nothing while the last one is fresh."""
        clock = self._hall.clock
        if not self._must_beat and abs(clock.now() - self._beat_at) < outages.BEAT_EVERY:
            return
        if self._failure and 0 <= clock.now() - self._failure[0] < _REST:
            raise DatabaseError(*self._failure[1].args)
        try:
            self._beat()
        except DatabaseError as error:
            self._failure, self._must_beat = (clock.now(), error), True
            if not self.alone and self._overdue(clock.now(), CUT_OFF_AFTER):
                self._resign()
            raise
        self._beat_at, self._failure = clock.now(), None
        self._must_beat = self._was_full = False

    def leave(self) -> None:
        """Leaves its players to the other nodes at once. If that fails, they find out by its silence."""
        if self.node and not self.alone:
            with suppress(DatabaseError, stored_nodes.GivenUp):
                self._commit(nodes.leave)

    def check_health(self, work: Work) -> None:
        if self.leaving_since is not None:
            raise Refusal("unavailable", "The server is stopping.")
        if self._failure or self._overdue(work.now, CUT_OFF_AFTER):
            silent = abs(work.now - self._beat_at) // 1000
            raise Refusal("unavailable", f"The server has not been able to write for {silent} s.")

    def _overdue(self, now: int, by: int) -> bool:
        return abs(now - self._beat_at) >= by and not isinstance(self._hall.clock, ManualClock)

    def _beat(self) -> None:
        self._hall.database.keep_claim()
        self._hall.keep_time()
        if self.node:
            try:
                self.others = self._commit(self._stay)
                return
            except stored_nodes.GivenUp:
                log.warning("The other nodes took this one for dead. It closes its sockets and joins again")
                self._resign()
        node = nodes.ONLY if self.alone else self._hall.new_id()
        self.sender, self.others = outbox.Sender(), nodes.Others()
        self._commit(lambda work: nodes.join(work, self.alone), joining=node)
        self.node = node

    def _stay(self, work: Work) -> nodes.Others:
        self.sender.recover(work)
        outages.beat(work, forced=self._was_full)
        if self.alone:
            return self.others
        self.sender.tidy(work, steady=not self._overdue(work.now, outages.SHORTEST_OUTAGE))
        return nodes.beat(work, self.others, vouch=self.leaving_since is None)

    def _resign(self) -> None:
        if self.node:
            self._publish([Reconnect(self.node)])
            self.node = None

    def _commit(
        self, service: Callable[[Work], T], optimistic: bool = False, joining: str | None = None
    ) -> T:
        node = joining or self.node
        assert node

        def as_node(work: Work) -> T:
            others = None if self.alone or joining else stored_nodes.hold(work.db, node)
            alive_until = min((at for at in (others, self.leaving_since) if at is not None), default=None)
            result = service(work := replace(work, node=node, alive_until=alive_until))
            if not self.alone:
                self.sender.post(work)
            return result

        try:
            committed = self._hall.write(as_node, optimistic=optimistic)
        except DatabaseError as error:
            # A beat may fit on a disk that has no room for a move, so its success alone proves nothing.
            self._was_full |= isinstance(error, DiskFull)
            self._must_beat = True
            if isinstance(error, CommitUnknown):
                self.sender.doubt()
            raise
        self.sender.confirm()
        if committed.updates:
            self._publish(committed.updates)
        return committed.result
