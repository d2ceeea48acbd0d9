"""How well the back-test chooses on simulated histories of several kinds, whose true chances are known.

For each kind it prints in how many histories the recommended model was within two paired standard errors of
the best, and the mean log-loss of the recommended model, of the best in hindsight, and of the true chances.
"""

import argparse
import math
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import fmean

from ladderhall.analysis.backtest.compare import compare
from ladderhall.analysis.backtest.replay import loss
from ladderhall.analysis.history.records import History, PastMatch
from ladderhall.rulebook.rating_model import results


@dataclass(frozen=True)
class Kind:
    """Skills, their `drift` per match and the margin of `draws` are in log-odds."""

    matches: int
    players: int
    sides: tuple[int, int] = (2, 2)
    team: int = 1
    draws: float = 0
    drift: float = 0
    spread: float = 1


KINDS = {
    "duels": Kind(800, 30),
    "teams": Kind(500, 20, team=2, spread=1.5),
    "many sides": Kind(120, 30, sides=(4, 10)),
    "many players": Kind(800, 300),
    "draws": Kind(600, 20, draws=0.8),
    "drifting": Kind(800, 12, drift=0.12),
    "mostly luck": Kind(500, 20, spread=0.1),
    "tiny": Kind(30, 5),
}


@dataclass(frozen=True)
class Trial:
    close: bool
    recommended: float
    best: float
    knowing: float


def simulated(kind: Kind, seed: int = 0) -> tuple[History, list[list[float]]]:
    """Gives the history, and the true chances of each match, draws aside."""
    chance, records, truth = Random(seed), [], []
    skills = {f"p{number}": chance.gauss(0, kind.spread) for number in range(kind.players)}
    for row in range(kind.matches):
        seated = chance.sample(list(skills), chance.randint(*kind.sides) * kind.team)
        skills |= {player: skills[player] + chance.gauss(0, kind.drift) for player in seated}
        teams = tuple(tuple(seated[at : at + kind.team]) for at in range(0, len(seated), kind.team))
        strengths = [fmean(skills[player] for player in members) for members in teams]
        shown = [strength - math.log(chance.expovariate(1)) for strength in strengths]
        ahead = [sum(other > own + kind.draws for other in shown) for own in shown]
        places = tuple(1 + sum(other < own for other in ahead) for own in ahead)
        records.append(PastMatch(row, None, None, teams, places))
        truth.append([1 / (1 + math.exp(theirs - own)) for own, theirs in combinations(strengths, 2)])
    return History("simulated", records), truth


def trial(kind: Kind, seed: int = 0) -> Trial:
    history, truth = simulated(kind, seed)
    found = compare(history)
    best = min(found.scores, key=lambda score: score.log_loss.mean)
    held_out = [results(match.places) for match in history.matches[-found.held_out :]]
    knowing = sum(map(loss, truth[-found.held_out :], held_out)) / sum(map(len, held_out))
    close = -best.behind.mean <= 2 * best.behind.error
    return Trial(close, found.recommended.log_loss.mean, best.log_loss.mean, knowing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--histories", type=int, default=20, choices=range(1, 1001), metavar="N")
    count = parser.parse_args().histories
    for name, kind in KINDS.items():
        trials = [trial(kind, seed) for seed in range(count)]
        print(
            f"{name}: close in {sum(t.close for t in trials)} of {count}, "
            f"recommended {fmean(t.recommended for t in trials):.3f}, "
            f"best {fmean(t.best for t in trials):.3f}, true chances {fmean(t.knowing for t in trials):.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
