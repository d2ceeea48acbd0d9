"""The points model: rounds move points between two sides, and the end adds bonuses and penalties."""

from collections.abc import Callable, Iterator

from ladderhall.core.matches.record import Award, Match
from ladderhall.rulebook.ladders import PointsModel


def awards(
    model: PointsModel, before: Match, after: Match, season_at: Callable[[int | None], str | None]
) -> list[Award]:
    """What the ledger gains as a match goes from `before` to `after`. The instant None is now."""
    found = list(_for_rounds(before, after, season_at))
    if not after.live and not after.expired:
        found += (award for award in _for_ending(model, after, season_at(after.ended_at)) if award.change)
    return found


def leave_change(model: PointsModel, match: Match, seat: int) -> int:
    """What being gone from now until the end costs this seat."""
    departure = match.seats[seat].departure
    waived = departure.waived if departure else not match.faces_someone(seat)
    return 0 if waived else model.leave


def _for_rounds(
    before: Match, after: Match, season_at: Callable[[int | None], str | None]
) -> Iterator[Award]:
    # A match is counted in a season along with its first round there.
    seen = {(award.seat, award.season) for award in before.awards}
    for number, ended in enumerate(after.rounds[len(before.rounds) :], len(before.rounds) + 1):
        season = season_at(ended.ended_at)
        for seat in ended.counted:
            side = after.seats[seat].side
            change = ended.points[side] - ended.points[1 - side]
            yield Award(
                seat, season, number, "round", change, rounds=1, matches=int((seat, season) not in seen)
            )
            seen.add((seat, season))


def _for_ending(model: PointsModel, match: Match, season: str | None) -> Iterator[Award]:
    for seat in match.people:
        if match.seats[seat].departure:
            yield Award(seat, season, None, "leave", leave_change(model, match, seat))
        elif match.seats[seat].at_table and match.outcome(seat) == "won":
            yield Award(seat, season, None, "win", model.win)
            if match.totals[1 - match.seats[seat].side] == 0:
                yield Award(seat, season, None, "sweep", model.sweep)
