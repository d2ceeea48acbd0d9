from ladderhall.node.pacing import Pacing

SPACING = 1 / 128


def test_a_caller_who_is_alone_never_waits():
    pacing = Pacing(SPACING)
    for now in range(10):
        assert pacing.wait(now / 1024) == 0
        pacing.begin(now / 1024, jobs=1)


def test_a_crowd_waits_out_the_spacing_until_it_has_gone():
    pacing = Pacing(SPACING)
    pacing.begin(0, jobs=2)
    assert (pacing.wait(SPACING / 4), pacing.wait(2 * SPACING)) == (0.75 * SPACING, 0)
    pacing.begin(2 * SPACING, jobs=1)
    assert pacing.wait(2 * SPACING) == SPACING
    pacing.begin(1, jobs=1)
    assert pacing.wait(1) == 0
