"""A seat's move time and bank."""

from msgspec.structs import replace

from ladderhall.core.matches.table.state import Budget, Chair, Turn
from ladderhall.game import Prompt
from ladderhall.rulebook.matches import ClockRules


def opened(chair: Chair, prompt: Prompt, rules: ClockRules, now: int) -> Chair:
    allowance = rules.phases.get(prompt.phase, rules.move)
    left = chair.budget.left if chair.budget and chair.budget.name == prompt.budget else allowance
    # The clock does not run during a player's grace period for reconnecting.
    start = max(now, chair.offline.since) if chair.offline and chair.offline.excused else now
    return replace(chair, ask=chair.ask + 1, turn=Turn(prompt, allowance, start + left))


def charged(chair: Chair, now: int) -> Chair:
    """Takes the overtime so far out of the bank. The deadline stays where it is."""
    if chair.turn is None or now <= chair.turn.move_ends_at:
        return chair
    bank = max(0, chair.bank - (now - chair.turn.move_ends_at))
    return replace(chair, bank=bank, turn=replace(chair.turn, move_ends_at=now))


def closed(chair: Chair, now: int) -> Chair:
    if chair.turn is None or (name := chair.turn.prompt.budget) is None:
        return replace(chair, turn=None)
    return replace(chair, turn=None, budget=Budget(name, max(0, chair.turn.move_ends_at - now)))


def restarted(chair: Chair, now: int) -> Chair:
    if chair.turn is None:
        return chair
    return replace(chair, turn=replace(chair.turn, move_ends_at=now + chair.turn.allowance))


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
