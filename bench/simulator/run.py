"""One run. Its seed decides everything, so the same seed gives the same database."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from bench.simulator.activities import Activities
from bench.simulator.calls import ServiceCalls, start
from bench.simulator.checks import Checks, require
from bench.simulator.cluster import Cluster
from bench.simulator.environment import Timeline
from bench.simulator.players import Person
from bench.stuck import Stuck
from bench.traffic import checks as traffic_checks
from bench.traffic.calls import RULES
from bench.traffic.scripts import Traffic
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, parse_rulebook
from ladderhall.services.accounts import access
from ladderhall.services.hall import Hall, Work
from ladderhall.services.rulebook import adoption
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate
from ladderhall.store.tournaments import tournaments

# Four minutes before a season ends.
_START = round(datetime.fromisoformat("2026-10-31T23:56:00+06:00").timestamp() * 1000)
# The bundled rulebook with shorter games and fewer hurdles. Every clock at a table is as shipped.
_SHORTER = {
    ", requires = { matches = 1, players = [3, 4] }": "",
    ", requires = { matches = 1, players = [2] }": "",
    "first_to = 3": "first_to = 2",
    "first_to = 7": "first_to = 1",
    "rounds = 3 }": "rounds = 1 }",
    "turn_limit = 500": "turn_limit = 12",
    "target = 10, safe_cards = 7 }": "target = 10, safe_cards = 7, turn_limit = 12 }",
    "min_rounds = 20": "min_rounds = 1",
    'close_after = "15m"': 'close_after = "20s"',
    'no_show = "5m"': 'no_show = "45s"',
    'sign_ins = ["password", "apple", "telegram", "openid"]': "sign_ins = []",
}
_FAITHFUL = 0.75
_CHECK_EVERY_SECONDS, _THOROUGHLY_EVERY = 3, 10
_SLOWNESS = 5
_TICKETS_EXPIRE_SECONDS = 20
# Each fault of a storm can put a deadline off, so this lasts until well into the calm.
_STUCK_AFTER_SECONDS, _WITHOUT_STORMS = 480, 60


@dataclass(frozen=True, slots=True)
class Outcome:
    counts: Counter[str]
    digest: str


@dataclass(frozen=True, slots=True)
class Focus:
    """Narrows a run to some of the traffic's scripts and some kinds of fault. None is all of them."""

    scripts: Sequence[str] | None = None
    faults: Sequence[str] | None = None
    traffic_seconds: int = 600
    """The traffic lasts at least this long, and for as long as new matches begin."""
    alone: bool = False
    """One node, whatever the seed. Simulated time then passes at a third of the cost."""


EVERYTHING = Focus()


def simulate(seed: int, matches: int, focus: Focus = EVERYTHING) -> Outcome:
    """Plays at least that many matches to their end, or raises Broken. Every fourth seed has one node."""
    time, games, text = Timeline(seed, _START), InstalledGames(), BUNDLED.read_text()
    for old, new in _SHORTER.items():
        assert old in text, old
        text = text.replace(old, new)
    rulebook = parse_rulebook(text + RULES, games, "simulated")
    size = 3 if seed % 4 and not focus.alone else 1
    with (
        TemporaryDirectory(prefix="ladderhall-simulator-") as folder,
        closing(Database(location := str(Path(folder, "hall.db")))) as database,
        closing(Cluster(location, size, rulebook, games, time, focus.faults)) as cluster,
    ):
        migrate(database)
        hall = Hall(database, rulebook, games, time, entropy=Random(seed).randbytes)
        hall.write(adoption.adopt)
        crowd = range(min(400, max(12, matches)) if matches else 0)
        guests = hall.write(
            lambda work: [access.create_guest(work, None, simulated=True) for _ in crowd]
        ).result
        people = [Person(player, time.chance(_FAITHFUL), cluster, time) for player, _ in guests]
        activities = Activities(people, rulebook, cluster, time)
        checks, rounds = Checks(people, activities), 0
        traffic = Traffic(ServiceCalls(cluster, time), time.rng, [person.id for person in people], _SLOWNESS)
        finished: list[object] = []
        start(traffic.run(focus.scripts), finished.append)
        while activities.open or checks.live or hall.read(_any_knockout) or traffic.open:
            time.run(_CHECK_EVERY_SECONDS)
            rounds += 1
            with database.read() as db:
                checks.run(db, time.now())
                if rounds % _THOROUGHLY_EVERY == 0:
                    checks.run_thoroughly(db)
            activities.open = len(checks.ended) + len(checks.live) < matches
            traffic.acknowledged.hosted.update(checks.ended if traffic.open else ())
            traffic.open &= activities.open or time.now() < _START + 1000 * focus.traffic_seconds
        patience = _STUCK_AFTER_SECONDS if focus.faults is None else _WITHOUT_STORMS
        _outlast(time, patience, lambda: [] if finished else ["Some requests are never answered"])
        require(f"The traffic was refused: {refusal}" for refusal in finished if refusal)
        time.run(_TICKETS_EXPIRE_SECONDS)
        stuck = Stuck()
        _outlast(time, patience, lambda: hall.read(lambda work: stuck.look(work.db, work.now)))
        with database.read() as db:
            require(traffic_checks.faults(db, traffic.acknowledged))
            checks.run_thoroughly(db)
            prizes = db.exec_driver_sql(
                "SELECT count(*) FROM coin_entries WHERE reason = 'prize'"
            ).scalar_one()
    counts = time.counts + Counter(
        f"{rulebook.modes[match.mode].game} matches" for match in checks.ended.values()
    )
    counts += traffic.acknowledged.counts()
    counts.update(
        {
            "matches": len(checks.ended),
            "acknowledged moves": checks.moves,
            "prizes": prizes,
            "simulated seconds": (time.now() - _START) // 1000,
        }
    )
    happened = msgspec.json.encode([checks.ended, traffic.acknowledged.events], order="sorted")
    return Outcome(counts, sha256(happened).hexdigest()[:16])


def _outlast(time: Timeline, seconds: int, unfinished: Callable[[], list[str]]) -> None:
    for _ in range(seconds // _CHECK_EVERY_SECONDS):
        if not unfinished():
            return
        time.run(_CHECK_EVERY_SECONDS)
    require(unfinished())


def _any_knockout(work: Work) -> bool:
    return any(tournament.size for tournament in tournaments.not_over(work.db))
