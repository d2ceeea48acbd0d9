"""Ratings: one change per finished match, from the places and everyone's rating before it."""

from collections.abc import Sequence
from statistics import fmean

from ladderhall.core.matches.record import Match, Rated
from ladderhall.rulebook.ladders import Ladder, Tier
from ladderhall.rulebook.rating_model import Lineup, Outcome, Rating, RatingModel, by_side, results


def rate(
    model: RatingModel, placement: int, match: Match, before: Sequence[Rating]
) -> list[tuple[Rating, Rated]]:
    """Gives each seat's new rating, with its explanation."""
    assert match.places, "only a finished match is rated"
    places, sides = match.places, range(len(match.places))
    seats = [[number for number, seat in enumerate(match.seats) if seat.side == side] for side in sides]
    teams = [[before[number] for number in own] for own in seats]
    lineup = Lineup(teams, placement)
    after = model.update(lineup, Outcome(places))
    expected, result = (by_side(pairs, len(sides)) for pairs in (model.predict(lineup), results(places)))
    rated = []
    for side in sides:
        opponents = model.show(fmean([r.value for other in sides if other != side for r in teams[other]]))
        for number, old, new in zip(seats[side], teams[side], after[side], strict=True):
            k = model.k_factor(old, placement)
            scores = model.show(old.value), model.show(new.value)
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
