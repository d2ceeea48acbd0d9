"""Runs the matchmaker, and opens a table or a ready check for each group that it finds.

A ticket that arrives is tried against its pool or, if that is large, against its neighbours there. A sweep
goes through a whole queue, when a range widens or a neighbourhood may have hidden a match. A long queue is
swept less often, so that waiting costs little however many wait.
"""

from collections.abc import Collection, Sequence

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
MOST_SEATED = 1000
"""By one write. The tickets of any more groups are woken, and matched among their neighbours in the next."""


def around(work: Work, centres: Sequence[Ticket], arrive: bool = False) -> list[Ticket]:
    """Gives those waiting tickets as they are afterwards. Those that `arrive` have yet to be stored."""
    by_pool: dict[tuple[str, str], dict[str, Ticket]] = {}
    for ticket in centres:
        by_pool.setdefault((ticket.mode, ticket.pool), {})[ticket.id] = ticket
    changed: dict[str, Ticket] = {}
    for (mode, _), own in by_pool.items():
        queue, some = queues.find(work.db, mode), list(own.values())
        for ticket in some if arrive else ():
            queue.traffic = queue.traffic.joined_by(ticket)
        pool = tickets.whole_pool(work.db, some[0])
        stored = tickets.nearest(work.db, some) if pool is None else pool
        waiting = [*(each for each in stored if each.id not in own), *some]
        found = _match(
            work, queue, waiting, own.keys(), whole=pool is not None, new=own.keys() if arrive else ()
        )
        changed |= {ticket.id: ticket for ticket in found}
    return [changed.get(ticket.id, ticket) for ticket in centres]


def again(work: Work, waiting: Sequence[Ticket]) -> None:
    """For tickets that can be matched again, the oldest first."""
    for stale in sorted(waiting, key=lambda ticket: ticket.created_at):
        if (ticket := tickets.find(work.db, stale.id)) and ticket.state == "waiting":
            around(work, [ticket])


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
    centres: Collection[str] = (),
    whole: bool = True,
    new: Collection[str] = (),
) -> list[Ticket]:
    """Gives the tickets that changed. `new` are the ids of any not stored yet. `centres` are told their wait.

    They are `whole` pools, or else the neighbours of the `centres`, which alone learn of their groups so far.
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
    still = [ticket for ticket in grouping.waiting if whole or ticket.id in centres]
    still = [
        waits.estimated(rules.queue, format_, queue.traffic, t, grouping.waiting, work.now)
        if t.id in centres
        else t
        for t in still
    ]
    before = {ticket.id: ticket for ticket in waiting}
    # A match may lie beyond its neighbours, or in the pool that a new rulebook has moved it to.
    if any(not whole or ticket.pool != before[ticket.id].pool for ticket in still):
        grouping.review(work.now)
    queue.size = max(queue.size, len(grouping.waiting), 0 if whole else WHOLE_POOL + 1)
    if grouping.review_at is not None:
        _plan_sweep(work, queue, grouping.review_at)
    queues.save(work.db, queue)
    changed = [t for t in (*still, *grouping.closed) if t.id in new or t != before[t.id]]
    # Tickets that have not been stored cannot be left for later.
    tables = sorted(grouping.tables, key=lambda table: not any(ticket.id in new for ticket in table))
    most = max(
        MOST_SEATED // format_.seats, sum(any(ticket.id in new for ticket in table) for table in tables)
    )
    if later := [ticket.id for table in tables[most:] for ticket in table]:
        tickets.wake(work.db, later, work.now)
        work.updates.append(Alarm(work.now))
    return starting.start(work, rules, format_, tables[:most], changed, new)


def _plan_sweep(work: Work, queue: Queue, wanted_at: int) -> None:
    pause = _PAUSE_PER_TICKET * queue.size if queue.size > WHOLE_POOL else 0
    # The clock may have been set back since the last.
    at = max(wanted_at, min(queue.swept_at, work.now) + pause)
    queue.wake_at = at if queue.wake_at is None else min(at, queue.wake_at)
    work.updates.append(Alarm(queue.wake_at))
