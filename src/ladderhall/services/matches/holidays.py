"""Holidays, which stop a player's clocks in all their correspondence matches."""

from dataclasses import dataclass

from ladderhall.core.matches.table import inputs
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY
from ladderhall.services.accounts import access
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.store.matches import holidays, seats
from ladderhall.store.matches.holidays import Holiday

_COUNTED_FOR = 365 * DAY


@dataclass(frozen=True, slots=True)
class Allowance:
    running: Holiday | None
    days_left: int


def show(work: Work, player: str) -> Allowance:
    access.known_player(work, player)
    taken = holidays.since(work.db, player, work.now - _COUNTED_FOR)
    left = work.hall.rulebook.correspondence.holiday_days - sum(map(_days, taken))
    return Allowance(next((each for each in taken if each.ends_at > work.now), None), max(0, left))


def take(work: Work, player: str, days: int) -> Allowance:
    """During a holiday it sets that one's whole length, so a repeat changes nothing."""
    access.living_player(work, player)
    own = show(work, player)
    if days > (most := own.days_left + (_days(own.running) if own.running else 0)):
        raise Refusal("not_enough_holiday.days", most=most)
    began_at = own.running.began_at if own.running else work.now
    return _set(work, player, Holiday(began_at, max(work.now, began_at + days * DAY)))


def end(work: Work, player: str) -> Allowance:
    own = show(work, player)
    return _set(work, player, Holiday(own.running.began_at, work.now)) if own.running else own


def _set(work: Work, player: str, holiday: Holiday) -> Allowance:
    holidays.forget(work.db, player, began_by=work.now - _COUNTED_FOR)
    holidays.save(work.db, player, holiday)
    stop = inputs.Holiday(player, holiday.ends_at)
    play.apply(work, [TableInput(match, stop) for match in seats.in_correspondence(work.db, player)])
    return show(work, player)


def _days(holiday: Holiday) -> int:
    """A day that has begun counts whole, or a holiday could be taken for each night's sleep."""
    return max(1, -((holiday.began_at - holiday.ends_at) // DAY))
