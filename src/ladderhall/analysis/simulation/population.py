"""The simulated players: how good each is, who comes to search and when, and who wins."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from statistics import NormalDist
from typing import TypeAlias

from ladderhall.analysis.simulation.scenario import Scenario
from ladderhall.rulebook.durations import MINUTE

# Without a rating, 400 points of skill make the odds ten to one.
_USUAL_POINTS_PER_LOGIT = 173.7178

Sides: TypeAlias = list[list[int | None]]
"""The players of each side, by number. None is a bot."""


class Population:
    """Players are numbered from the weakest. A skill is in rating points above the average.

    Each kind of chance has a stream of its own, so that two queues meet the same arrivals.
    """

    def __init__(self, scenario: Scenario, equally_keen: bool = False) -> None:
        self._scenario, count = scenario, scenario.players
        # Quantiles, so that a small population has the spread that was asked for.
        curve = NormalDist(0, scenario.skill_spread)
        self.skills = [curve.inv_cdf((number + 0.5) / count) for number in range(count)]
        self._coming, self._chance = (Random(f"{scenario.seed} {use}") for use in ("arrivals", "play"))
        self._activity = list(
            accumulate(1.0 if equally_keen else self._coming.expovariate(1) for _ in range(count))
        )
        self._free, self._slot = list(range(count)), dict(zip(range(count), range(count), strict=True))
        model = scenario.rating_model
        # Skills are on the ladder's own scale, where a rating equal to the skill predicts perfectly.
        sizes = [len(side) for side in scenario.mode.layouts[scenario.mode.seats]]
        self._width = model.points_per_logit(sizes) if model else _USUAL_POINTS_PER_LOGIT
        self._bot_skill = (
            scenario.bot_rating - model.start if model and scenario.bot_rating is not None else 0
        )

    def arrivals(self) -> Iterator[tuple[int, int]]:
        """When someone wants to play, and who: a Poisson stream with no end."""
        at, rate = float(self._scenario.starts_at), self._scenario.arrivals_per_minute / MINUTE
        last = len(self._activity) - 1
        while True:
            at += self._coming.expovariate(rate)
            yield int(at), bisect(self._activity, self._coming.random() * self._activity[-1], hi=last)

    def take(self, player: int) -> int | None:
        """Makes them busy, or someone else if they already are. None if everyone is."""
        if not self._free:
            return None
        if player not in self._slot:
            player = self._chance.choice(self._free)
        slot, last = self._slot.pop(player), self._free.pop()
        if last != player:
            self._free[slot], self._slot[last] = last, slot
        return player

    def release(self, player: int) -> None:
        self._slot[player] = len(self._free)
        self._free.append(player)

    def seated(self, people: Sequence[int], layout: Sequence[Sequence[int]]) -> Sides:
        """At random, with bots in the empty seats."""
        sitters: list[int | None] = [*people, *[None] * (sum(map(len, layout)) - len(people))]
        self._chance.shuffle(sitters)
        return [[sitters[seat] for seat in side] for side in layout]

    def places(self, sides: Sides) -> tuple[int, ...]:
        """Skill plus Gumbel noise, which puts every pair of sides on the logistic curve of their gap."""
        shown = [
            sum([self._bot_skill if p is None else self.skills[p] for p in side]) / len(side) / self._width
            - math.log(self._chance.expovariate(1) or 1)
            for side in sides
        ]
        best_first = sorted(shown, reverse=True)
        return tuple([1 + best_first.index(own) for own in shown])
