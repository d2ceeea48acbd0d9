"""Keeps a match's strikes, which lead to a cooldown, equal to who has left it through no fault of ours.

They follow from the match as it stands, so a void, an amendment or a late excuse takes them back.
"""

from collections.abc import Iterator

from ladderhall.core.matches.record import Match
from ladderhall.rulebook.modes import Mode
from ladderhall.services.hall import Work
from ladderhall.services.matches.saving import LoadedTable
from ladderhall.services.rulebook import effective
from ladderhall.store.cluster import outages
from ladderhall.store.cluster.outages import Drop
from ladderhall.store.matchmaking import strikes


def follow(work: Work, loaded: LoadedTable) -> None:
    match = loaded.table.match
    seats = (*match.seats, *(loaded.stored.match.seats if loaded.stored else ()))
    if not (gone := {seat.player for seat in seats if seat.player and not seat.at_table}):
        return
    left = set(_leavers(match, loaded.rules.mode, outages.excused_in(work.db, match.id)))
    strikes.remove(work.db, gone - left, match.id)
    if left and _has_cooldown(work, match.mode, loaded.rules.mode.ladder):
        strikes.add(work.db, left, match.id, min(match.ended_at or work.now, work.now))


def _leavers(match: Match, mode: Mode, excused: list[Drop]) -> Iterator[str]:
    """Those who can no longer come back."""
    if (match.state == "void" and not match.aborted) or match.origin.kind not in ("queue", "server"):
        return
    over = not match.live and not match.expired
    for number, player in match.people.items():
        seat, faults = match.seats[number], [drop.at for drop in excused if drop.player == player]
        if seat.at_table or not (over or seat.released):
            continue
        if seat.departure:
            if not seat.departure.waived and seat.departure.lost_at not in faults:
                yield player
        # Where nobody may leave, staying away is how it is done.
        elif mode.absence.leave == "refused" and not faults:
            yield player


def _has_cooldown(work: Work, mode: str, ladder: str | None) -> bool:
    """A result that names no mode is named after its ladder, and counts if any of its modes does."""
    modes = work.hall.rulebook.modes
    named = [mode] if mode in modes or mode != ladder else [n for n, m in modes.items() if m.ladder == ladder]
    return any(effective.with_mode(work, name, lambda m: m.queue and m.queue.cooldown)[1] for name in named)
