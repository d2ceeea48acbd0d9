"""The cost of a move in this checkout and in another, such as the last release."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.speed import servers
from bench.speed.load import Load, Window, load_on
from bench.speed.plan import RATE, Plan
from bench.speed.rows import Figure, Row, Target
from bench.speed.trials import TABLES, WARM_UP_MOVES, seat, window

OURS, THEIRS = "This checkout", "The other"


def moves(other: Path, database: str, plan: Plan) -> Iterator[Row]:
    """`database` is "sqlite" or "postgres". Each checkout gets a server and a database of its own."""
    name = "SQLite" if database == "sqlite" else "PostgreSQL"
    serve = servers.ladderhall if database == "sqlite" else servers.ladderhall_on_postgres
    with ExitStack() as stack:
        loads = {}
        for label, checkout in {OURS: servers.CHECKOUT, THEIRS: other}.items():
            loads[label] = load = stack.enter_context(load_on(stack.enter_context(serve(checkout=checkout))))
            seat(label, load, plan.sized(TABLES))
            load.advance(WARM_UP_MOVES)
        for paced, pace in {False: "full load", True: f"{plan.sized(RATE):,} moves a second"}.items():
            taken = in_turns(loads, plan, paced)
            title = f"CPU for a move on {name}, at {pace}"
            yield compared(f"Server {title}", taken, lambda each: each.cost, Target("at most", 1))
            if database == "postgres":
                yield compared(f"Database {title}", taken, lambda each: each.database_cost, None)


def compared(
    name: str, taken: Mapping[str, Sequence[Window]], cost: Callable[[Window], float], target: Target | None
) -> Row:
    """Each window is compared with its neighbour in time, since a machine's speed drifts."""
    ours, theirs = (Figure.of(label, [*map(cost, taken[label])], "µs") for label in taken)
    ratios = [one / other for one, other in zip(ours.runs, theirs.runs, strict=True)]
    return Row(
        f"{name} (ratios {min(ratios):.2f} to {max(ratios):.2f})", (ours, theirs), median(ratios), target
    )


def in_turns(loads: Mapping[str, Load], plan: Plan, paced: bool) -> dict[str, list[Window]]:
    taken: dict[str, list[Window]] = {label: [] for label in loads}
    for run in range(plan.runs):
        for label in reversed([*loads]) if run % 2 else loads:
            taken[label].append(window(label, loads[label], plan, paced))
    return taken
