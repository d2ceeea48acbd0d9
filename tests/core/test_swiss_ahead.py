"""A small Swiss plays all of its rounds, and the matching library waits until one is paired."""

import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from ladderhall.core.tournaments.format import Contender, Field
from ladderhall.core.tournaments.swiss import Swiss


@pytest.mark.parametrize(("size", "rounds"), [(5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (10, 9), (16, 15)])
def test_a_small_field_is_paired_for_every_round(size, rounds):
    for seed in range(60 // size):
        rng, played = Random(seed), []
        for _ in range(rounds):
            drawn = Swiss(rounds).pair(Field([Contender(n) for n in range(size)], played))
            assert sorted(n for pairing in drawn for n in pairing.entrants) == list(range(size))
            played += [
                replace(pairing, decision="played", places=rng.choice([(1, 2), (2, 1), (1, 1)]))
                if len(pairing.entrants) == 2
                else replace(pairing, decision="bye", places=(1,))
                for pairing in drawn
            ]
        assert len({frozenset(pairing.entrants) for pairing in played}) == len(played)


def test_the_server_starts_without_the_matching_library():
    code = "import sys, ladderhall.api.app; sys.exit(bool({'rustworkx', 'numpy'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
