"""When an external match fails to start, its tickets return to the queue with their original age."""

from msgspec.structs import replace

from ladderhall.core.events import of_ticket
from ladderhall.core.matches.record import Match
from ladderhall.core.matchmaking.matchmaker import Ticket
from ladderhall.services.accounts import access
from ladderhall.services.events import feed
from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.services.updates import Alarm
from ladderhall.store.cluster import connections
from ladderhall.store.matchmaking import tickets


def put_back(work: Work, match: Match) -> None:
    """The queue's timer then fires, and groups them again."""
    missing = {player for seat, player in match.people.items() if not match.seats[seat].at_table}
    _, mode = effective.with_mode(work, match.mode, lambda mode: mode.queue and mode.external)
    barred = access.restricted(work, match.people.values(), "ranked") if mode and mode.ladder else set()
    for ticket in tickets.matched_to(work.db, match):
        # Someone who did not turn up is no sign that the game's server is failing.
        ticket = replace(ticket, failed_starts=ticket.failed_starts + (not missing), seq=ticket.seq + 1)
        if ticket.player in missing | barred:
            ticket = ticket.closed("cancelled")
        elif not (mode and mode.queue and mode.external) or ticket.failed_starts >= mode.external.attempts:
            ticket = ticket.closed("expired")
        else:
            ticket = _reopened(work, ticket, mode.queue.cancel_offline_after)
        tickets.save(work.db, ticket, work.now)
        feed.record(work, of_ticket(ticket))
        work.updates.extend([ticket, Alarm(ticket.wake_at)])


def _reopened(work: Work, ticket: Ticket, cancel_offline_after: int) -> Ticket:
    kept = ticket.by_server or connections.online(work.db, [ticket.player])
    return replace(
        ticket,
        state="waiting",
        match=None,
        waiting=1,
        widens_at=work.now,
        cancel_at=None if kept else work.now + cancel_offline_after,
        expires_at=None if ticket.time_left is None else work.now + ticket.time_left,
    )
