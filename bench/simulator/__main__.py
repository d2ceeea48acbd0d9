"""Plays simulated players against the real engine and services while things go wrong.

Each run has a seed of its own, counting up from --seed, which replays it. Exits with 1 if a check fails.
"""

import argparse
import logging
import sys
from collections import Counter
from contextlib import nullcontext

from bench.simulator.bugs import BUGS
from bench.simulator.checks import Broken
from bench.simulator.run import simulate


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.simulator", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--matches", type=int, default=500, help="the least that each run plays")
    parser.add_argument("--plant", choices=BUGS, help="put a bug into the server, and aim the run at it")
    args = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    total: Counter[str] = Counter()
    bug = BUGS.get(args.plant)
    how = f"--plant {args.plant}" if bug else f"--matches {args.matches}"
    with bug.plant() if bug else nullcontext():
        for seed in range(args.seed, args.seed + args.runs):
            try:
                outcome = simulate(seed, bug.matches, bug.focus) if bug else simulate(seed, args.matches)
            except Broken as fault:
                print(f"Seed {seed} fails: {fault}\nReplay it with --seed {seed} {how}")
                return 1
            total += outcome.counts
            print(
                f"Seed {seed} passes: {outcome.counts['matches']} matches, digest {outcome.digest}",
                flush=True,
            )
    for name, count in sorted(total.items()):
        print(f"{count:>12,} {name}")
    return 0


sys.exit(main())
