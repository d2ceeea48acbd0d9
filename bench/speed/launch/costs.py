"""What each of a game server's calls costs, here and on the first release."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bench.speed import servers
from bench.speed.launch import release
from bench.speed.launch.callers import Call
from bench.speed.launch.game_server import CALLERS, KINDS, PLAYERS, GameServer, Window
from bench.speed.plan import Plan, note
from bench.speed.rows import Figure, Row, Target

RULEBOOK = Path(__file__).with_name("rulebook.toml")
DATABASES = {"sqlite": "SQLite", "postgres": "PostgreSQL"}
OURS = "Now"
# A window of calls is shorter than one of moves, since there are some hundreds of them.
_SHARE_OF_A_RUN = 0.25
_FEWEST_PLAYERS = 10


@contextmanager
def serving(database: str, plan: Plan, checkout: Path | None = None) -> Iterator[GameServer]:
    """A new hall whose players all have a standing. Without a `checkout`, it runs this one."""
    serve = servers.ladderhall if database == "sqlite" else servers.ladderhall_on_postgres
    python = checkout / ".venv" / "bin" / "python" if checkout else servers.PYTHON
    with serve(rulebook=RULEBOOK, checkout=checkout or servers.CHECKOUT, python=python) as server:
        game = GameServer([server], max(_FEWEST_PLAYERS, plan.sized(PLAYERS)))
        game.fill()
        yield game


def in_turns(
    title: str,
    games: Mapping[str, GameServer],
    calls: Callable[[GameServer], Iterable[Call]],
    plan: Plan,
    callers: int = CALLERS,
) -> dict[str, list[Window]]:
    """After a warm-up. The order is reversed from run to run, since a machine's speed drifts."""
    seconds = plan.seconds * _SHARE_OF_A_RUN
    for game in games.values():
        game.window(calls(game), min(0.3, seconds), callers)
    taken: dict[str, list[Window]] = {label: [] for label in games}
    for run in range(plan.runs):
        for label in reversed(list(games)) if run % 2 else games:
            taken[label].append(window := games[label].window(calls(games[label]), seconds, callers))
            note(f"{title}, {label}", window)
    return taken


def calls(plan: Plan) -> Iterator[Row]:
    for database, name in DATABASES.items():
        with ExitStack() as stack:
            games = {
                release.COMMIT: stack.enter_context(serving(database, plan, release.installed(plan))),
                OURS: stack.enter_context(serving(database, plan)),
            }
            for kind in KINDS.values():
                taken = in_turns(kind.title, games, kind.calls, plan)
                old, new = (Figure.of(label, [each.cost for each in taken[label]], "ms") for label in games)
                target = Target("at least", kind.cheaper) if database == "postgres" else None
                yield Row.comparing(f"{kind.title}: CPU on {name}", old, new, target)
