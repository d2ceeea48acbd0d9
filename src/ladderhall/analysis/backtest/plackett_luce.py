"""OpenSkill's update without the library's copies and random ids, which are four fifths of its time.

Only the search for good values uses it. Every reported figure comes from the library, as on a ladder.
"""

from collections.abc import Sequence
from math import exp, sqrt

from ladderhall.core.ladders.ratings import BETA, Rating, Teams
from ladderhall.rulebook.ladders import OpenSkillModel, RatingModel

_KAPPA = 0.0001


def quickly_updated(model: RatingModel, _: int, teams: Teams, places: Sequence[int]) -> list[list[Rating]]:
    assert isinstance(model, OpenSkillModel)
    drift = model.tau * model.tau
    variances = [sum([r.deviation * r.deviation + drift for r in team]) for team in teams]
    c = sqrt(sum(variances) + len(teams) * BETA * BETA)
    strengths = [exp(sum([r.value for r in team]) / c) for team in teams]
    # For each place, from the best: the sums of 1 / s and 1 / s^2, where s is the strength still unplaced.
    sums, once, twice = {}, 0.0, 0.0
    for place in sorted(set(places)):
        unplaced = sum([strength for strength, at in zip(strengths, places, strict=True) if at >= place])
        once, twice = once + 1 / unplaced, twice + 1 / (unplaced * unplaced)
        sums[place] = once, twice
    after = []
    for team, place, strength, variance in zip(teams, places, strengths, variances, strict=True):
        once, twice = sums[place]
        omega = (1 / places.count(place) - strength * once) / c
        delta = strength * (once - strength * twice) * sqrt(variance) / c**3
        members = []
        for old in team:
            own = old.deviation * old.deviation + drift
            members.append(
                Rating(old.value + own * omega, old.lifetime + 1, sqrt(own * max(1 - own * delta, _KAPPA)))
            )
        after.append(members)
    return after
