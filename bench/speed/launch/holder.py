"""Runs a real service in a write, keeps the write open and busy, and then rolls it back.

It is a process of its own, as a node that has slowed down would be. Each line of its input is an `Order`,
and it answers with one line once the service has run and another once the write has ended.
"""

import sys
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic, sleep
from typing import Literal, TypeAlias, assert_never

import msgspec

from bench.speed.plugin.noughts import Noughts
from ladderhall.core.external.reports import Ended
from ladderhall.core.external.results import LineUp, Result
from ladderhall.rulebook.load import load_rulebook
from ladderhall.services import external
from ladderhall.services.accounts import access
from ladderhall.services.clock import SystemClock
from ladderhall.services.hall import Hall, Work
from ladderhall.services.matchmaking import queues, rooms
from ladderhall.services.tournaments import registration
from ladderhall.store.database.transactions import Database

Thing: TypeAlias = Literal["ladder", "queue", "room", "tournament"]

# Nodes cut off a write that leaves the database waiting, which is another case.
_BETWEEN_STATEMENTS = 0.02


class Order(msgspec.Struct, frozen=True):
    thing: Thing
    id: str
    players: tuple[str, str]
    seconds: float


class _RolledBack(Exception):
    pass


def _change(work: Work, order: Order) -> None:
    one, other = order.players
    match order.thing:
        case "ladder":
            result = Result(LineUp(((one,), (other,))), Ended((1, 2), seats=(0, 1)))
            sent = external.Sent("held", external.WHOLE_RESULT, "held", result, result.line_up, order.id)
            external.take(work, [sent])
        case "queue":
            queues.join(work, [one], order.id, by_server=True, attributes={"pool": one})
        case "room":
            rooms.watch(work, access.known_player(work, one), order.id)
        case "tournament":
            registration.register(work, access.known_player(work, one), order.id)
        case _:
            assert_never(order.thing)


def _hold(hall: Hall, order: Order) -> None:
    def service(work: Work) -> None:
        _change(work, order)
        print("held", flush=True)
        until = monotonic() + order.seconds
        while monotonic() < until:
            work.db.exec_driver_sql("SELECT 1").close()
            sleep(_BETWEEN_STATEMENTS)
        raise _RolledBack

    with suppress(_RolledBack):
        hall.write(service)
    print("ended", flush=True)


def main(location: str, rulebook: str) -> None:
    games = {"noughts": Noughts()}
    with closing(Database(location)) as database:
        hall = Hall(database, load_rulebook(Path(rulebook), games), games, SystemClock())
        for line in sys.stdin:
            _hold(hall, msgspec.json.decode(line, type=Order))


if __name__ == "__main__":
    main(*sys.argv[1:])
