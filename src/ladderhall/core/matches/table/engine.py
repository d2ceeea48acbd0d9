"""The table machine: `step(table, input, now)` gives the next table.

A table is in a round, in the interval between two, or ended. In a round the game prompts seats, and each
prompt is a turn with a clock and an `ask` number. A person answers with a Move. Bots, and the bots that
cover for the absent, think outside the engine: `bot_turns` says who should, and a BotMove brings the answer.

Time is not an input like the others. Every step first fires the timeouts that are due, in order, so a late
move meets the true state however late the timer is. `wake_at` says when the next step is needed.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from msgspec import UNSET, Struct
from msgspec.structs import replace

from ladderhall.core.matches import record
from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table import absence, clocks, deserted, inputs, offers, rounds, timeouts
from ladderhall.core.matches.table.plugin import GameFault, Plugin
from ladderhall.core.matches.table.state import Chair, Gone, Played, Table
from ladderhall.core.refusal import Refusal


class Step(Struct, frozen=True):
    """A refused input changes nothing, but `table` still holds the timeouts that came before it."""

    table: Table
    refusal: Refusal | None = None
    fault: GameFault | None = None
    played: tuple[Played, ...] = ()


def seated(match: Match, attending: Mapping[str, bool], seed: bytes, plugin: Plugin) -> Table:
    """Before its first round. `attending` has those who are online, each with whether they are looking."""
    gone = Gone(match.started_at)
    chairs = tuple(
        Chair(offline=None if player in attending else gone, unseen=None if attending.get(player) else gone)
        if (player := seat.player)
        else Chair()
        for seat in match.seats
    )
    return Table(match, chairs, seed, plugin.game.version)


def step(
    table: Table, input_: inputs.Input, now: int, plugin: Plugin, alive_until: int | None = None
) -> Step:
    """Timeouts after `alive_until` wait, since their players' node may have died."""
    until = now if alive_until is None else min(now, alive_until)
    refusal = fault = None
    after = table
    try:
        # An outage moves the deadlines before any of them can fire.
        if not isinstance(input_, inputs.Outage):
            after = timeouts.caught_up(after, now, plugin, until)
        after = _applied(after, input_, now, plugin)
        after = timeouts.caught_up(after, now, plugin, until)
    except Refusal as refused:
        refusal = refused
    except GameFault as error:
        after, fault = rounds.ended(after, record.voided(after.match, now)), error
    if after.moves == table.moves and after == table:
        return Step(table, refusal)
    return Step(replace(after, seq=table.seq + 1, played=()), refusal, fault, after.played)


def void(table: Table, now: int, by: str) -> Table:
    """Ends a table without calling its game."""
    return replace(rounds.ended(table, record.voided(table.match, now, by)), seq=table.seq + 1)


def after_downtime(table: Table, downtime: inputs.Downtime) -> Table:
    """A correspondence table hears of outages only when it is next read."""
    return replace(absence.shifted(table, downtime.shift), last_outage=downtime.last)


def bot_turns(table: Table, plugin: Plugin, now: int) -> list[int]:
    """The seats for which a bot should move now."""
    return [seat for seat, at in _bot_times(table, plugin) if at <= now]


def wake_at(table: Table, plugin: Plugin, now: int, thinking: Collection[int] = ()) -> int | None:
    """Bots that are `thinking` already need no waking."""
    due = [max(at, now) for seat, at in _bot_times(table, plugin) if seat not in thinking]
    if timeout := timeouts.earliest(table, plugin.mode):
        due.append(timeout[0])
    return min(due) if due else None


def _applied(table: Table, input_: inputs.Input, now: int, plugin: Plugin) -> Table:
    if isinstance(input_, inputs.PlayerInput):
        return _by_player(table, input_, now, plugin)
    match input_:
        case inputs.Tick():
            return table
        case inputs.Excused():
            return absence.excused(table, input_, plugin.mode.ladder is not None, now)
        case inputs.Rematched():
            return replace(table, offers=(), rematch=input_.match)
        case _ if not table.live:
            return table
        case inputs.BotMove():
            return _by_bot(table, input_, now, plugin)
        case inputs.Outage():
            return absence.after_outage(table, input_, now)
        case inputs.GiveWay():
            pauses = plugin.mode.absence.deserted == "pause" and not input_.replaced
            return absence.set_aside(table, now) if pauses else rounds.abandoned(table, now)


def _by_player(table: Table, input_: inputs.PlayerInput, now: int, plugin: Plugin) -> Table:
    rules = plugin.mode.absence
    if (seat := table.match.seat_of(input_.player)) is None:
        raise Refusal("forbidden.no_seat")
    match input_:
        case inputs.Move():
            return _by_person(table, seat, input_, now, plugin)
        case inputs.Offer():
            return offers.made(table, seat, input_.kind, plugin.mode, now)
        case inputs.Decline() if table.live and table.match.seats[seat].forfeited:
            return table
        case inputs.Decline():
            return offers.declined(table, input_.kind)
        case inputs.Return() if not table.live:
            raise Refusal("match_over.ended")
        case _ if not table.live:
            return table
        case inputs.Leave(for_good=True) if plugin.mode.correspondence:
            return absence.resigned(table, seat, plugin, now)
        case inputs.Leave() if rules.leave == "refused":
            raise Refusal("cannot_leave.started")
        case inputs.Leave() if rules.leave == "forfeit":
            return absence.resigned(table, seat, plugin, now)
        case inputs.Leave() if table.match.origin.kind == "solo" and rules.deserted == "pause":
            table = absence.set_aside(absence.left(table, seat, rules, now), now)
            return absence.waited_out(table, plugin, now) if input_.for_good else table
        case inputs.Leave():
            table = absence.left(table, seat, rules, now)
            return absence.released(table, seat) if input_.for_good else table
        case inputs.Return():
            return absence.attended(absence.returned(table, seat, now), seat, now)
        case inputs.Holiday():
            chair = clocks.charged(table.chairs[seat], table.turn_time(now))
            chair = clocks.on_holiday(chair, input_.until, now)
            return table.with_chair(seat, bank=chair.bank, turn=chair.turn, holiday_until=chair.holiday_until)
        case inputs.Connected():
            return absence.connected(table, seat, input_.looking, rules, now)
        case inputs.Disconnected():
            return absence.disconnected(table, seat, now, input_.grace)
        case inputs.Dropped():
            return absence.dropped(table, seat, input_, now)


def _by_person(table: Table, seat: int, move: inputs.Move, now: int, plugin: Plugin) -> Table:
    chair, presence = table.chairs[seat], table.match.seats[seat].presence
    if not table.live:
        raise Refusal("stale_move.ended")
    if presence == "away":
        raise Refusal("stale_move.away")
    if chair.turn is None:
        raise Refusal("stale_move.not_your_turn")
    if move.ask != chair.ask:
        raise Refusal("stale_move.too_late")
    if presence == "left":
        # Where only the clock has been running, a move is as good as a return.
        if chair.covered or not plugin.forfeits:
            raise Refusal("not_at_table.left")
        table = absence.returned(table, seat, now)
    position = plugin.play(table, seat, move.move)
    if not chair.moved:
        table = table.with_chair(seat, moved=True)
    if table.offers:
        table = offers.after_move(table, seat)
    table = absence.attended(table, seat, now)
    if (rules := plugin.clock(table)).total or rules.timeout == "forfeit":
        chair = clocks.credited(table.chairs[seat], move.lag, rules, now)
        table = table.with_chair(
            seat, bank=chair.bank, turn=chair.turn, lag=chair.lag, moved_at=chair.moved_at
        )
    return rounds.moved(table, seat, position, plugin, now)


def _by_bot(table: Table, move: inputs.BotMove, now: int, plugin: Plugin) -> Table:
    # Its person may have come back while it was thinking.
    if move.seat not in bot_turns(table, plugin, now) or move.ask != table.chairs[move.seat].ask:
        return table
    if move.move is not UNSET:
        with suppress(Refusal):
            return rounds.moved(table, move.seat, plugin.play(table, move.seat, move.move), plugin, now)
    return rounds.moved(table, move.seat, plugin.autoplay(table, move.seat), plugin, now)


def _bot_times(table: Table, plugin: Plugin) -> Iterator[tuple[int, int]]:
    for seat, chair in enumerate(table.chairs):
        if chair.turn and table.bot_plays(seat) and table.paused_at is None:
            if chair.bot_waits:
                yield seat, chair.turn.move_ends_at
            elif not chair.covered:
                yield seat, 0
            elif (at := deserted.cover_waits_until(table, seat, plugin.mode.absence)) is not None:
                yield seat, at
