"""Runs the matchmaker, and opens a table or a ready check for each group that it finds.

A ticket that arrives is tried against its pool or, if that is large, against its neighbours there. A sweep
goes through a whole queue, when a range widens or a neighbourhood may have hidden a match. A long queue is
swept less often, so that waiting costs little however many wait.
"""

from collections.abc import Sequence

from ladderhall.core.matchmaking import matchmaker, waits
from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.rulebook.modes import Mode
from ladderhall.services.hall import Work
from ladderhall.services.matches import ticket_updates
from ladderhall.services.matchmaking import starting
from ladderhall.services.rulebook import effective
from ladderhall.services.updates import Alarm
from ladderhall.store.accounts import blocks
from ladderhall.store.matchmaking import queues, tickets
from ladderhall.store.matchmaking.queues import Queue
from ladderhall.store.matchmaking.tickets import WHOLE_POOL

# For each ticket of a long queue, this many milliseconds pass between two sweeps.
_PAUSE_PER_TICKET = 2


def around(work: Work, ticket: Ticket, arrives: bool = False) -> Ticket:
    """Gives that waiting ticket as it is afterwards. One that `arrives` has yet to be stored."""
    queue, pool = queues.find(work.db, ticket.mode), tickets.whole_pool(work.db, ticket)
    if arrives:
        queue.traffic = queue.traffic.joined_by(ticket)
    stored = tickets.nearest(work.db, ticket) if pool is None else pool
    waiting = [*(each for each in stored if each.id != ticket.id), ticket]
    centre, new = ticket if pool is None else None, [ticket.id] if arrives else []
    changed = _match(work, queue, waiting, centre, new, focus=ticket.id)
    return next((each for each in changed if each.id == ticket.id), ticket)


def again(work: Work, waiting: Sequence[Ticket]) -> None:
    """For tickets that can be matched again, the oldest first."""
    for stale in sorted(waiting, key=lambda ticket: ticket.created_at):
        if (ticket := tickets.find(work.db, stale.id)) and ticket.state == "waiting":
            around(work, ticket)


def in_pools_of(work: Work, some: Sequence[Ticket]) -> bool:
    """Says whether all were small enough. A large pool is left to a sweep."""
    all_small = True
    for ticket in {(each.mode, each.pool): each for each in some}.values():
        if pool := tickets.whole_pool(work.db, ticket):
            _match(work, queues.find(work.db, ticket.mode), pool)
        all_small = all_small and pool is not None
    return all_small


def sweep(work: Work, mode: str) -> None:
    queue, waiting = queues.find(work.db, mode), tickets.waiting_in(work.db, mode)
    queue.wake_at, queue.swept_at, queue.size = None, work.now, 0
    _match(work, queue, waiting)


def searched_mode(work: Work, mode: str) -> tuple[Work, Mode | None]:
    return effective.with_mode(work, mode, lambda rules: rules.queue)


def _match(
    work: Work,
    queue: Queue,
    waiting: Sequence[Ticket],
    centre: Ticket | None = None,
    new: Sequence[str] = (),
    focus: str = "",
) -> list[Ticket]:
    """Gives the tickets that changed. `new` are the ids of any not stored yet, and `focus` is told its wait.

    They are whole pools, or else the neighbours of `centre`, which alone learns of its group so far.
    """
    work, rules = searched_mode(work, queue.mode)
    if rules is None or rules.queue is None:
        # The rulebook has changed since these were made.
        queues.save(work.db, queue)
        return ticket_updates.save(work, [ticket.closed("expired") for ticket in waiting])
    if stale := [ticket for ticket in waiting if ticket.correspondence != rules.correspondence]:
        # The mode's pace has changed, and they were admitted under the other one's conditions.
        ticket_updates.save(work, [ticket.closed("expired") for ticket in stale])
        waiting = [ticket for ticket in waiting if ticket not in stale]
    format_ = starting.format_of(work, rules)
    players = [player for ticket in waiting for player in ticket.players]
    blocked = blocks.among(work.db, players) if len(waiting) > 1 else ()
    busy = queue.traffic.busy(work.now)
    grouping = matchmaker.group(rules.queue, format_, waiting, work.now, blocked, busy)
    still = [ticket for ticket in grouping.waiting if centre is None or ticket.id == centre.id]
    still = [
        waits.estimated(rules.queue, format_, queue.traffic, t, grouping.waiting, work.now)
        if t.id == focus
        else t
        for t in still
    ]
    before = {ticket.id: ticket for ticket in waiting}
    # A match may lie beyond its neighbours, or in the pool that a new rulebook has moved it to.
    if any(centre or ticket.pool != before[ticket.id].pool for ticket in still):
        grouping.review(work.now)
    queue.size = max(queue.size, len(grouping.waiting), WHOLE_POOL + 1 if centre else 0)
    if grouping.review_at is not None:
        _plan_sweep(work, queue, grouping.review_at)
    queues.save(work.db, queue)
    changed = [t for t in (*still, *grouping.closed) if t.id in new or t != before[t.id]]
    return starting.start(work, rules, format_, grouping.tables, changed, new)


def _plan_sweep(work: Work, queue: Queue, wanted_at: int) -> None:
    pause = _PAUSE_PER_TICKET * queue.size if queue.size > WHOLE_POOL else 0
    # The clock may have been set back since the last.
    at = max(wanted_at, min(queue.swept_at, work.now) + pause)
    queue.wake_at = at if queue.wake_at is None else min(at, queue.wake_at)
    work.updates.append(Alarm(queue.wake_at))
