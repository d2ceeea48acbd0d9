"""The rows that compare Ladderhall with other servers, on the shared workload."""

from collections.abc import Iterator

from bench.speed.plan import RATE, Plan
from bench.speed.rows import Figure, Row, Target
from bench.speed.trials import BOARDGAME, BOARDGAME_FILES, COLYSEUS, POSTGRES, SQLITE, lagging, trial

MOVES, MILLISECONDS, KILOBYTES = "moves", "ms", "kB"


def sqlite(plan: Plan) -> Iterator[Row]:
    ours = _moves(SQLITE, plan)
    targets = {BOARDGAME: Target("at least", 3), BOARDGAME_FILES: None, COLYSEUS: Target("at least", 0.6)}
    for peer, target in targets.items():
        yield Row.comparing("Moves per CPU-second", ours, _moves(peer, plan), target)


def postgres(plan: Plan) -> Iterator[Row]:
    ours, base = _moves(POSTGRES, plan), _moves(SQLITE, plan)
    costs = [window.database_cost for window in trial(POSTGRES, plan).full_load]
    figures = ours, base, Figure.of("PostgreSQL's own CPU for a move", costs, "µs")
    yield Row("Moves per CPU-second", figures, ours.value / base.value, Target("at least", 0.7))


def latency(plan: Plan) -> Iterator[Row]:
    def p99(name: str) -> Figure:
        return Figure.of(name, [window.p99 for window in trial(name, plan).paced], MILLISECONDS)

    name = f"p99 to the opponent's update, at {plan.sized(RATE):,} moves a second"
    faults = lagging(plan, trial(SQLITE, plan).paced)
    yield Row.comparing(name, p99(SQLITE), p99(BOARDGAME), Target("at most", 1), faults)
    yield Row.comparing(name, p99(SQLITE), p99(COLYSEUS), None)

    def cost(name: str) -> Figure:
        return Figure.of(name, [window.cost for window in trial(name, plan).paced], "µs")

    name = f"CPU per move, at {plan.sized(RATE):,} moves a second"
    yield Row.comparing(name, cost(SQLITE), cost(BOARDGAME), Target("at most", 1), faults)
    yield Row.comparing(name, cost(SQLITE), cost(COLYSEUS), None)


def memory(plan: Plan) -> Iterator[Row]:
    def each(name: str) -> Figure:
        return Figure.of(name, [size / 1000 for size in trial(name, plan).bytes_each], KILOBYTES)

    for peer, target in {BOARDGAME: Target("at most", 1), COLYSEUS: None}.items():
        yield Row.comparing("Memory per connection", each(SQLITE), each(peer), target)


def _moves(name: str, plan: Plan) -> Figure:
    return Figure.of(name, [1e6 / window.cost for window in trial(name, plan).full_load], MOVES)
