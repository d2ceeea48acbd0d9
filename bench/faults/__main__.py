"""Kills, freezes and starves real servers while simulated players play, and checks that nothing is lost.

Three nodes share a throwaway PostgreSQL, and then one has a SQLite file. It needs Linux. Exits with 1 if
anything acknowledged is missing, a player paid for a fault, or, without --short, play was slow to resume.
"""

import argparse
import asyncio
import signal
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bench.faults.run import FaultRun
from bench.postgres import INSTALL_HINT, Postgres, find_programs
from ladderhall.rulebook.load import BUNDLED

KILL = "kill -9 one of three nodes"
RESUME_TARGET_SECONDS = 5
_DEAD_SECONDS = 4
# Anyone may search at once, and is matched with anyone, so that the tables stay full.
_OPEN_DOORS = {", requires = { matches = 1, players = [2] }": "", "start = 100,": "start = 10000,"}


async def on_postgresql(run: FaultRun, postgres: Postgres, tables: int, kills: int, lasting: float) -> None:
    async with run.playing(tables):
        for _ in range(kills):
            node = run.rng.choice(run.nodes)
            async with run.fault(KILL):
                await node.end(signal.SIGKILL)
                # Play has to resume without it.
                await asyncio.sleep(_DEAD_SECONDS)
                await node.start()
        async with run.fault(f"Freeze one for {lasting:g} s"):
            with run.nodes[0].frozen():
                await asyncio.sleep(lasting)
        async with run.fault("Restart each in turn with SIGTERM"):
            for node in run.nodes:
                await node.end(signal.SIGTERM)
                await node.start()
        async with run.fault(f"Crash PostgreSQL for {lasting:g} s", refusing=True):
            await asyncio.to_thread(postgres.crash)
            await asyncio.sleep(lasting)
            await asyncio.to_thread(postgres.start)


async def on_sqlite(run: FaultRun, tables: int, kills: int, lasting: float) -> None:
    (node,) = run.nodes
    async with run.playing(tables):
        for _ in range(kills):
            async with run.fault("kill -9 the only node, and start it again"):
                await node.end(signal.SIGKILL)
                await node.start()
        async with run.fault(f"Fill the disk for {lasting:g} s", refusing=True):
            with node.disk_full():
                await asyncio.sleep(lasting)


def report(name: str, run: FaultRun) -> bool:
    records, faults = run.records, list(run.faults())
    moves, results = sum(map(len, records.moves.values())), len(records.seen) - records.live_tables
    print(f"{name}: {min(run.live_tables)} to {max(run.live_tables)} live tables as each fault began")
    print(f"  Acknowledged: {moves:,} moves, {results:,} results, {len(records.coins):,} purchases")
    for fault, waits in run.resumed.items():
        print(f"  {fault} ({len(waits)}x): longest wait {max(waits):.1f} s, median {median(waits):.1f} s")
    print(*(f"  FAULT: {fault}" for fault in faults[:20]), sep="\n", end="\n" if faults else "")
    print(f"  {len(faults)} lost, repeated or held against a player", flush=True)
    return not faults and moves > 0


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="12 tables and 2 kills, as CI runs it")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    tables, kills, lasting = (12, 2, 6) if args.short else (args.tables, args.kills, 15)
    if (programs := find_programs()) is None:
        sys.exit(INSTALL_HINT)
    with TemporaryDirectory(prefix="ladderhall-faults-") as folder:
        rules = BUNDLED.read_text()
        for old, new in _OPEN_DOORS.items():
            rules = rules.replace(old, new)
        (rulebook := Path(folder, "rulebook.toml")).write_text(rules)
        with Postgres(programs) as postgres:
            shared = FaultRun(postgres.url(postgres.create()), 3, rulebook, Random(args.seed))
            asyncio.run(on_postgresql(shared, postgres, tables, kills, lasting))
            passed = report("PostgreSQL", shared)
        alone = FaultRun(str(Path(folder, "hall.db")), 1, rulebook, Random(args.seed))
        asyncio.run(on_sqlite(alone, tables, max(1, kills // 10), lasting))
        passed &= report("SQLite", alone)
        if not passed:
            print("The nodes' log ends:", *Path(folder, "nodes.log").read_text().splitlines()[-40:], sep="\n")
    if not args.short and max(shared.resumed[KILL]) > RESUME_TARGET_SECONDS:
        print(f"MISSED: play resumes within {RESUME_TARGET_SECONDS} s of a node's death")
        return 1
    return 0 if passed else 1


sys.exit(main())
