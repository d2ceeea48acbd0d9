"""What long queues cost on SQLite, in CPU time, from reading the tickets to the commit."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Literal, TypeAlias

from bench.speed.plan import Plan, note
from bench.speed.processes import Broken
from bench.speed.rows import Figure, Row, Target
from bench.speed.scale.halls import NOW, add_players, opened, player_id
from ladderhall.cli.server.startup import GC_THRESHOLDS
from ladderhall.core.matchmaking.matchmaker import as_of
from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.services import timers
from ladderhall.services.clock import ManualClock
from ladderhall.services.hall import Hall, Work
from ladderhall.services.matchmaking import matching, queues
from ladderhall.store.matchmaking import tickets
from ladderhall.store.timers import TimerKind

_Crowd: TypeAlias = Literal["in range", "out of range", "in different pools"]

_MODE = "teams"
_REGIONS = ("africa", "america", "asia", "europe")
_ARRIVALS = 100
# Together they stay short of the wait at which any score will do.
_OLDEST, _WATCHED_FOR = 90_000, 60_000


def measure(plan: Plan) -> Iterator[Row]:
    yield _growth(plan, "One arrival in a queue", _arrival, (10_000, 100), 2)
    apart: tuple[_Crowd, ...] = ("out of range", "in different pools")
    for crowd in apart:
        size = plan.sized(3000)
        used = Figure.of("CPU", [_waiting(crowd, size) for _ in range(plan.runs)], "ms")
        minute = Figure("Time passed", _WATCHED_FOR, "ms")
        yield Row.comparing(f"{size:,} tickets wait, all {crowd}", used, minute, Target("at most", 0.03))
    passes: dict[_Crowd, str] = {"in range": "nearly all are matched", "out of range": "every range widens"}
    for crowd, what in passes.items():
        name = f"A matchmaking pass in which {what}"
        yield _growth(plan, name, partial(_pass, crowd), (100_000, 10_000), 13)


def _growth(plan: Plan, name: str, cost: Callable[[int], float], sizes: tuple[int, int], most: int) -> Row:
    sized = [plan.sized(size) for size in sizes]
    runs = []
    for _ in range(plan.runs):
        runs.append([cost(size) for size in sized])
        note(name, runs[-1])
    large, small = (Figure.of(f"{n:,} tickets", own, "ms") for n, *own in zip(sized, *runs, strict=True))
    return Row.comparing(name, large, small, Target("at most", most))


def _arrival(size: int) -> float:
    """Each newcomer cancels afterwards, so that the queue keeps its length."""
    with _queue("out of range", size) as hall:

        def arrive(work: Work) -> None:
            queues.join(work, ["newcomer"], _MODE, True, {"version": "1", "region": _REGIONS[0]})

        costs = []
        for _ in range(1 + _ARRIVALS):
            costs.append(_timed(hall, arrive)[0])
            hall.write(lambda work: queues.withdraw_all(work, ["newcomer"]))
    return sum(costs[1:]) / _ARRIVALS


def _waiting(crowd: _Crowd, size: int) -> float:
    """The clock jumps from each timer to the next."""
    with _queue(crowd, size) as hall:
        clock = hall.clock
        assert isinstance(clock, ManualClock)
        hall.write(_sweep)
        began = process_time()
        while clock.at < NOW + _WATCHED_FOR:
            due = hall.read(timers.due)
            for kind, key in due.now:
                hall.write(partial(_fire, kind, key))
            if not due.now:
                clock.at = due.next_at or NOW + _WATCHED_FOR
        took = process_time() - began
        if len(hall.read(lambda work: tickets.waiting_in(work.db, _MODE))) != size:
            raise Broken(f"Some tickets that were {crowd} did not stay waiting.")
    return took * 1000


def _pass(crowd: _Crowd, size: int) -> float:
    with _queue(crowd, size) as hall:
        assert isinstance(hall.clock, ManualClock)
        hall.clock.at += 30_000
        took, written = _timed(hall, _sweep)
        while ("queue", _MODE) in hall.read(timers.due).now:
            more, also = _timed(hall, partial(_fire, "queue", _MODE))
            took, written = took + more, written + also
    if written["matched" if crowd == "in range" else "waiting"] < 0.9 * size:
        raise Broken(f"A pass over {size} tickets that were {crowd} wrote {dict(written)}.")
    return took


def _sweep(work: Work) -> None:
    matching.sweep(work, _MODE)


def _fire(kind: TimerKind, key: str, work: Work) -> None:
    timers.HANDLERS[kind](work, key)


def _timed(hall: Hall, service: Callable[[Work], None]) -> tuple[float, Counter[str]]:
    """Milliseconds, and how many tickets were written in each state."""
    began = process_time()
    updates = hall.write(service).updates
    took = process_time() - began
    return took * 1000, Counter(each.state for each in updates if isinstance(each, Ticket))


@contextmanager
def _queue(crowd: _Crowd, size: int) -> Iterator[Hall]:
    with (
        TemporaryDirectory(prefix="ladderhall-scale-") as folder,
        opened(str(Path(folder, "hall.db"))) as hall,
    ):
        hall.write(lambda work: _fill(work, crowd, size))
        before = gc.get_threshold()
        gc.collect()
        gc.set_threshold(*GC_THRESHOLDS)
        try:
            yield hall
        finally:
            gc.set_threshold(*before)


def _fill(work: Work, crowd: _Crowd, size: int) -> None:
    """Three tickets in ten are parties of two."""
    rng, rules, made = Random(size), work.hall.mode(_MODE).queue, []
    assert rules
    add_players(work.db, 2 * size)
    for number, step in enumerate(rng.sample(range(size), size)):
        since, score, version = NOW - rng.randrange(_OLDEST), round(rng.gauss(1500, 200)), rng.randrange(3)
        if crowd == "out of range":
            # One pool, with a newcomer's score in the middle of it.
            score, version = 2500 + 2000 * (step - size // 2), 1
        elif crowd == "in different pools":
            version = number
        party = rng.random() < 0.3
        ticket = Ticket(
            *(work.new_id(), player_id(number), _MODE, since, True, None, score),
            expires_at=since + 600_000,
            others=(player_id(size + number),) if party else (),
            strengths=(score - 40, score + 40) if party else (),
            attributes={"version": str(version), "region": rng.choice(_REGIONS)},
        )
        made.append(as_of(rules, ticket, NOW))
    # They are stored in the order in which they would have come.
    made.sort(key=lambda ticket: ticket.created_at)
    tickets.save(work.db, made, NOW, {ticket.id for ticket in made})
