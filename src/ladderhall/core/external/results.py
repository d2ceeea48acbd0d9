"""Checks a whole match's result, and expands it into the reports that would have led to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ladderhall.core.external import reports
from ladderhall.core.external.machine import seat_named
from ladderhall.core.external.reports import Report
from ladderhall.core.matches.record import Match
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.modes import MOST_SEATS, Mode


@dataclass(frozen=True, slots=True)
class LineUp:
    """Who plays, as the game's server names them. `level` is that of the bots."""

    sides: tuple[tuple[str | None, ...], ...]
    """Each side's players, with None for a bot."""
    mode: str | None = None
    level: str | None = None

    @property
    def people(self) -> list[str]:
        return [player for team in self.sides for player in team if player is not None]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.sides))

    @property
    def seats(self) -> int:
        return sum(map(len, self.sides))


@dataclass(frozen=True, slots=True)
class Result:
    """Points and places are in the order of the line-up. Without `left`, earlier reports say who is gone."""

    line_up: LineUp
    end: reports.Ended
    rounds: tuple[reports.Round, ...] | None = None
    left: tuple[str, ...] | None = None
    excused: tuple[str, ...] = ()
    away: tuple[str, ...] = ()


def check_line_up(line_up: LineUp) -> None:
    if line_up.seats > MOST_SEATS:
        raise Refusal("invalid_request.too_many_seats", most=MOST_SEATS)
    if not line_up.people:
        raise Refusal("invalid_request.only_bots")
    require_once(line_up.people, "sides")


def check_shape(line_up: LineUp, mode: Mode) -> None:
    shapes = [[len(side) for side in sides] for sides in mode.layouts.values()]
    if (shape := list(line_up.sizes)) not in shapes:
        raise Refusal("invalid_request.wrong_shape", mode=line_up.mode, shapes=shapes, given=shape)
    if mode.kind == "solo" and len(line_up.people) > 1:
        raise Refusal("invalid_request.not_solo", mode=line_up.mode)
    if queue := mode.queue:
        least = mode.seats if queue.bots_after is None else queue.min_people
        if len(line_up.people) < least:
            raise Refusal("invalid_request.too_few_people", mode=line_up.mode, least=least)


def require_mode(match: Match, line_up: LineUp) -> None:
    if line_up.mode not in (None, match.mode):
        raise Refusal("wrong_mode.match_mode", mode=match.mode)


def order_in(match: Match, line_up: LineUp) -> list[int]:
    """For each side of the match, its index in the line-up, which may list the sides in any order."""
    require_mode(match, line_up)
    given: list[list[str] | None] = [sorted([player or "" for player in team]) for team in line_up.sides]
    order = []
    for side in range(len(match.totals)):
        if (team := sorted([seat.player or "" for seat in match.seats if seat.side == side])) in given:
            order.append(given.index(team))
            given[order[-1]] = None
    if not len(order) == len(given) == len(match.totals):
        sides = [
            [seat.player for seat in match.seats if seat.side == side] for side in range(len(match.totals))
        ]
        raise Refusal("invalid_request.wrong_sides", sides=sides, match=match.id)
    return order


def as_reports(result: Result, match: Match) -> Iterator[Report]:
    """The reports that the result implies and that have not been made yet."""
    order, left = order_in(match, result.line_up), result.left or ()
    for field, players in (("left", left), ("away", result.away)):
        require_once(players, field)
        for player in players:
            seat_named(match, player, field)
    if strangers := set(result.excused) - set(left):
        raise Refusal("invalid_request.excused_did_not_leave", player=min(strangers))
    for seat, player in match.people.items():
        if result.left is not None and player not in left and not match.seats[seat].at_table:
            yield reports.Returned(player)
    yield from map(reports.Away, result.away)
    yield from _new_rounds(result, match, order)
    yield from (reports.Left(player, "outage" if player in result.excused else "choice") for player in left)
    places = result.end.places and tuple(result.end.places[n] for n in order)
    seats = result.end.seats and tuple(result.end.seats[n] for n in order)
    yield replace(result.end, places=places, seats=seats, ended_at=_ended_at(result))


def _ended_at(result: Result) -> int | None:
    """A match ends with its last round, unless it says otherwise."""
    said = result.end.ended_at
    return result.rounds[-1].ended_at if said is None and result.rounds else said


def _new_rounds(result: Result, match: Match, order: list[int]) -> list[reports.Round]:
    if result.rounds is None:
        return []
    found: list[reports.Round] = []
    at = _ended_at(result)
    # From the last, since a round that has no time of its own takes that of what follows it.
    for number, given in reversed(list(enumerate(result.rounds))):
        if len(given.points) != len(order):
            raise Refusal("invalid_request.one_per_side", field=f"rounds.{number}.points", sides=len(order))
        if given.ended_at is not None and at is not None and given.ended_at > at:
            raise Refusal("invalid_request.round_out_of_order", field=f"rounds.{number}.ended_at")
        at = at if given.ended_at is None else given.ended_at
        found.append(replace(given, points=tuple(given.points[n] for n in order), ended_at=at))
    found.reverse()
    if [each.points for each in found[: len(match.rounds)]] != [each.points for each in match.rounds]:
        raise Refusal("id_reused.rounds", match=match.id)
    return found[len(match.rounds) :]


def require_once(players: Sequence[str], field: str) -> None:
    if len(set(players)) < len(players):
        twice = next(player for player, count in Counter(players).items() if count > 1)
        raise Refusal("invalid_request.named_twice", field=field, player=twice)
