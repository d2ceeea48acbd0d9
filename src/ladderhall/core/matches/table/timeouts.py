"""Everything that happens at a table because time has passed."""

from enum import IntEnum, auto
from typing import TypeAlias

from msgspec.structs import replace

from ladderhall.core.matches.table import absence, clocks, deserted, rounds
from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.state import Chair, Gone, Table
from ladderhall.rulebook.matches import AbsenceRules
from ladderhall.rulebook.modes import Mode


class Kind(IntEnum):
    """Timeouts that are due at the same instant fire in this order."""

    LEAVE = auto()
    FORFEIT = auto()
    DESERTION = auto()
    OUT_OF_TIME = auto()
    LOW_TIME = auto()
    PAUSE_OVER = auto()
    RELEASE = auto()
    ABANDONMENT = auto()
    NEXT_ROUND = auto()


Timeout: TypeAlias = tuple[int, Kind, int, int]
"""When, what, its order among its kind, and the seat if it has one."""


def caught_up(table: Table, now: int, plugin: Plugin, until: int) -> Table:
    rules = plugin.mode.absence
    while True:
        if table.interval:
            table = absence.watched(table, table.interval, rules, now)
        if rules.deserted != "play_on":
            table = deserted.noted(table, rules)
        if (timeout := earliest(table, plugin.mode)) is None or timeout[0] > until:
            return table
        table = _fired(table, timeout[1], timeout[3], plugin, now)


def earliest(table: Table, mode: Mode) -> Timeout | None:
    found: list[Timeout] = []
    rules, running = mode.absence, table.paused_at is None
    if rules.deserted != "play_on" and (at := deserted.due_at(table, rules)) is not None:
        found.append((at, Kind.DESERTION, 0, 0))
    if table.paused_at is not None:
        found.append((table.paused_at + rules.longest_pause, Kind.PAUSE_OVER, 0, 0))
    for seat, chair in enumerate(table.chairs):
        if (offline := chair.offline) and table.match.seats[seat].at_table:
            at = max(offline.since, offline.returned_at) + rules.left_after
            found.append((at, Kind.LEAVE, offline.order, seat))
        gone = _missed(chair, rules) if offline or chair.unseen else None
        if gone and (at := forfeits_at(table, seat, rules)) is not None:
            found.append((at, Kind.FORFEIT, gone.order, seat))
        if running and (turn := chair.turn) and not table.bot_plays(seat):
            at = turn.move_ends_at if turn.first else turn.move_ends_at + chair.bank + chair.lag
            found.append((at, Kind.OUT_OF_TIME, 0, seat))
            if mode.pace == "correspondence" and (at := clocks.low_at(chair)) is not None:
                found.append((at, Kind.LOW_TIME, 0, seat))
        if chair.release_at is not None:
            found.append((chair.release_at, Kind.RELEASE, 0, seat))
    if running and table.interval and table.interval.abandon_at is not None:
        found.append((table.interval.abandon_at, Kind.ABANDONMENT, 0, 0))
    elif running and table.interval:
        found.append((table.interval.next_round_at, Kind.NEXT_ROUND, 0, 0))
    return min(found) if found else None


def forfeits_at(table: Table, seat: int, rules: AbsenceRules) -> int | None:
    gone = _missed(table.chairs[seat], rules)
    if gone is None or rules.forfeit_after is None or table.match.seats[seat].forfeited:
        return None
    return gone.since + rules.forfeit_after


def _fired(table: Table, kind: Kind, seat: int, plugin: Plugin, now: int) -> Table:
    rules, chair = plugin.mode.absence, table.chairs[seat]
    match kind:
        case Kind.LEAVE:
            table = absence.left(table, seat, rules, now, _lost_at(chair.offline))
            return table.with_chair(seat, release_at=None) if plugin.keeps_seats else table
        case Kind.FORFEIT if deserted.by_outage(table):
            return deserted.voided(table, now)
        case Kind.FORFEIT if (gone := _missed(chair, rules)) and gone.excused:
            return absence.never_returned(table, seat, plugin, now, gone.lost_at)
        case Kind.FORFEIT:
            return absence.forfeited(table, seat, plugin, now, _lost_at(_missed(chair, rules)))
        case Kind.DESERTION:
            return deserted.acted_on(table, plugin, now)
        case Kind.LOW_TIME:
            return table.with_chair(seat, turn=chair.turn and replace(chair.turn, warned=True))
        case Kind.OUT_OF_TIME if plugin.clock(table).forfeits:
            return absence.flagged(table, seat, plugin, now)
        case Kind.OUT_OF_TIME if plugin.clock(table).timeout == "away" and table.match.seats[seat].at_table:
            return absence.went_away(table, seat)
        case Kind.OUT_OF_TIME:
            table = table.with_chair(seat, timeouts=chair.timeouts + 1)
            return rounds.moved(table, seat, plugin.autoplay(table, seat), plugin, now)
        case Kind.PAUSE_OVER:
            return absence.waited_out(table, plugin, now)
        case Kind.RELEASE:
            return absence.released(table, seat)
        case Kind.ABANDONMENT:
            return rounds.abandoned(table, now)
        case Kind.NEXT_ROUND:
            return rounds.started(table, plugin, now)


def _missed(chair: Chair, rules: AbsenceRules) -> Gone | None:
    return chair.unseen if rules.needs_screen else chair.offline


def _lost_at(gone: Gone | None) -> int | None:
    return gone.lost_at if gone else None
