"""From one position of the game to the next: prompts become turns, and rounds add up to a match."""

from msgspec.structs import replace

from ladderhall.core.matches import record
from ladderhall.core.matches.record import Match
from ladderhall.core.matches.table import clocks
from ladderhall.core.matches.table.plugin import Plugin, Position
from ladderhall.core.matches.table.state import Chair, Interval, Outgrown, Played, Table
from ladderhall.game import Score
from ladderhall.rulebook.modes import Mode


def started(table: Table, plugin: Plugin, now: int) -> Table:
    """The next round, or the decider if the rounds are played out."""
    deciding = bool(table.match.rounds) and record.played_out(table.match, plugin.mode.match)
    match = record.round_started(table.match)
    table = replace(table, match=match, round=table.round + (not deciding), deciding=deciding, interval=None)
    chairs = tuple(clocks.refilled(chair, plugin.clock(table), table.round == 1) for chair in table.chairs)
    position = plugin.start(table := replace(table, chairs=chairs))
    if plugin.mode.match.rounds == 1 and not deciding:
        table = replace(table, match=_with_first_mover(match, position))
    return _at(table, position, None, plugin, now)


def _with_first_mover(match: Match, position: Position) -> Match:
    """Only the game knows which of two sides begins, and a rating model may learn what that is worth."""
    asked = {match.seats[seat].side for seat in position.prompts}
    if len(match.totals) != 2 or len(asked) != 1:
        return match
    return replace(match, side_seats=(0, 1) if 0 in asked else (1, 0))


def moved(table: Table, seat: int, position: Position, plugin: Plugin, now: int) -> Table:
    played = (*table.played, Played(table.stage, seat, position.move))
    if table.chairs[seat].bot_waits:
        table = table.with_chair(seat, bot_waits=False)
    table = replace(table, moves=table.moves + 1, played=played)
    return _at(table, position, seat, plugin, now)


def ended(table: Table, match: Match) -> Table:
    chairs = tuple(Chair(ask=chair.ask, bank=chair.bank) for chair in table.chairs)
    return replace(
        table,
        match=match,
        chairs=chairs,
        interval=None,
        paused_at=None,
        expires_at=None,
        offers=(),
        held_at=None,
    )


def finished(table: Table, match: Match, places: tuple[int, ...], by: str, now: int) -> Table:
    """The record learns only now who never moved, so that a first move is as cheap to store as any other."""
    for seat in match.people:
        if not (chair := table.chairs[seat]).moved:
            match = match.with_seat(seat, idle=True)
        if chair.turn and not table.bot_plays(seat):
            table = table.with_chair(seat, bank=clocks.charged(chair, table.turn_time(now)).bank)
    return ended(table, record.finished(match, places, by, now))


def abandoned(table: Table, now: int) -> Table:
    return ended(table, record.abandoned(table.match, now))


def _at(table: Table, position: Position, mover: int | None, plugin: Plugin, now: int) -> Table:
    chairs = []
    for seat, chair in enumerate(table.chairs):
        prompt = position.prompts.get(seat)
        # A seat that is still asked the same thing keeps its clock and its ask number.
        if chair.turn and (seat == mover or chair.turn.prompt != prompt):
            chair = clocks.closed(chair if table.bot_plays(seat) else clocks.charged(chair, now), now)
        if prompt and not chair.turn:
            chair = clocks.opened(chair, prompt, plugin.clock(table), now, table.bot_plays(seat))
        chairs.append(chair)
    table = replace(table, state=position.state, chairs=tuple(chairs))
    # Only a new position stores an upgrade, so that older nodes can play the table for as long as possible.
    if table.game_version != plugin.game.version:
        outgrown = (*table.outgrown, Outgrown(table.game_version, table.position))
        table = replace(table, game_version=plugin.game.version, outgrown=outgrown)
    return table if position.score is None else _scored(table, position.score, plugin.mode, now)


def _scored(table: Table, score: Score, mode: Mode, now: int) -> Table:
    decider = mode.match.decider
    if decider and table.deciding:
        return finished(table, table.match, score.places, decider.game, now)
    match = record.round_ended(table.match, score.points, score.places)
    if record.played_out(match, mode.match):
        places = record.places(match, mode.match)
        if decider is None or record.sole_winner(places) is not None:
            return finished(table, match, places, "score", now)
    return replace(table, match=match, interval=Interval(now + mode.match.interval))
