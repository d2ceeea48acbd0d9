"""New halls for the launch measures, on either database and either release."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psycopg

from bench.importing import cost_of
from bench.relay import Relay
from bench.speed import servers
from bench.speed.launch.game_server import PLAYERS, GameServer
from bench.speed.plan import Plan
from bench.speed.processes import SECOND_CORE, SERVER_CORE
from bench.speed.scale.halls import player_id
from bench.speed.servers import Server

SQLITE, POSTGRES = DATABASES = "SQLite", "PostgreSQL"
LARGE_LADDER = 100_000
_RULEBOOK, _HOSTED = (Path(__file__).with_name(name) for name in ("rulebook.toml", "hosted.toml"))
_FEWEST_PLAYERS = 10


@dataclass(frozen=True, slots=True)
class Site:
    """An empty database, and the rulebook to serve it with."""

    location: str
    rulebook: Path
    database_pid: int | None

    @contextmanager
    def node(self, checkout: Path | None = None, core: int = SERVER_CORE) -> Iterator[Server]:
        """Another `checkout` runs in its own environment."""
        python = checkout / ".venv" / "bin" / "python" if checkout else servers.PYTHON
        code = checkout or servers.CHECKOUT
        with servers.ladderhall(
            self.location, self.rulebook, checkout=code, python=python, core=core
        ) as node:
            yield replace(node, database_pid=self.database_pid)


@contextmanager
def site(database: str, hosted: bool = False, delay: float = 0) -> Iterator[Site]:
    """`delay` is the seconds added to each round trip to PostgreSQL."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="ladderhall-launch-")))
        rulebook = folder / "rulebook.toml"
        rulebook.write_text(_RULEBOOK.read_text() + (_HOSTED.read_text() if hosted else ""))
        if database == SQLITE:
            yield Site(str(folder / "hall.db"), rulebook, None)
            return
        postgres, pid = stack.enter_context(servers.postgres())
        url = postgres.url(postgres.create())
        if delay:
            relay = stack.enter_context(Relay(postgres.port, delay))
            url = url.replace(f":{postgres.port}/", f":{relay.port}/")
        yield Site(url, rulebook, pid)


@contextmanager
def small(
    database: str, plan: Plan, checkout: Path | None = None, nodes: int = 1, delay: float = 0
) -> Iterator[GameServer]:
    """A ladder without seasons, on which every player has a standing."""
    with site(database, delay=delay) as place, ExitStack() as stack:
        cores = (SERVER_CORE, SECOND_CORE)[:nodes]
        running = [stack.enter_context(place.node(checkout, core)) for core in cores]
        game = GameServer(running, max(_FEWEST_PLAYERS, plan.sized(PLAYERS)))
        game.fill()
        yield game


@contextmanager
def large(database: str, plan: Plan) -> Iterator[tuple[GameServer, GameServer]]:
    """A seasonal ladder of imported ratings. One game server plays 1v1 on it, and the other 2v2."""
    players, rng = max(_FEWEST_PLAYERS, plan.sized(LARGE_LADDER)), Random(1)
    with site(database) as place:
        rows = (
            f"{player_id(number)},{round(rng.gauss(1200, 200))},{rng.randint(1, 100)}\n"
            for number in range(players)
        )
        (file := place.rulebook.with_name("ratings.csv")).write_text(
            "player_id,rating,games\n" + "".join(rows)
        )
        cost_of(
            "import", file, "--ladder", "season", "--database", place.location, "--rulebook", place.rulebook
        )
        if database == POSTGRES:
            # As autovacuum would have, long before a season grew so large.
            with psycopg.connect(place.location, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")
        with place.node() as node:
            yield (
                GameServer([node], players, "season"),
                GameServer([node], players, "season", "teams", team=2),
            )
