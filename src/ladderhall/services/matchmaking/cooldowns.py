"""The wait before a player may search again, after leaving a match or declining a ready check.

A leave's strike is kept by `matches.leave_strikes`.
"""

from collections.abc import Collection, Iterable, Sequence

from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.core.refusal import Refusal
from ladderhall.services.batching import each
from ladderhall.services.hall import Work
from ladderhall.services.matchmaking.new_tickets import Search
from ladderhall.services.rulebook import effective
from ladderhall.store.cluster import grace_periods, outages
from ladderhall.store.matchmaking import strikes


def strike(work: Work, players: Collection[str], mode: str, subject: str) -> None:
    """It counts in every mode that has a cooldown, if its own has one."""
    if effective.with_mode(work, mode, lambda rules: rules.queue and rules.queue.cooldown)[1]:
        strikes.add(work.db, players, subject, work.now)


def strike_unanswered(work: Work, ticket: Ticket, late: Collection[str]) -> None:
    """After a fault of ours during their search, they may never have heard of the ready check."""
    assert ticket.proposal
    if not outages.ended_after(work.db, ticket.created_at):
        cut_off = grace_periods.of(work.db, late, ticket.created_at)
        strike(work, set(late) - cut_off.keys(), ticket.mode, ticket.proposal)


def of_player(work: Work, player: str) -> dict[str, int]:
    """When they may search again, in each mode where they may not now."""
    found = _until(work, [player], work.hall.rulebook.modes)
    return {mode: at for (_, mode), at in found.items()}


def require_each_clear(work: Work, searches: Sequence[Search]) -> None:
    everyone = [player for search in searches for player in search.players]
    until = _until(work, everyone, {search.mode for search in searches})

    def require_clear(search: Search) -> None:
        if cooling := {p: until[p, search.mode] for p in search.players if (p, search.mode) in until}:
            player = max(cooling, key=cooling.__getitem__)
            seconds = -((work.now - cooling[player]) // 1000)
            own = player == search.players[0] and not search.by_server
            raise Refusal(
                "cooling_down.ticket", until=cooling[player], player=player, own=own, seconds=seconds
            )

    each(searches, require_clear)


def _until(work: Work, players: Collection[str], modes: Iterable[str]) -> dict[tuple[str, str], int]:
    """By player and mode, for those who are cooling down."""
    queues = {name: work.hall.mode(name).queue for name in modes}
    if not (
        cooldowns := {name: queue.cooldown for name, queue in queues.items() if queue and queue.cooldown}
    ):
        return {}
    found, ends = strikes.times(work.db, players, work.now - max(c.memory for c in cooldowns.values())), {}
    for name, rules in cooldowns.items():
        for player, times in found.items():
            if counted := [at for at in times if at > work.now - rules.memory]:
                ends[player, name] = rules.ends_at(counted)
    return {key: at for key, at in ends.items() if at > work.now}
