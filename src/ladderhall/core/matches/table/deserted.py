"""A table that nobody is looking at. By its rules it plays on, pauses, or is decided by its scores."""

from msgspec.structs import replace

from ladderhall.core.matches import record
from ladderhall.core.matches.table import clocks, rounds
from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.state import Table
from ladderhall.rulebook.matches import AbsenceRules


def due_at(table: Table, rules: AbsenceRules) -> int | None:
    """When it pauses or is decided, unless someone looks before then."""
    if rules.deserted == "play_on" or table.paused_at is not None or not table.live:
        return None
    staying = [
        table.chairs[seat].unseen for seat in table.match.people if not table.match.seats[seat].released
    ]
    since = [unseen.since for unseen in staying if unseen]
    return max(since) + rules.deserted_after if since and len(since) == len(staying) else None


def noted(table: Table, rules: AbsenceRules) -> Table:
    """Auto-play may move the game on before it is decided, so the phase is noted as the last person goes."""
    if due_at(table, rules) is None:
        return table if table.deserted_early is None else replace(table, deserted_early=None)
    if table.deserted_early is not None:
        return table
    early = any(chair.turn and chair.turn.prompt.phase in rules.void_in for chair in table.chairs)
    return replace(table, deserted_early=early)


def by_outage(table: Table) -> bool:
    """Whether an outage took everyone's connection and nobody has come back, so that nobody is to blame."""
    return all((gone := table.chairs[seat].unseen) and gone.excused for seat in table.match.people)


def cover_waits_until(table: Table, seat: int, rules: AbsenceRules) -> int | None:
    """When the bot of a covered seat may move, or None for not at all.

    With nobody at the table, auto-play would race through the game while its players reconnect.
    """
    turn = table.chairs[seat].turn
    if rules.cover != "autoplay" or turn is None or any(sitter.at_table for sitter in table.match.seats):
        return 0
    if due_at(table, rules) is not None:
        return None
    last = max((chair.offline.since + rules.left_after for chair in table.chairs if chair.offline), default=0)
    return 0 if turn.move_ends_at - turn.allowance < last else last + rules.abandon_after


def voided(table: Table, now: int) -> Table:
    return rounds.ended(table, record.voided(table.match, now, "absence"))


def acted_on(table: Table, plugin: Plugin, now: int) -> Table:
    if plugin.mode.absence.deserted == "pause":
        return paused(table, now)
    if table.deserted_early or by_outage(table):
        return voided(table, now)
    match = table.match
    if not table.interval and not table.deciding:
        score = plugin.score(table)
        match = record.round_ended(match, score.points, score.places)
    return rounds.finished(table, match, record.places(match, plugin.mode.match), "absence", now)


def paused(table: Table, now: int) -> Table:
    return replace(table, paused_at=now) if table.paused_at is None else table


def resumed(table: Table, now: int) -> Table:
    """Every turn keeps the time that it had left."""
    if table.paused_at is None:
        return table
    chairs = tuple(clocks.postponed(chair, now - table.paused_at) for chair in table.chairs)
    return replace(table, chairs=chairs, paused_at=None)
