"""A seat's clock: each move has its own time, and then draws on the bank.

A clock for the whole match is the same clock, with a bank that is filled once and grows by the increment.
"""

from msgspec.structs import replace

from ladderhall.core.matches.table.state import Budget, Chair, Turn
from ladderhall.game import Prompt
from ladderhall.rulebook.durations import DAY
from ladderhall.rulebook.matches import ClockRules

_FULLEST_BANK = 365 * DAY


def refilled(chair: Chair, rules: ClockRules, first_round: bool) -> Chair:
    bank = rules.bank if rules.total is None else rules.total if first_round else chair.bank
    return replace(chair, bank=bank, budget=None)


def opened(chair: Chair, prompt: Prompt, rules: ClockRules, now: int, by_bot: bool) -> Chair:
    first = None if chair.moved or by_bot else rules.first_move
    allowance = first or rules.phases.get(prompt.phase, rules.move or 0)
    left = chair.budget.left if chair.budget and chair.budget.name == prompt.budget else allowance
    # The clock does not run during a player's grace period for reconnecting.
    start = max(now, chair.offline.since) if chair.offline and chair.offline.excused else now
    ends_at = max(start, chair.holiday_until) + left
    return replace(chair, ask=chair.ask + 1, turn=Turn(prompt, allowance, ends_at, first is not None))


def charged(chair: Chair, now: int) -> Chair:
    """Takes the overtime so far out of the bank. The deadline stays where it is."""
    if chair.turn is None or now <= chair.turn.move_ends_at or chair.turn.first:
        return chair
    bank = max(0, chair.bank - (now - chair.turn.move_ends_at))
    return replace(chair, bank=bank, turn=replace(chair.turn, move_ends_at=now))


def closed(chair: Chair, now: int) -> Chair:
    if chair.turn is None or (name := chair.turn.prompt.budget) is None or chair.turn.first:
        return replace(chair, turn=None)
    left = chair.turn.move_ends_at - max(now, chair.holiday_until)
    return replace(chair, turn=None, budget=Budget(name, max(0, left)))


def credited(chair: Chair, lag: int, rules: ClockRules, now: int) -> Chair:
    """For a person's move: charges it as of when it was sent, and adds the increment."""
    assert chair.turn
    lag = min(lag, rules.lag) if rules.forfeits else 0
    chair = charged(postponed(chair, lag) if lag and now > chair.turn.move_ends_at else chair, now)
    bank = min(chair.bank + rules.increment, _FULLEST_BANK)
    return replace(chair, bank=bank, lag=lag, moved_at=now if rules.total else 0)


def refunded(chair: Chair, cut_off_at: int) -> Chair:
    """A player can move through another node before theirs is known to be dead, and has paid for the wait."""
    if not chair.moved_at or chair.moved_at <= cut_off_at:
        return chair
    return replace(chair, bank=chair.bank + chair.moved_at - cut_off_at, moved_at=0)


def on_holiday(chair: Chair, until: int, now: int) -> Chair:
    """Stops a clock that has just been `charged` until then, in place of any earlier holiday."""
    later = max(now, until) - max(now, chair.holiday_until)
    return replace(postponed(chair, later), holiday_until=until if until > now else 0)


def low_at(chair: Chair) -> int | None:
    """When a quarter of the turn's time is left, or a day if that is less. None once that has been told."""
    if (turn := chair.turn) is None or turn.warned or (deadline := chair.deadline) is None:
        return None
    whole = turn.allowance + deadline - turn.move_ends_at
    return max(deadline - min(whole // 4, DAY), chair.holiday_until)


def restarted(chair: Chair, now: int) -> Chair:
    if chair.turn is None:
        return chair
    return replace(
        chair,
        turn=replace(
            chair.turn, move_ends_at=max(now, chair.holiday_until) + chair.turn.allowance, warned=False
        ),
    )


def postponed(chair: Chair, by: int) -> Chair:
    return replace(chair, turn=chair.turn and replace(chair.turn, move_ends_at=chair.turn.move_ends_at + by))


def shifted(chair: Chair, by: int) -> Chair:
    """Moves the deadlines of both the seat's turn and its absence."""
    offline, unseen = (
        gone and replace(gone, since=gone.since + by, returned_at=gone.returned_at + by)
        for gone in (chair.offline, chair.unseen)
    )
    release_at = None if chair.release_at is None else chair.release_at + by
    return replace(postponed(chair, by), offline=offline, unseen=unseen, release_at=release_at)
