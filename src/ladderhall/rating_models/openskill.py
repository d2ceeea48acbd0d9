"""The Plackett-Luce model of the openskill library."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, sqrt
from typing import Annotated, ClassVar, Literal

from openskill.models import PlackettLuce, PlackettLuceRating
from pydantic import Field, StrictFloat, StrictInt

from ladderhall.rulebook.rating_model import (
    BOT_DEVIATION,
    Candidate,
    Lineup,
    Outcome,
    Rating,
    RatingModel,
    SnapshotRating,
    Tuning,
    logistic_chances,
    two_digits,
)
from ladderhall.rulebook.section import Points

_DEFAULTS = PlackettLuce()
_MU, _BETA, _KAPPA = _DEFAULTS.mu, _DEFAULTS.beta, _DEFAULTS.kappa
# The update raises e to a rating over its deviation, which soon overflows.
_LARGEST_MU = 1000


class OpenSkillModel(RatingModel):
    """Plackett-Luce with the library's own values by default, shown as `start + scale * (mu - 25)`."""

    kind: Literal["openskill"]
    start: Points = 1500
    scale: Annotated[StrictInt, Field(ge=1, le=10_000)] = 30
    sigma: Annotated[StrictFloat, Field(ge=0.1, le=100)] = 25 / 3
    tau: Annotated[StrictFloat, Field(ge=0, le=10)] = 25 / 300

    position: ClassVar[float] = 2
    unit_keys: ClassVar[tuple[str, ...]] = ("start", "scale")
    reinterpreting_keys: ClassVar[Mapping[str, str]] = dict.fromkeys(
        unit_keys, "every stored rating would be shown as another number"
    )
    reads_mu: ClassVar[bool] = True

    def newcomer(self) -> Rating:
        return Rating(_MU, 0, self.sigma)

    def fixed(self, score: int) -> Rating:
        return Rating(_MU + (score - self.start) / self.scale, 0, BOT_DEVIATION)

    def predict(self, lineup: Lineup) -> list[float]:
        """The curve of the model's own update. The library's predict_win is badly calibrated for it."""
        teams = lineup.teams
        width = sqrt(sum([r.deviation**2 for team in teams for r in team]) + len(teams) * _BETA**2)
        return logistic_chances([sum([rating.value for rating in team]) for team in teams], width)

    def update(self, lineup: Lineup, outcome: Outcome) -> list[list[Rating]]:
        teams, library = lineup.teams, _plackett_luce(self.tau)
        native = _Throwaway([[library.rating(r.value, r.deviation) for r in team] for team in teams])
        return [
            [Rating(new.mu, old.lifetime + 1, new.sigma) for old, new in zip(team, after, strict=True)]
            for team, after in zip(teams, library.rate(native, ranks=list(outcome.places)), strict=True)
        ]

    def unrounded(self, value: float) -> float:
        return self.start + self.scale * (value - _MU)

    def guide(self, placement: int) -> dict[str, dict[str, int]]:
        return {"guide.rating.openskill": {}}

    def can_hold(self, rating: Rating) -> bool:
        return abs(rating.value) <= _LARGEST_MU and 0 < rating.deviation <= _LARGEST_MU

    def snapshot_fault(self, held: SnapshotRating, ladder: str) -> str | None:
        mu = ((held.rating or 0) - self.start) / self.scale if held.mu is None else held.mu
        if max(abs(mu), self._sigma_of(held)) >= _LARGEST_MU - _MU:
            return f"this rating or its deviation is far off the scale of {ladder}, from {self.start}."
        return None

    def from_snapshot(self, held: SnapshotRating) -> Rating:
        mu = _MU + ((held.rating or 0) - self.start) / self.scale if held.mu is None else held.mu
        return Rating(mu, 0, self._sigma_of(held) or self.sigma)

    def _sigma_of(self, held: SnapshotRating) -> float:
        return held.sigma or (held.deviation or 0) / self.scale

    def points_per_logit(self, sizes: Sequence[int]) -> float:
        """Its curve widens with the number of sides, and it adds up a team instead of taking the mean."""
        return self.scale * _BETA * sqrt(len(sizes)) / (sum(sizes) / len(sizes))

    @classmethod
    def tuning(cls, start: int) -> Tuning:
        plain = cls(kind="openskill", start=start)

        def scaled(newcomer: float, change: float) -> Candidate:
            sigma, tau = two_digits(plain.sigma * newcomer), two_digits(0.25 * change)
            return Candidate(cls(kind="openskill", start=start, sigma=sigma, tau=tau))

        return Tuning(Candidate(plain), scaled, ((-4, 3), (-4, 4)), cost=3)

    def quick_update(self, lineup: Lineup, outcome: Outcome) -> list[list[Rating]]:
        """Without the library's copies and random ids, which are four fifths of its time."""
        teams, places = lineup.teams, outcome.places
        drift = self.tau * self.tau
        variances = [sum([r.deviation * r.deviation + drift for r in team]) for team in teams]
        c = sqrt(sum(variances) + len(teams) * _BETA * _BETA)
        strengths = [exp(sum([r.value for r in team]) / c) for team in teams]
        # For each place, from the best: the sums of 1 / s and 1 / s^2, for the strength s still unplaced.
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
                    Rating(
                        old.value + own * omega, old.lifetime + 1, sqrt(own * max(1 - own * delta, _KAPPA))
                    )
                )
            after.append(members)
        return after


@cache
def _plackett_luce(tau: float) -> PlackettLuce:
    return PlackettLuce(tau=tau)


class _Throwaway(list[list[PlackettLuceRating]]):
    """Teams that are made for one call. The library would first copy them, which is much of its time."""

    def __deepcopy__(self, memo: object) -> "_Throwaway":
        return self
