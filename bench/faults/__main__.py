"""Kills, freezes and starves real servers, and breaks their connections, while simulated players play.

Three nodes share a throwaway PostgreSQL, and then one has a SQLite file. It needs Linux. Exits with 1 if
anything is lost, doubled or stuck, or a player paid for a fault. Waits are reported, and fail nothing.
"""

import argparse
import asyncio
import sys
from collections.abc import Coroutine
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from bench.arena import verdict
from bench.faults.nodes import Node
from bench.faults.run import FaultRun, GaveUp
from bench.faults.schedules import KILL, Size, on_postgresql, on_sqlite
from bench.postgres import INSTALL_HINT, Postgres, find_programs
from bench.relay import Relay
from bench.traffic.calls import RULES
from ladderhall.rulebook.load import BUNDLED

RESUME_TARGET_SECONDS = 5
# Anyone may search at once, and is matched with anyone, so that the tables stay full.
_OPEN_DOORS = {", requires = { matches = 1, players = [2] }": "", "start = 100,": "start = 10000,"}


def passes(name: str, run: FaultRun, schedule: Coroutine[Any, Any, None], log: Path) -> bool:
    passed = False
    try:
        asyncio.run(schedule)
        passed = report(name, run)
    except* GaveUp as gave_up:
        print(f"{name}: FAULT: {gave_up.exceptions[0]!r}")
    finally:
        if not passed:
            print("The nodes' log ends:", *log.read_text().splitlines()[-60:], sep="\n")
    return passed


def report(name: str, run: FaultRun) -> bool:
    records, faults = run.records, list(run.faults())
    moves, ended = sum(map(len, records.moves.values())), len(records.ended())
    counts = {"moves": moves, "hosted matches": ended, **run.acknowledged.counts()}
    print(f"{name}: {min(run.live_tables)} to {max(run.live_tables)} live tables as each fault began")
    print("  Acknowledged:", ", ".join(f"{count:,} {kind}" for kind, count in counts.items()))
    for fault, waits in run.resumed.items():
        print(f"  {fault} ({len(waits)}x): longest wait {max(waits):.1f} s, median {median(waits):.1f} s")
    if waits := run.resumed.get(KILL, []):
        met = verdict(max(waits) <= RESUME_TARGET_SECONDS)
        print(f"  Play resumes within {RESUME_TARGET_SECONDS} s of a node's death: {met}")
    print(*(f"  FAULT: {fault}" for fault in faults[:20]), sep="\n", end="\n" if faults else "")
    print(f"  {len(faults)} lost, doubled, stuck or held against a player", flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="6 tables and 2 kills, as CI runs it")
    parser.add_argument("--tables", type=int, default=24)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, help="a file in which to keep what the nodes log")
    args = parser.parse_args()
    if args.tables < 1 or args.kills < 0:
        parser.error("--tables must be at least 1, and --kills at least 0")
    size = Size(6, 2, 4, short=True) if args.short else Size(args.tables, args.kills, 15)
    if (programs := find_programs()) is None:
        sys.exit(INSTALL_HINT)
    with TemporaryDirectory(prefix="ladderhall-faults-") as folder:
        rules, log = BUNDLED.read_text(), args.log or Path(folder, "nodes.log")
        for old, new in _OPEN_DOORS.items():
            rules = rules.replace(old, new)
        (rulebook := Path(folder, "rulebook.toml")).write_text(rules + RULES)
        with Postgres(programs) as postgres, ExitStack() as held:
            name, relays = postgres.create(), [held.enter_context(Relay(postgres.port)) for _ in range(3)]
            nodes = [Node(postgres.url(name, relay.port), rulebook, log) for relay in relays]
            shared = FaultRun(postgres.url(name), nodes, Random(args.seed))
            passed = passes("PostgreSQL", shared, on_postgresql(shared, postgres, relays, size), log)
        file = str(Path(folder, "hall.db"))
        alone = FaultRun(file, [Node(file, rulebook, log)], Random(args.seed))
        passed &= passes("SQLite", alone, on_sqlite(alone, size), log)
    return 0 if passed else 1


sys.exit(main())
