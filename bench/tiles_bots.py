"""How often each level of Tiles bot beats the one below, and how long it takes over a move.

Each deal is played once from every seat, and a draw counts as not won. Among three or four, the target is a
fifth more than an even share. Exits with 1 if a target is missed.
"""

import sys
from itertools import pairwise, product
from statistics import fmean

from bench.arena import Arena, Timed, arguments, verdict
from ladderhall.games.tiles import Tiles
from ladderhall.games.tiles.model import lone_seats

TILES = Tiles()
ARENAS = {players: Arena(TILES, lone_seats(players)) for players in (2, 3, 4)}

WIN_TARGET = 0.85
# By level: the mean and the slowest move, in milliseconds.
TIME_TARGETS = {"easy": (0.5, 10), "medium": (0.5, 10), "hard": (10, 100)}


def main() -> int:
    args = arguments(__doc__, rounds=1000)
    missed, bots = False, {level: Timed(bot) for level, bot in TILES.bots.items()}
    for (players, arena), (below, level) in product(ARENAS.items(), pairwise(bots)):
        rate = arena.win_rate(bots[level], bots[below], args.rounds, args.seed)
        target = WIN_TARGET if players == 2 else 1.2 / players
        missed |= rate.won < target
        print(f"{level} against {players - 1} {below}: {rate.beside(target)}", flush=True)
    for level, (mean_target, worst_target) in TIME_TARGETS.items():
        mean, worst = fmean(bots[level].seconds) * 1000, max(bots[level].seconds) * 1000
        met = mean <= mean_target and worst <= worst_target
        missed |= not met
        print(
            f"{level}: {mean:.3f} ms of CPU per move and {worst:.1f} ms at worst, "
            f"targets {mean_target} and {worst_target} ms: {verdict(met)}"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
