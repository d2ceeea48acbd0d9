"""The rows that measure other workloads than the shared one: heavier games, bots, and a crowd."""

from collections.abc import Iterator, Sequence
from time import monotonic, sleep

import httpx
from prometheus_client.parser import text_string_to_metric_families

from bench.postgres import free_port
from bench.speed import servers
from bench.speed.load import Window, load_on
from bench.speed.plan import Plan
from bench.speed.rows import Figure, Row, Target
from bench.speed.trials import SQLITE, WARM_UP_MOVES, lagging, seat, trial, windows

_GAME_TABLES = _BOT_TABLES = 200
_FEW_TABLES, _MANY_TABLES = 500, 5000
# The people at a table, the moves over which the tables are spread, and the target.
_GAMES = {"court": (4, 50, 2), "tiles": (2, 70, 2), "island": (4, 300, 4)}
_BROWSER_PING_SECONDS = 3


def games(plan: Plan) -> Iterator[Row]:
    base = _cost("Noughts and crosses", trial(SQLITE, plan).full_load)
    for game, (people, spread, most) in _GAMES.items():
        with servers.ladderhall() as server, load_on(server) as load:
            seat(game, load, plan.sized(_GAME_TABLES), game, people)
            # A move costs more as a board fills, so the tables must not all be at their opening.
            load.advance(1, spread)
            cost = _cost(game.title(), windows(game, load, plan))
        yield Row.comparing("CPU per move", cost, base, Target("at most", most))


def bots(plan: Plan) -> Iterator[Row]:
    tables = plan.sized(_BOT_TABLES)
    metrics = free_port()
    serving = servers.ladderhall(flags=["--metrics-port", str(metrics)])
    with serving as server, load_on(server) as load, load_on(server) as against_bots:
        seat("without bots", load, plan.sized(_FEW_TABLES))
        load.advance(WARM_UP_MOVES)
        quiet = windows("without bots", load, plan, paced=True)
        for number, game in enumerate(_GAMES):
            seat(game, against_bots, len(range(number, tables, len(_GAMES))), f"{game}-bots", people=1)
        against_bots.ask("play")
        sleep(plan.seconds)
        began, before, failed = monotonic(), against_bots.ask("others"), _bot_failures(metrics)
        busy = windows("with bots", load, plan, paced=True)
        bot_rate = (against_bots.ask("others") - before) / (monotonic() - began)
        failed = _bot_failures(metrics) - failed
    figures = (
        Figure.of(f"With bots at {tables} tables", [window.p99 for window in busy], "ms"),
        Figure.of("Without", [window.p99 for window in quiet], "ms"),
        Figure("The bots' moves", bot_rate, "a second"),
    )
    faults = lagging(plan, quiet, busy) + (() if bot_rate else ("no bot moved",))
    if failed:
        faults += (f"auto-play stood in for {failed:,.0f} of the bots' moves",)
    yield Row(
        "p99 at other tables", figures, figures[0].value / figures[1].value, Target("at most", 2), faults
    )


def _bot_failures(port: int) -> float:
    """A bot that gets no time to think would leave the other tables fast for the wrong reason."""
    text = httpx.get(f"http://127.0.0.1:{port}/metrics", timeout=30, trust_env=False).text
    families = {family.name: family for family in text_string_to_metric_families(text)}
    return families["ladderhall_bot_failures"].samples[0].value


def crowd(plan: Plan) -> Iterator[Row]:
    many, few = plan.sized(_MANY_TABLES), plan.sized(_FEW_TABLES)
    name = "CPU per move at the same pace"
    cases = {name: Target("at most", 2), f"{name}, with the browser client's pings": None}
    taken = zip(cases.items(), _silent_and_pinging(many, plan), _silent_and_pinging(few, plan), strict=True)
    for (name, target), large, small in taken:
        costs = _cost(f"{2 * many:,} players", large), _cost(f"{2 * few:,} players", small)
        yield Row.comparing(name, *costs, target, lagging(plan, large, small) if target else ())


def _silent_and_pinging(tables: int, plan: Plan) -> tuple[list[Window], list[Window]]:
    label = f"{2 * tables:,} players"
    with servers.ladderhall() as server, load_on(server) as load:
        seat(label, load, tables)
        load.advance(2)
        silent = windows(label, load, plan, paced=True)
        load.ask("ping", seconds=_BROWSER_PING_SECONDS)
        sleep(2 * _BROWSER_PING_SECONDS)
        return silent, windows(f"{label} who ping", load, plan, paced=True)


def _cost(label: str, taken: Sequence[Window]) -> Figure:
    return Figure.of(label, [window.cost for window in taken], "µs")
