"""Starting up and live moves, in a hall with 100,000 correspondence matches and in one with none."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

from sqlalchemy import select

from bench.speed import against, servers
from bench.speed.load import load_on
from bench.speed.plan import Plan
from bench.speed.processes import cpu_seconds, resident_bytes
from bench.speed.rows import Figure, Row, Target
from bench.speed.scale import halls
from bench.speed.trials import WARM_UP_MOVES, seat
from ladderhall.core.matches.record import Origin
from ladderhall.services.hall import Work
from ladderhall.services.matches.batch import Batch
from ladderhall.store.cluster import outages
from ladderhall.store.schema import matches, seats

MATCHES, PLAYERS, LIVE_TABLES = 100_000, 10_000, 500
_TARGET = Target("at most", 1.2)


def measure(plan: Plan) -> Iterator[Row]:
    count = plan.sized(MATCHES)
    with TemporaryDirectory(prefix="ladderhall-waiting-") as folder, ExitStack() as stack:
        files = {f"{count:,} waiting": _filled(Path(folder, "full.db"), count)}
        files["None"] = _filled(Path(folder, "empty.db"), 0)
        starts = [[_start(location) for location in files.values()] for _ in range(plan.runs)]
        for part, (name, unit) in enumerate(
            [("CPU to start after an outage", "s"), ("Memory at start", "MB")]
        ):
            full, empty = (
                Figure.of(label, [run[number][part] for run in starts], unit)
                for number, label in enumerate(files)
            )
            yield Row.comparing(f"{name}, with correspondence matches", full, empty, _TARGET)
        loads = {}
        for label, location in files.items():
            loads[label] = load = stack.enter_context(
                load_on(stack.enter_context(servers.ladderhall(location)))
            )
            seat(label, load, plan.sized(LIVE_TABLES))
            load.advance(WARM_UP_MOVES)
        taken = against.in_turns(loads, plan, paced=False)
        title = "CPU per live move, with correspondence matches"
        yield against.compared(title, taken, lambda window: window.cost, _TARGET)


def _start(location: str) -> tuple[float, float]:
    with servers.ladderhall(location) as server:
        return cpu_seconds(server.pid), resident_bytes(server.pid) / 1e6


def _filled(path: Path, count: int) -> str:
    """Its last heartbeat was a minute ago."""
    with halls.opened(str(path), servers.RULEBOOK, round(time() * 1000) - 60_000) as hall:
        hall.write(lambda work: _fill(work, count))
    return str(path)


def _fill(work: Work, count: int) -> None:
    """One match is opened as usual, and its rows are copied for other simulated players."""
    db, (one, other) = work.db, map(halls.player_id, range(2))
    halls.add_players(db, PLAYERS)
    outages.beat(db, work.now, test_clock=False)
    if not count:
        return
    batch = Batch(work)
    first = batch.open("noughts-by-post", [one, other], Origin("queue"))
    batch.save()

    def copy(row: object, number: int) -> object:
        if not isinstance(row, str):
            return row
        pair = 2 * (1 + number % (PLAYERS // 2 - 1))
        row = row.replace(first, f"{first}{number}")
        return row.replace(one, halls.player_id(pair)).replace(other, halls.player_id(pair + 1))

    match = db.execute(select(matches)).one()
    halls.copy_in(db, matches, ([copy(value, n) for value in match] for n in range(1, count)))
    own = db.execute(select(*(column for column in seats.c if column.server_default is None))).all()
    rows = ([None, *(copy(value, n) for value in row[1:])] for n in range(1, count) for row in own)
    halls.copy_in(db, seats, rows)
