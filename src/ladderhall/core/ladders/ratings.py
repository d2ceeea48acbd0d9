"""Ratings: one change per finished match, from the places and everyone's rating before it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import TypeAlias

from openskill.models import PlackettLuce, PlackettLuceRating

from ladderhall.core.ladders import glicko2
from ladderhall.core.matches.record import Match, Rated
from ladderhall.rulebook.ladders import EloModel, Glicko2Model, Ladder, OpenSkillModel, RatingModel, Tier

_OPENSKILL = PlackettLuce()
BETA = _OPENSKILL.beta
# A bot's rating is fixed, so it is as good as certain.
_BOT_DEVIATION = 0.01


@dataclass(frozen=True, slots=True)
class Rating:
    """In its model's own units, unrounded. It is carried from season to season."""

    value: float
    lifetime: int = 0
    """How many rated matches it comes from, over all seasons."""
    deviation: float = 0.0
    volatility: float = 0.0


Teams: TypeAlias = Sequence[Sequence[Rating]]
"""The ratings of each side's members."""


def first(model: RatingModel) -> Rating:
    match model:
        case EloModel():
            return Rating(model.start)
        case OpenSkillModel():
            return Rating(_OPENSKILL.mu, 0, model.sigma)
        case Glicko2Model():
            return Rating(model.start, 0, model.deviation, model.volatility)


def fixed(model: RatingModel, score: int) -> Rating:
    match model:
        case EloModel():
            return Rating(score)
        case OpenSkillModel():
            return Rating(_OPENSKILL.mu + (score - model.start) / model.scale, 0, _BOT_DEVIATION)
        case Glicko2Model():
            return Rating(score, 0, _BOT_DEVIATION, model.volatility)


def unrounded(model: RatingModel, value: float) -> float:
    return model.start + model.scale * (value - _OPENSKILL.mu) if model.kind == "openskill" else value


def shown(model: RatingModel, value: float) -> int:
    """Halves round up."""
    return math.floor(unrounded(model, value) + 0.5)


def updated(model: RatingModel, placement: int, teams: Teams, places: Sequence[int]) -> list[list[Rating]]:
    """Everyone's rating after a match in which the sides took these places."""
    match model.kind:
        case "elo":
            return _elo(model, placement, teams, places)
        case "openskill":
            return _openskill(model, teams, places)
        case "glicko2":
            return _glicko2(model, teams, places)


def chances(model: RatingModel, teams: Teams) -> list[float]:
    """That the first of two sides finishes ahead, for each pair in the order of `itertools.combinations`."""
    # 0.5 + 0.5 tanh(x / 2) is the logistic curve, in a form that cannot overflow.
    if model.kind == "glicko2":
        return [
            0.5 + 0.5 * math.tanh((own - theirs) * glicko2.weight(unsure + also) / glicko2.SCALE / 2)
            for (own, unsure), (theirs, also) in combinations(map(_as_one, teams), 2)
        ]
    if model.kind == "elo":
        strengths, width = [_as_one(team)[0] for team in teams], model.scale / math.log(10)
    else:
        # The curve of the model's own update. The library's predict_win is badly calibrated for it.
        strengths = [sum([rating.value for rating in team]) for team in teams]
        width = math.sqrt(sum([r.deviation**2 for team in teams for r in team]) + len(teams) * BETA**2)
    return [0.5 + 0.5 * math.tanh((own - theirs) / width / 2) for own, theirs in combinations(strengths, 2)]


def results(places: Sequence[int]) -> list[float]:
    """The result of each pair of sides: 1 if the first finished ahead, and a half for a tie."""
    return [0.5 if own == theirs else float(own < theirs) for own, theirs in combinations(places, 2)]


def rate(
    model: RatingModel, placement: int, match: Match, before: Sequence[Rating]
) -> list[tuple[Rating, Rated]]:
    """Gives each seat's new rating, with its explanation."""
    assert match.places, "only a finished match is rated"
    places, sides = match.places, range(len(match.places))
    seats = [[number for number, seat in enumerate(match.seats) if seat.side == side] for side in sides]
    teams = [[before[number] for number in own] for own in seats]
    after = updated(model, placement, teams, places)
    expected, result = (_by_side(pairs, len(sides)) for pairs in (chances(model, teams), results(places)))
    rated = []
    for side in sides:
        opponents = shown(model, fmean([r.value for other in sides if other != side for r in teams[other]]))
        for number, old, new in zip(seats[side], teams[side], after[side], strict=True):
            k = _k(model, placement, old) if isinstance(model, EloModel) else None
            scores = shown(model, old.value), shown(model, new.value)
            was = old.value, old.deviation, old.volatility
            rated.append(
                (new, Rated(number, *scores, opponents, expected[side], result[side], k, new.lifetime, was))
            )
    return sorted(rated, key=lambda pair: pair[1].seat)


def tier(ladder: Ladder, score: int, lifetime: int) -> Tier | None:
    """During placement it is the lowest, whatever the score."""
    open_to = ladder.tiers if lifetime >= ladder.placement else ladder.tiers[:1]
    earned = [
        t for t in open_to if (t.min_score is None or score >= t.min_score) and lifetime >= t.min_matches
    ]
    return earned[-1] if earned else None


def _as_one(team: Sequence[Rating]) -> tuple[float, float]:
    """A side's mean rating and mean variance."""
    value = variance = 0.0
    for rating in team:
        value += rating.value
        variance += rating.deviation * rating.deviation
    return value / len(team), variance / len(team)


def _by_side(pairs: Sequence[float], sides: int) -> list[float]:
    """Each side's mean share of its pairs."""
    if sides == 2:
        return [pairs[0], 1 - pairs[0]]
    totals = [0.0] * sides
    for (own, other), share in zip(combinations(range(sides), 2), pairs, strict=True):
        totals[own] += share
        totals[other] += 1 - share
    return [total / (sides - 1) for total in totals]


def _k(model: EloModel, placement: int, rating: Rating) -> int:
    return model.placement_k if rating.lifetime < placement else model.k


def _elo(model: EloModel, placement: int, teams: Teams, places: Sequence[int]) -> list[list[Rating]]:
    expected, result = _by_side(chances(model, teams), len(teams)), _by_side(results(places), len(teams))
    return [
        [
            Rating(old.value + _k(model, placement, old) * (result[side] - expected[side]), old.lifetime + 1)
            for old in team
        ]
        for side, team in enumerate(teams)
    ]


@cache
def _plackett_luce(tau: float) -> PlackettLuce:
    return PlackettLuce(tau=tau)


class _Throwaway(list[list[PlackettLuceRating]]):
    """Teams that are made for one call. The library would first copy them, which is much of its time."""

    def __deepcopy__(self, memo: object) -> "_Throwaway":
        return self


def _openskill(model: OpenSkillModel, teams: Teams, places: Sequence[int]) -> list[list[Rating]]:
    library = _plackett_luce(model.tau)
    native = _Throwaway([[library.rating(r.value, r.deviation) for r in team] for team in teams])
    return [
        [Rating(new.mu, old.lifetime + 1, new.sigma) for old, new in zip(team, after, strict=True)]
        for team, after in zip(teams, library.rate(native, ranks=list(places)), strict=True)
    ]


def _glicko2(model: Glicko2Model, teams: Teams, places: Sequence[int]) -> list[list[Rating]]:
    """A match is one rating period, with a game against each other side."""
    sides, after = [_as_one(team) for team in teams], []
    for side, team in enumerate(teams):
        own, place = sides[side][0], places[side]
        games = [
            (own - theirs, variance, 0.5 if place == places[other] else float(place < places[other]))
            for other, (theirs, variance) in enumerate(sides)
            if other != side
        ]
        members = []
        for old in team:
            change, deviation, volatility = glicko2.period(
                old.deviation, old.volatility, games, model.tau, model.max_volatility
            )
            members.append(Rating(old.value + change, old.lifetime + 1, deviation, volatility))
        after.append(members)
    return after
