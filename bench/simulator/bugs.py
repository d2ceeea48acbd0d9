"""Bugs to plant in the server, which show that the checks can fail."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, TypeAlias
from unittest.mock import patch

from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table import absence, engine
from ladderhall.rulebook.modes import Mode
from ladderhall.services.cluster import presence
from ladderhall.services.hall import Committed, Hall, Work
from ladderhall.store import coins
from ladderhall.store.coins import CoinEntry
from ladderhall.store.database.errors import Conflict
from ladderhall.store.database.transactions import Db
from ladderhall.store.matches import seats

Plant: TypeAlias = Callable[[], AbstractContextManager[object]]


def _early_acknowledgement() -> AbstractContextManager[object]:
    """A batch of moves that loses a race is reported as stored."""
    write = Hall.write

    def careless(
        hall: Hall, service: Callable[[Work], Any], optimistic: bool = False, *how: Any
    ) -> Committed[Any]:
        if not optimistic:
            return write(hall, service, False, *how)
        result = None
        try:
            with hall.database.write() as db:
                result = service(work := Work(hall, db, hall.clock.now(), optimistic=True))
        except Conflict:
            return Committed(result, [])
        return Committed(result, work.updates)

    return patch.object(Hall, "write", careless)


def _no_grace() -> AbstractContextManager[object]:
    """A connection that the server lost counts as the player's leaving."""
    disconnected = absence.disconnected
    return patch.object(
        absence, "disconnected", lambda table, seat, now, _: disconnected(table, seat, now, 0)
    )


def _blamed_backlog() -> AbstractContextManager[object]:
    """A socket that opens after its client has given up counts as the player's coming and going."""
    return patch.object(presence, "closing", lambda _, connection, *times: presence.Closing(connection))


def _paid_twice() -> AbstractContextManager[object]:
    """A gift reaches its wallet twice."""
    post = coins.post

    def generous(db: Db, *entries: CoinEntry) -> None:
        post(db, *entries, *(replace(e, once="again") for e in entries if e.reason == "gift_received"))
        db.exec_driver_sql("DELETE FROM coin_entries WHERE once = 'again'")

    return patch.object(coins, "post", generous)


def _forgotten_seat() -> AbstractContextManager[object]:
    """A seat is not marked as held, so a repeated search seats its player again."""
    save = seats.save

    def forgetful(db: Db, changed: Sequence[tuple[Match, Mode]]) -> None:
        save(db, changed)
        for match, _ in changed:
            db.exec_driver_sql("UPDATE seats SET held = NULL WHERE match = ?", (match.id,))

    return patch.object(seats, "save", forgetful)


def _lost_timer() -> AbstractContextManager[object]:
    """Nothing wakes a table between rounds, and nor does a socket or an outage."""
    step = engine.step
    return patch.object(engine, "step", lambda t, *rest: engine.Step(t) if t.interval else step(t, *rest))


BUGS: Mapping[str, Plant] = {
    "early-acknowledgement": _early_acknowledgement,
    "no-grace": _no_grace,
    "blamed-backlog": _blamed_backlog,
    "paid-twice": _paid_twice,
    "forgotten-seat": _forgotten_seat,
    "lost-timer": _lost_timer,
}
