"""The short run of the fault simulator, and proof that each of its checks can fail."""

import pytest

from bench.simulator.bugs import BUGS
from bench.simulator.checks import Broken
from bench.simulator.run import Focus, simulate

# Nearly any one finds its bug, so a change in the use of chance fails nothing.
SEEDS = (1, 2, 3, 5, 6)


def test_three_nodes_lose_nothing_and_blame_nobody_in_any_of_the_systems():
    counts = simulate(seed=2, matches=20, focus=Focus(traffic_seconds=120)).counts
    assert all(counts[f"{game} matches"] for game in ("court", "tiles", "island"))
    assert all(counts[fault] for fault in ("kills", "freezes", "database outages", "unanswered commits"))
    assert all(counts[kind] for kind in ("amendments", "voids", "gifts", "parties", "ready checks passed"))


def test_one_number_replays_a_run():
    first, again, other = (simulate(seed, 3, Focus(traffic_seconds=15)) for seed in (4, 4, 8))
    assert first == again != other


@pytest.mark.parametrize("bug", BUGS.values(), ids=BUGS)
def test_a_planted_bug_is_found(bug):
    with bug.plant(), pytest.raises(Broken, match=bug.finding):  # noqa: PT012
        for seed in SEEDS:
            simulate(seed, bug.matches, bug.focus)
