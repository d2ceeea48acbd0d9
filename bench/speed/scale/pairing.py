"""Pairing a Swiss round of 1,000 simulated entrants, beside the libraries on PyPI.

From stored results, swisspair is the fastest of them, and it does not balance seats. Gacrux is the
fastest that follows FIDE's Dutch rules.
"""

import gc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from statistics import fmean
from time import process_time

from bench.speed.plan import Plan
from bench.speed.processes import Broken
from bench.speed.rows import Figure, Row, Target
from bench.swiss import as_trf, paired_by_gacrux, positions, read_by_gacrux
from ladderhall.core.tournaments.format import Field
from ladderhall.core.tournaments.swiss import Swiss

ENTRANTS = 1000
_SWISS = Swiss(rounds=9)
_MIDDLE_ROUND = 4


def measure(plan: Plan) -> Iterator[Row]:
    if not find_spec("swisspair"):
        raise Broken("swisspair is installed only on x86-64 Linux, with Python 3.12 or earlier.")
    size, target = max(20, plan.sized(ENTRANTS)), Target("at most", 1)
    fields = list(positions(_SWISS, size, seed=1))[:-1]
    pairers: Sequence[Callable[[Field], object]] = (_SWISS.pair, _swisspair)
    runs = [[[_took(partial(pair, field)) for field in fields] for pair in pairers] for _ in range(plan.runs)]
    ours, theirs = (
        Figure.of(label, [fmean(run[number]) for run in runs], "ms")
        for number, label in enumerate(["Ladderhall", "swisspair"])
    )
    yield Row.comparing(f"CPU to pair a Swiss round of {size:,}, mean of nine", ours, theirs, target)

    text = as_trf(_SWISS.rounds, fields[_MIDDLE_ROUND])
    taken = [_took(partial(paired_by_gacrux, read_by_gacrux(text), _MIDDLE_ROUND)) for _ in range(plan.runs)]
    ours = Figure.of("Ladderhall", [run[0][_MIDDLE_ROUND] for run in runs], "ms")
    name = "CPU to pair its fifth round, beside a FIDE engine"
    yield Row.comparing(name, ours, Figure.of("Gacrux", taken, "ms"), target)


def _took(pair: Callable[[], object]) -> float:
    gc.collect()
    began = process_time()
    if not pair():
        raise Broken("A round was not paired.")
    return (process_time() - began) * 1000


def _swisspair(field: Field) -> object:
    """Like Ladderhall, it starts from the list of results."""
    from swisspair import Player, create_matches

    players = [Player(str(entrant.number), 0, 0) for entrant in field.entrants]
    for pairing in field.pairings:
        one, *others = (players[entrant] for entrant in pairing.present)
        one.points += 1 if pairing.places == (1, 1) else 2 * (pairing.places[0] == 1)
        one.can_get_bye &= bool(others)
        for other in others:
            other.points += 1 if pairing.places == (1, 1) else 2 * (pairing.places[1] == 1)
            one.cannot_be_paired_against_ids.add(other.id)
            other.cannot_be_paired_against_ids.add(one.id)
    players.sort(key=lambda player: -player.points)
    for rank, player in enumerate(players, 1):
        player.rank = rank
    return create_matches(players)
