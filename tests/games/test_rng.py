from collections import Counter
from itertools import permutations

import pytest

from ladderhall.game import Rng


def draws(rng):
    return [rng.below(1000) for _ in range(5)]


def test_the_stream_never_changes_since_stored_tables_rely_on_it():
    assert draws(Rng("ladderhall").fork("round 1")) == [269, 441, 910, 706, 138]


def test_forks_differ_from_each_other_and_leave_their_parent_alone():
    parent = Rng(1)
    streams = [draws(parent.fork("a")), draws(parent.fork("b")), draws(parent)]
    assert len(set(map(tuple, streams))) == 3
    assert streams[2] == draws(Rng(1))


def test_every_order_is_about_as_likely():
    rng = Rng(0)
    seen = Counter(tuple(rng.shuffled("abc")) for _ in range(6000))
    assert set(seen) == set(permutations("abc"))
    assert all(900 < count < 1100 for count in seen.values())


def test_a_large_bound_has_no_bias_to_small_numbers():
    rng, bound = Rng(0), 3 * 2**62
    assert 900 < sum(rng.below(bound) < bound // 3 for _ in range(3000)) < 1100


def test_there_is_nothing_to_choose_from_nothing():
    with pytest.raises(ValueError, match="nothing to choose"):
        Rng(0).choice([])
