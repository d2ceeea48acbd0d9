"""The outbox, through which updates reach other nodes.

A commit's updates are stored as one numbered row in the same transaction, so none is lost. Each other node
remembers the last number that it has read. A table is stored as its id only, and is loaded only by a node
that has a listener for it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

import msgspec

from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.updates import Push, Snapshot, Update, VoiceUpdate, audience
from ladderhall.store.cluster import outbox
from ladderhall.store.database import locks

# Far longer than a node can go without reading them and keep its sockets.
KEPT_FOR = 20_000


@dataclass(frozen=True, slots=True)
class _Stepped:
    match: str
    audience: Collection[str]


_KINDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (*get_args(Push), *get_args(VoiceUpdate), _Stepped)
    if kind is not Snapshot
}
_ITEMS = msgspec.json.Decoder(list[tuple[str, msgspec.Raw]])


class Sender:
    """Writes and numbers one node's rows. Its caller commits them in that order."""

    def __init__(self) -> None:
        self.posted = 0
        self.uncertain: set[int] = set()
        """The rows whose commits may have succeeded, although this node did not publish their updates."""
        self._prune_at: int | None = None

    def post(self, work: Work) -> int | None:
        """Gives the row's number, if there is anything to tell."""
        assert work.node
        if not (items := [(type(item).__name__, item) for item in _to_store(work.updates)]):
            return None
        self.posted += 1
        outbox.add(work.db, work.node, self.posted, work.now, msgspec.json.encode(items).decode())
        return self.posted

    def resend(self, work: Work, numbers: Collection[int]) -> None:
        """Publishes the updates of those uncertain commits that turn out to be stored."""
        if work.node and numbers:
            # This waits for any of them that the database is still working on.
            locks.take_one(work.db, "node", work.node)
            rows = outbox.after(work.db, work.node, min(numbers) - 1)
            work.updates.extend(_decoded(work, [body for n, body in rows if n in numbers], lambda _: True))

    def prune(self, work: Work, steady: bool) -> None:
        """Deletes old rows. After an outage it waits, since the others may not have read them yet."""
        if self._prune_at is None or not steady:
            self._prune_at = work.now + KEPT_FOR
        elif work.now >= self._prune_at:
            outbox.forget(work.db, before=work.now - KEPT_FOR)
            self._prune_at = work.now + KEPT_FOR // 4


class Reader:
    """How far one node has read each other node's rows. It starts from the present."""

    def __init__(self, work: Work) -> None:
        self._read = outbox.latest(work.db)

    def read(
        self, work: Work, own: str | None, notified: Collection[str] | None, wanted: Callable[[str], bool]
    ) -> list[Update]:
        """From the nodes that `notified` us, or from all. `wanted` says which subjects have listeners."""
        read, bodies = dict(self._read), []
        if notified is None:
            latest = outbox.latest(work.db)
            read = {node: read.get(node, 0) for node in latest}
            notified = [node for node in latest if latest[node] > read[node]]
        for node in sorted(set(notified) - {own or ""}):
            for number, body in outbox.after(work.db, node, read.get(node, 0)):
                read[node] = number
                bodies.append(body)
        updates = _decoded(work, bodies, wanted)
        self._read = read
        return updates


def _to_store(updates: Iterable[Update]) -> Iterator[object]:
    for item in updates:
        if isinstance(item, Snapshot):
            yield _Stepped(item.table.match.id, audience(item))
        elif type(item).__name__ in _KINDS:
            yield item


def _decoded(work: Work, bodies: Iterable[str], wanted: Callable[[str], bool]) -> list[Update]:
    items: list[Any] = []
    for body in bodies:
        for kind, item in _ITEMS.decode(body):
            # During a rolling upgrade, a newer node may send updates that this one does not know.
            with suppress(KeyError, msgspec.ValidationError):
                items.append(msgspec.json.decode(item, type=_KINDS[kind]))
    stepped = {i.match for i in items if isinstance(i, _Stepped) and any(map(wanted, i.audience))}
    snapshots = play.snapshots(work, stepped)
    updates = (snapshots.pop(item.match, None) if isinstance(item, _Stepped) else item for item in items)
    return [item for item in updates if item is not None]
