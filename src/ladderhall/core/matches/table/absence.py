"""How a person comes and goes.

present --out of time--> away          away, left --Return, or connecting--> present
present, away --Leave, or no socket for a while--> left --much later--> released
any --resigning, losing on time, or no socket for long--> forfeited

Where running out of time loses, a forfeit before everyone has moved aborts the match.
"""

from msgspec.structs import replace

from ladderhall.core.matches import record
from ladderhall.core.matches.table import clocks, deserted, rounds
from ladderhall.core.matches.table.inputs import Dropped, Excused, Outage
from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.state import Gone, Interval, Table
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.matches import AbsenceRules


def connected(table: Table, seat: int, looking: bool, rules: AbsenceRules, now: int) -> Table:
    unseen = None if looking else table.chairs[seat].unseen or Gone(now, order=table.seq)
    table, sitter = table.with_chair(seat, offline=None, unseen=unseen), table.match.seats[seat]
    if looking:
        table = deserted.resumed(table, now)
    resumes = rules.resume == "connect" and sitter.presence == "left" and not sitter.released
    return returned(table, seat, now) if resumes else table


def disconnected(table: Table, seat: int, now: int, grace: int) -> Table:
    if (chair := table.chairs[seat]).offline:
        return table
    gone = Gone(now + grace, now, table.seq, excused=grace > 0)
    return table.with_chair(seat, offline=gone, unseen=chair.unseen or gone)


def dropped(table: Table, seat: int, drop: Dropped, now: int) -> Table:
    chair = clocks.shifted(clocks.refunded(table.chairs[seat], now - drop.lasted), drop.lasted + drop.grace)
    table = replace(table, chairs=(*table.chairs[:seat], chair, *table.chairs[seat + 1 :]))
    return disconnected(table, seat, now, drop.grace) if drop.grace else table


def excused(table: Table, excuse: Excused, rated: bool, now: int) -> Table:
    """If that lost connection has already cost its player a rated match, the match is void."""
    if (seat := table.match.seat_of(excuse.player)) is None:
        return table
    sitter, chair = table.match.seats[seat], table.chairs[seat]
    if sitter.forfeited and sitter.departure and sitter.departure.lost_at == excuse.lost_at:
        stands = not rated or table.match.state == "void"
        return table if stands else rounds.ended(table, record.voided(table.match, now, "outage"))
    offline, unseen = (
        replace(gone, excused=True) if gone and gone.lost_at == excuse.lost_at else gone
        for gone in (chair.offline, chair.unseen)
    )
    return table.with_chair(seat, offline=offline, unseen=unseen)


def never_returned(table: Table, seat: int, plugin: Plugin, now: int, lost_at: int | None) -> Table:
    """A forfeit by someone whom an outage disconnected. It must decide nothing and cost no rating."""
    after = forfeited(table, seat, plugin, now, lost_at)
    if after.live and plugin.mode.ladder is None:
        return after
    gone = record.left(table.match, seat, judged=False, lost_at=None)
    return rounds.ended(table, record.voided(gone, now, "outage"))


def attended(table: Table, seat: int, now: int) -> Table:
    """A player who asks to return, or moves at a paused table, must be looking at it."""
    if table.paused_at is None:
        return table
    unseen = table.chairs[seat].offline and Gone(now, order=table.seq)
    return deserted.resumed(table, now).with_chair(seat, unseen=unseen)


def set_aside(table: Table, now: int) -> Table:
    """Pauses at once, until someone looks at it again."""
    for seat in table.match.people:
        table = table.with_chair(seat, unseen=table.chairs[seat].unseen or Gone(now))
    return deserted.paused(table, now)


def waited_out(table: Table, plugin: Plugin, now: int) -> Table:
    """Ends a paused table that nobody will return to. Staying away must not undo a rated loss to bots."""
    if table.match.origin.kind == "solo" and plugin.mode.ladder and not deserted.by_outage(table):
        return forfeited(table, next(iter(table.match.people)), plugin, now)
    return rounds.abandoned(table, now)


def left(table: Table, seat: int, rules: AbsenceRules, now: int, lost_at: int | None = None) -> Table:
    if not table.match.seats[seat].at_table:
        return table
    match = record.left(table.match, seat, rules.leave == "leave", lost_at)
    chair, covered = clocks.charged(table.chairs[seat], table.turn_time(now)), rules.cover != "clock"
    return replace(table, match=match).with_chair(
        seat,
        bank=chair.bank,
        turn=chair.turn,
        covered=covered,
        bot_waits=rules.cover == "bot",
        release_at=now + rules.rejoin_within,
    )


def forfeited(table: Table, seat: int, plugin: Plugin, now: int, lost_at: int | None = None) -> Table:
    """If the others can play on, a bot takes the seat."""
    if table.match.seats[seat].forfeited:
        return table
    if plugin.forfeits and not all(table.chairs[own].moved for own in table.match.people):
        gone = record.departed(table.match, seat, lost_at)
        return rounds.ended(table, record.voided(gone, now, "aborted"))
    match = record.forfeited(table.match, seat, lost_at)
    if record.decided_by_forfeit(match):
        # Two sides need no score to order them, so even a held table can be resigned.
        so_far = plugin.score(table).places if len(match.totals) != 2 else None
        places = record.places(match, plugin.mode.match, so_far)
        return rounds.finished(table, match, places, "forfeit", now)
    return replace(table, match=match).with_chair(seat, covered=True, bot_waits=False, release_at=None)


def resigned(table: Table, seat: int, plugin: Plugin, now: int) -> Table:
    """Against the clock, resigning is an ordinary way to lose, unless it lets others down."""
    after = forfeited(table, seat, plugin, now)
    if plugin.forfeits and len(table.chairs) == 2 and after.match.state == "finished":
        return replace(after, match=record.waived(after.match, seat))
    return after


def flagged(table: Table, seat: int, plugin: Plugin, now: int) -> Table:
    """A loss on time. It is no leave, so it costs only the match."""
    offline = table.chairs[seat].offline
    after = forfeited(table, seat, plugin, now, offline.lost_at if offline else None)
    if after.match.aborted:
        return after
    if after.live:
        return replace(after, match=record.waived(after.match, seat)).with_chair(seat, bank=0)
    match, rules, places = table.match, plugin.mode.match, after.match.places
    assert places
    if plugin.timeout_is_draw(table, seat):
        places = record.drawn(match) if rules.rounds == 1 else record.places(match, rules)
    return rounds.finished(table, match, places, "timeout", now)


def went_away(table: Table, seat: int) -> Table:
    return replace(table, match=record.went_away(table.match, seat)).with_chair(seat, bank=0)


def released(table: Table, seat: int) -> Table:
    table = replace(table, match=table.match.with_seat(seat, released=True))
    return table.with_chair(seat, covered=True, bot_waits=False, release_at=None)


def returned(table: Table, seat: int, now: int) -> Table:
    sitter, chair = table.match.seats[seat], table.chairs[seat]
    if sitter.released:
        raise Refusal("seat_released.yours")
    if sitter.presence == "away":
        table = table.with_chair(seat, turn=clocks.restarted(chair, table.turn_time(now)).turn)
    elif sitter.presence == "left":
        # The clock runs on, or leaving and returning would buy time.
        offline = chair.offline and replace(chair.offline, lost_at=None, excused=False, returned_at=now)
        table = table.with_chair(seat, offline=offline, covered=False, bot_waits=False, release_at=None)
    else:
        return table
    return replace(table, match=record.returned(table.match, seat))


def watched(table: Table, interval: Interval, rules: AbsenceRules, now: int) -> Table:
    """Starts or stops the wait of an empty table between rounds."""
    if any(seat.at_table for seat in table.match.seats):
        return replace(table, interval=Interval(interval.next_round_at))
    if interval.abandon_at is None:
        return replace(table, interval=Interval(interval.next_round_at, now + rules.abandon_after))
    return table


def after_outage(table: Table, outage: Outage, now: int) -> Table:
    table = shifted(table, outage.shift)
    for seat in table.match.people if outage.restart else ():
        table = disconnected(table, seat, now, outage.grace)
    return table


def shifted(table: Table, by: int) -> Table:
    """Moves every deadline."""
    interval = table.interval
    if interval:
        interval = Interval(
            interval.next_round_at + by, None if interval.abandon_at is None else interval.abandon_at + by
        )
    table = replace(
        table, chairs=tuple(clocks.shifted(chair, by) for chair in table.chairs), interval=interval
    )
    if table.held_at is not None:
        table = replace(table, held_at=table.held_at + by)
    return table if table.paused_at is None else replace(table, paused_at=table.paused_at + by)
