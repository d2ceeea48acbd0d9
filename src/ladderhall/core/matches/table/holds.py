"""A table is held while its game may yet play it, but cannot now: an upgrade fails, or the node is too old.

Its clocks stand still and no timeout fires. Any node that can play it resumes it at the next step.
"""

from msgspec.structs import replace

from ladderhall.core.matches.table import absence, engine, inputs
from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.state import Table
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY, HOUR, MINUTE, SECOND
from ladderhall.rulebook.modes import Mode

# People in a live match can play nothing else, so it cannot wait for long.
_LONGEST_LIVE, _LONGEST_WAITING = 10 * MINUTE, 30 * DAY


def unreadable() -> Refusal:
    return Refusal("table_unreadable.game_version")


def step(table: Table, input_: inputs.Input, now: int, plugin: Plugin) -> engine.Step:
    """Takes what needs no game, since a holiday or a reconnection that is lost could cost the match."""
    if table.live and isinstance(input_, inputs.Move | inputs.Offer):
        stepped = engine.Step(table, unreadable())
    elif isinstance(input_, inputs.BotMove):
        stepped = engine.Step(table)
    elif (stepped := engine.step(table, input_, now, plugin, alive_until=0)).fault:
        stepped = engine.Step(table, unreadable())
    if stepped.table.live and table.held_at is None and isinstance(input_, inputs.Tick):
        stepped = replace(stepped, table=_reprieved(stepped.table, plugin.mode, now))
    if stepped.table.live and (table.held_at is None or isinstance(input_, inputs.Tick)):
        # A Tick is stored even if nothing has changed, because that sets the next retry.
        held_at = now if stepped.table.held_at is None else stepped.table.held_at
        return replace(stepped, table=replace(stepped.table, held_at=held_at, seq=table.seq + 1))
    return stepped


def _reprieved(table: Table, mode: Mode, now: int) -> Table:
    """Time may be running out only because nobody could see the table, so it resumes with some."""
    least = now + (DAY if mode.correspondence else 30 * SECOND)
    deadlines = [at for chair in table.chairs if (at := chair.deadline) is not None]
    return absence.shifted(table, max(0, least - min(deadlines, default=least)))


def resumed(table: Table, now: int) -> Table:
    if table.held_at is None:
        return table
    return replace(absence.shifted(table, max(0, now - table.held_at)), held_at=None)


def ends_at(table: Table, mode: Mode) -> int | None:
    """When a held table is given up."""
    waiting = mode.correspondence or table.paused_at is not None
    return None if table.held_at is None else table.held_at + (_LONGEST_WAITING if waiting else _LONGEST_LIVE)


def retry_at(table: Table, mode: Mode, now: int) -> int | None:
    """The longer it has been held, the less often it is tried."""
    if table.held_at is None or (last := ends_at(table, mode)) is None:
        return None
    return min(last, now + min(max(now - table.held_at, 5 * SECOND), HOUR))
