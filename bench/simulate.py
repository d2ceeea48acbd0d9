"""How long `ladderhall simulate` takes over a month of 10,000 players, its baseline included.

The baseline has a process of its own, so give it two idle cores.
Exits with 1 if a mode takes well over a minute.
"""

import os
import sys
from time import perf_counter

from bench.arena import verdict
from ladderhall.analysis.simulation.run import run_simulation
from ladderhall.analysis.simulation.scenario import Settings, scenario
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, load_rulebook

MOST_SECONDS = 75


def _cpu() -> float:
    """With that of the processes that have ended."""
    return sum(os.times()[:4])


def main() -> int:
    games, missed = InstalledGames(), False
    rulebook = load_rulebook(BUNDLED, games)
    for name in (name for name, mode in rulebook.modes.items() if mode.queue):
        started, before = perf_counter(), _cpu()
        launch = run_simulation(scenario(rulebook, games, name, Settings(players=10_000, days=30))).own.launch
        took = perf_counter() - started
        missed |= took > MOST_SECONDS
        print(
            f"{name}: {launch.queue.searches:,} searches and {launch.queue.matches:,} matches "
            f"in {took:.0f} s ({_cpu() - before:.0f} s of CPU), "
            f"target about 60: {verdict(took <= MOST_SECONDS)}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
