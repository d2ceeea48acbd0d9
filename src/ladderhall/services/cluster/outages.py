"""Outages: times when no node was running, or none could write.

The hall has one heartbeat row, which every node updates. A long gap since the last heartbeat is an outage.
The first write after it moves every deadline by the length of the gap, before any timer can fire, and gives
the players who were connected a grace period. Correspondence tables catch up later, in `matches.downtime`.
"""

import logging

from msgspec.structs import replace

from ladderhall.core.matches.table.inputs import Outage
from ladderhall.core.matchmaking.parties import shifted as shifted_party
from ladderhall.core.matchmaking.rooms import shifted as shifted_room
from ladderhall.services.hall import Work
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matchmaking import matching, party_members, room_members
from ladderhall.services.tournaments import director
from ladderhall.services.tournaments.creation import keep_schedules
from ladderhall.store.cluster import connections, grace_periods, outages
from ladderhall.store.database import locks
from ladderhall.store.matches import tables
from ladderhall.store.matchmaking import parties, rooms, tickets

log = logging.getLogger(__name__)

HEARTBEAT_EVERY = 500
# Several missed heartbeats, so that a busy moment is no outage.
SHORTEST_OUTAGE = 3_000
# Small batches, since a transaction that stays idle for long is cut off as frozen.
_TABLES_AT_ONCE = 100


def last_heartbeat(work: Work) -> int | None:
    return outages.last_beat(work.db)


def is_outage(work: Work, last: int | None) -> bool:
    """Whether the gap since the `last` heartbeat is long enough to be an outage."""
    # A gap below zero is the clock being set back.
    return work.hall.timing.detects_outages and last is not None and abs(work.now - last) >= SHORTEST_OUTAGE


def heartbeat(work: Work, forced: bool = False) -> None:
    """`forced` makes an outage of any gap."""
    if (last := outages.last_beat(work.db)) is not None and (forced or is_outage(work, last)):
        _recover(work, last, restart=False)
        log.warning(
            "There was an outage of %.1f s, so every deadline moves by as much", (work.now - last) / 1000
        )
    _store_heartbeat(work)


def restart(work: Work) -> None:
    """When a node starts and no other is running: the sockets of the last run are gone."""
    locks.take_whole_hall(work.db)
    if (last := outages.last_beat(work.db)) is None:
        connections.remove_all(work.db)
    else:
        _recover(work, last, restart=True)


def apply_rulebook(work: Work) -> None:
    """At every start: the rulebook may have changed."""
    for mode in sorted({ticket.mode for ticket in tickets.all_open(work.db)}):
        matching.sweep(work, mode)
    keep_schedules(work)
    _store_heartbeat(work)


def _store_heartbeat(work: Work) -> None:
    # Not `work.now`: a long recovery would look like the next outage, and so would that one's.
    work.hall.timing.store_heartbeat(work.db, work.hall.clock.now())


def _recover(work: Work, last: int, restart: bool) -> None:
    locks.take_whole_hall(work.db)
    outage = Outage(work.now - last, work.hall.rulebook.outages.grace, restart)
    if outage.lasted:
        outages.add_outage(work.db, last, work.now)
    grace_periods.forget(work.db, ended_by=last)
    grace_periods.extend(work.db, outage.shift)
    grace_periods.add(work.db, connections.everyone(work.db), until=work.now + outage.grace)
    if restart:
        connections.remove_all(work.db)
    _shift_tickets(work, outage)
    offline_since = work.now + outage.grace if restart else None
    for room in rooms.every(work.db):
        room_members.save(work, room, shifted_room(room, outage.shift, offline_since))
    for party in parties.every(work.db):
        party_members.save(work, party, shifted_party(party, outage.shift, offline_since))
    director.follow_outage(work, outage.shift, outage.grace)
    live = tables.live(work.db, correspondence=False)
    for first in range(0, len(live), _TABLES_AT_ONCE):
        play.apply(work, [TableInput(match, outage) for match in live[first : first + _TABLES_AT_ONCE]])


def _shift_tickets(work: Work, outage: Outage) -> None:
    for stored in tickets.all_open(work.db):
        ticket = replace(stored.shifted(outage.shift), seq=stored.seq + 1)
        mode = work.hall.rulebook.modes.get(ticket.mode)
        if outage.restart and ticket.cancel_at is None and ticket.needs_socket and mode and mode.queue:
            ticket = replace(ticket, cancel_at=work.now + outage.grace + mode.queue.cancel_offline_after)
        tickets.save(work.db, [ticket], work.now)
        work.updates.append(ticket)
