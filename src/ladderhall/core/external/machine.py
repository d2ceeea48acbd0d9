"""The machine of an external match: `step(table, input, now, mode)` gives the next table.

pending --Started, or any report of play--> playing --Ended--> finished or abandoned
pending --Failed, or no report in time--> void
playing --no report for long--> expired --Ended--> finished or abandoned

It keeps the same record as a hosted table, by the same functions, so scoring cannot tell the two apart.
Its one clock is `expires_at`, which every report puts off. Sockets mean nothing to it.
An expired match shows as abandoned and holds no seats, but takes reports as one in play does.
"""

from msgspec.structs import replace

from ladderhall.core.external import reports
from ladderhall.core.external.reports import Report
from ladderhall.core.matches import record
from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table import absence, inputs, rounds
from ladderhall.core.matches.table.engine import Step
from ladderhall.core.matches.table.state import Chair, Gone, Table
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.modes import Mode

# A whole result is scored in one write, which has to stay short.
MOST_ROUNDS = 200


def opened(match: Match, mode: Mode) -> Table:
    assert mode.external
    return Table(
        replace(record.round_started(match), state="pending"),
        (Chair(),) * len(match.seats),
        seed=b"",
        game_version=0,
        expires_at=match.started_at + mode.external.confirm_within,
    )


def step(table: Table, input_: inputs.Input | Report, now: int, mode: Mode) -> Step:
    # An outage moves the deadline before it can fire.
    after, refusal = table if isinstance(input_, inputs.Outage) else _caught_up(table, now), None
    try:
        after = _applied(after, input_, now, mode)
    except Refusal as refused:
        refusal = refused
    return Step(table if after == table else replace(after, seq=table.seq + 1), refusal)


def seat_named(match: Match, player: str, field: str) -> int:
    if (seat := match.seat_of(player)) is None:
        raise Refusal("invalid_request.player_without_seat", field=field, player=player)
    return seat


def require_open(match: Match) -> None:
    if not match.live and not match.expired:
        raise Refusal("match_over.already", state=match.state, ended_by=match.ended_by, match=match.id)


def _caught_up(table: Table, now: int) -> Table:
    if table.expires_at is None or now < table.expires_at:
        return table
    match = table.match
    if match.state == "pending":
        return rounds.ended(table, record.voided(match, now, "unconfirmed"))
    return replace(table, match=replace(record.abandoned(match, now), ended_by="expired"), expires_at=None)


def _applied(table: Table, input_: inputs.Input | Report, now: int, mode: Mode) -> Table:
    match input_:
        case Report():
            return _reported(table, input_, now, mode)
        case inputs.Move() | inputs.Leave() | inputs.Return() | inputs.Offer() | inputs.Decline():
            if table.match.seat_of(input_.player) is None:
                raise Refusal("forbidden.no_seat")
            raise Refusal("external_match.played_elsewhere")
        case inputs.Excused():
            return absence.excused(table, input_, mode.ladder is not None, now)
        case inputs.Outage() if table.expires_at is not None:
            return replace(table, expires_at=table.expires_at + input_.shift)
        case inputs.GiveWay() if table.live and mode.ladder is None:
            # A rated match stays open, or starting a new game would undo a loss.
            return rounds.ended(table, record.abandoned(table.match, now))
        case _:
            return table


def _reported(table: Table, report: Report, now: int, mode: Mode) -> Table:
    assert mode.external
    require_open(match := table.match)
    if isinstance(report, reports.Failed):
        return rounds.ended(table, _failed(match, report, now))
    if match.live:
        match = replace(match, state="playing")
        table = replace(
            table, match=match, round=table.round or 1, expires_at=now + mode.external.expires_after
        )
    match report:
        case reports.Round():
            return replace(table, match=_after_round(match, report), round=table.round + 1)
        case reports.Left():
            return _left(table, seat_named(match, report.player, "player"), report, now, mode)
        case reports.Returned():
            return _returned(table, seat_named(match, report.player, "player"))
        case reports.Away():
            seat = seat_named(match, report.player, "player")
            return (
                replace(table, match=record.went_away(match, seat)) if match.seats[seat].at_table else table
            )
        case reports.Ended():
            table = replace(table, round=max(1, len(match.rounds)))
            return rounds.ended(table, _excused(table, _ended(match, report, now, mode), now, mode))
        case _:
            return table


def _failed(match: Match, report: reports.Failed, now: int) -> Match:
    if match.state != "pending":
        raise Refusal("already_started.match", match=match.id)
    for player in report.missing:
        match = match.with_seat(seat_named(match, player, "missing"), presence="left")
    return record.voided(match, now, "failed")


def _after_round(match: Match, report: reports.Round) -> Match:
    _require_one_per_side(match, report.points, "points")
    if len(match.rounds) == MOST_ROUNDS:
        raise Refusal("invalid_request.too_many_rounds", most=MOST_ROUNDS)
    for player in report.missed:
        match = match.with_seat(seat_named(match, player, "missed"), in_round=False)
    places = _ranked([-points for points in report.points])
    return record.round_started(record.round_ended(match, report.points, places, report.ended_at))


def _left(table: Table, seat: int, report: reports.Left, now: int, mode: Mode) -> Table:
    match, lost_at = table.match, None if report.cause == "choice" else now
    departure, offline = match.seats[seat].departure, table.chairs[seat].offline
    if match.seats[seat].at_table:
        # Whether it is a forfeit is known only at the end, but whether it is waived is known only now.
        match = record.left(match, seat, mode.absence.leave != "refused", lost_at)
        if lost_at is not None:
            table = table.with_chair(seat, offline=Gone(now, lost_at, excused=report.cause == "outage"))
    elif report.cause == "outage" and not (offline and offline.excused):
        # A game's server may learn that it was at fault only after it has reported the leave.
        match = match.with_seat(seat, departure=departure and replace(departure, lost_at=now))
        table = table.with_chair(seat, offline=Gone(now, now, excused=True))
    return replace(table, match=match.with_seat(seat, released=True) if report.for_good else match)


def _returned(table: Table, seat: int) -> Table:
    if table.match.seats[seat].released:
        raise Refusal("seat_released.left_for_good")
    return replace(table.with_chair(seat, offline=None), match=record.returned(table.match, seat))


def _ended(match: Match, report: reports.Ended, now: int, mode: Mode) -> Match:
    at = now if report.ended_at is None else report.ended_at
    if any(at < ended.ended_at for ended in match.rounds if ended.ended_at is not None):
        raise Refusal("invalid_request.ended_before_round")
    if report.places is None:
        by = report.ended_by or "abandoned"
        return replace(record.abandoned(match, at), ended_by=by, ended_by_report=by == "expired")
    _require_one_per_side(match, report.places, "places")
    if min(report.places) != 1:
        raise Refusal("invalid_request.no_first_place")
    places = _ranked(list(report.places))
    if report.seats:
        _require_one_per_side(match, report.seats, "seats")
        match = replace(match, side_seats=report.seats)
    if mode.absence.leave == "forfeit":
        match = _forfeited(match, places)
    by = "forfeit" if any(s.forfeited for s in match.seats) and record.decided_by_forfeit(match) else "score"
    return record.finished(match, places, report.ended_by or by, at)


def _excused(table: Table, ended: Match, now: int, mode: Mode) -> Match:
    """A forfeit that an outage caused costs no rating."""
    cut_off = any(
        seat.forfeited and chair.offline and chair.offline.excused
        for seat, chair in zip(ended.seats, table.chairs, strict=True)
    )
    return record.voided(ended, now, "outage") if cut_off and mode.ladder else ended


def _forfeited(match: Match, places: tuple[int, ...]) -> Match:
    """Those who are gone have forfeited, unless their side won all the same.

    A winner who outstayed every opponent has not even left.
    """
    for number, seat in enumerate(match.seats):
        if seat.departure and places[seat.side] == 1:
            opposed = any(other.player and other.side != seat.side for other in match.seats)
            if seat.departure.waived and opposed:
                match = match.with_seat(number, departure=None)
        elif seat.departure:
            match = record.forfeited(match, number, None).with_seat(number, departure=seat.departure)
    return match


def _require_one_per_side(match: Match, numbers: tuple[int, ...], field: str) -> None:
    if len(numbers) != len(match.totals):
        raise Refusal("invalid_request.one_per_side", field=field, sides=len(match.totals))


def _ranked(keys: list[int]) -> tuple[int, ...]:
    """The lowest is first, and a tie skips the places that it covers."""
    return tuple(1 + sum(other < own for other in keys) for own in keys)
