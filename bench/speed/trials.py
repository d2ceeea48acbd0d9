"""The shared workload on each server. A trial is taken once, however many rows use it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, partial
from statistics import median
from time import monotonic

from bench.speed import servers
from bench.speed.load import Load, Window, load_on
from bench.speed.plan import RATE, Plan, note
from bench.speed.processes import resident_bytes

SQLITE, POSTGRES = "Ladderhall on SQLite", "Ladderhall on PostgreSQL"
BOARDGAME, BOARDGAME_FILES, COLYSEUS = "boardgame.io in memory", "boardgame.io on files", "Colyseus"
PACED = (SQLITE, BOARDGAME, COLYSEUS)

TABLES = 2000
WARM_UP_MOVES = 4
_SERVERS: Mapping[str, Callable[[], AbstractContextManager[servers.Server]]] = {
    SQLITE: servers.ladderhall,
    POSTGRES: servers.ladderhall_on_postgres,
    BOARDGAME: servers.boardgame,
    BOARDGAME_FILES: partial(servers.boardgame, "files"),
    COLYSEUS: servers.colyseus,
}


@dataclass(frozen=True, slots=True)
class Trial:
    """One of each for a run. Only the servers in PACED have `paced` and `bytes_each`."""

    full_load: list[Window]
    paced: list[Window]
    bytes_each: list[float]


@cache
def trial(name: str, plan: Plan) -> Trial:
    tables = plan.sized(TABLES)
    paced, bytes_each = [], []
    with _SERVERS[name]() as server, load_on(server) as load:
        empty = resident_bytes(server.pid)
        seat(name, load, tables)
        load.advance(WARM_UP_MOVES)
        # These come first, so that every server has stored the same number of moves when its memory is read.
        for _ in range(plan.runs if name in PACED else 0):
            paced.append(window(name, load, plan, paced=True))
            bytes_each.append((resident_bytes(server.pid) - empty) / (2 * tables))
        return Trial(windows(name, load, plan), paced, bytes_each)


def seat(label: str, load: Load, tables: int, mode: str = "noughts", people: int = 2) -> None:
    began = monotonic()
    load.seat(tables, mode, people)
    note(label, f"{tables:,} tables seated in {monotonic() - began:.0f} s")


def window(label: str, load: Load, plan: Plan, paced: bool = False) -> Window:
    note(label, taken := load.window(plan.seconds, plan.sized(RATE) if paced else None))
    return taken


def windows(label: str, load: Load, plan: Plan, paced: bool = False) -> list[Window]:
    return [window(label, load, plan, paced) for _ in range(plan.runs)]


def lagging(plan: Plan, *series: Sequence[Window]) -> tuple[str, ...]:
    """A server that falls behind the pace was not measured at it."""
    rate = min(median(window.rate for window in windows) for windows in series)
    return (f"Ladderhall held only {rate:,.0f} moves a second",) if rate < 0.9 * plan.sized(RATE) else ()
