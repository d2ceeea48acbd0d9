"""A row for each mode's queue: when to go through all of it again, and how busy it is."""

from msgspec import Struct, json
from msgspec.structs import astuple, replace

from ladderhall.core.matchmaking.traffic import Traffic
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion, Lookup
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import queues


class Queue(Struct):
    mode: str
    wake_at: int | None = None
    swept_at: int = 0
    size: int = 0
    """The most tickets that it is known to have had waiting since then."""
    traffic: Traffic = Traffic()


_DECODE = json.Decoder(Traffic).decode
_FIND = Lookup(queues, *queues.c.keys())
_SAVE = Insertion(queues, existing="replaced")


def find(db: Db, mode: str) -> Queue:
    locks.take_one(db, "queue", mode)
    for *row, traffic in _FIND.run(db, [mode], lock=False):
        return replace(Queue(*row), traffic=_DECODE(traffic))
    return Queue(mode)


def save(db: Db, queue: Queue) -> None:
    _SAVE.run(db, [(*astuple(queue)[:-1], as_json(queue.traffic))])


def wake(db: Db, mode: str, now: int) -> None:
    queue = find(db, mode)
    queue.wake_at = now
    save(db, queue)
