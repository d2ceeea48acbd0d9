"""Which nodes are alive.

Each node has a row with the time of its last heartbeat, and checks the others' rows when it writes its own.
A node that misses its heartbeats is marked dead. Another node then closes the dead node's connections,
which gives their players a grace period, and deletes its row.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ladderhall.services.cluster import outages, presence
from ladderhall.services.hall import Work
from ladderhall.store.cluster import connections, grace_periods, nodes

log = logging.getLogger(__name__)

ONLY = "lh_only"
"""The id of a node that has the database to itself."""

# Counted in this node's own heartbeats, so that time in which no node could write counts against none.
_MOST_MISSED_HEARTBEATS = 4
# Every other write waits for them.
MOST_RELEASED_AT_ONCE = 200


class _LastSeen(NamedTuple):
    beat_at: int
    missed: int


@dataclass(frozen=True, slots=True)
class Others:
    """What a node knows of the others. If `any_dead`, `release` has work to do."""

    alive: Mapping[str, _LastSeen] = field(default_factory=dict)
    any_dead: bool = False


def join(work: Work, alone: bool) -> None:
    assert work.node
    if alone or outages.is_outage(work, outages.last_heartbeat(work)):
        nodes.remove_all(work.db)
        outages.restart(work)
    outages.apply_rulebook(replace(work, alive_until=nodes.earliest_beat(work.db, apart_from=work.node)))
    nodes.add(work.db, work.node, work.hall.clock.now())


def heartbeat(work: Work, before: Others, renew: bool) -> Others:
    """Marks dead each node that has missed too many heartbeats. With `renew`, it also stores this node's."""
    assert work.node
    alive, any_dead = {}, False
    for other in nodes.every(work.db):
        if other.id == work.node:
            continue
        last = before.alive.get(other.id)
        missed = last.missed + 1 if last and last.beat_at == other.beat_at else 0
        silent = abs(work.now - other.beat_at)
        if other.gone_since is not None:
            any_dead = True
        elif missed >= _MOST_MISSED_HEARTBEATS and silent >= outages.SHORTEST_OUTAGE:
            log.warning(
                "Node %s has sent no heartbeat for %.1f s, so it is marked dead",
                other.id,
                silent / 1000,
            )
            # A longer gap includes an outage, for which the deadlines have already moved.
            nodes.mark_dead(work.db, other.id, since=work.now - min(silent, 2 * outages.SHORTEST_OUTAGE))
            any_dead = True
        else:
            alive[other.id] = _LastSeen(other.beat_at, missed)
    if renew:
        nodes.beat(work.db, work.node, work.hall.clock.now())
    return Others(alive, any_dead)


def leave(work: Work) -> None:
    assert work.node
    (own,) = (node for node in nodes.every(work.db) if node.id == work.node)
    nodes.mark_dead(work.db, own.id, since=own.beat_at)


def release(work: Work) -> bool:
    """Closes some of a dead node's connections, or deletes it if it has none. False if no node is dead."""
    for node in nodes.every(work.db):
        if node.gone_since is not None:
            if lost := connections.remove_some(work.db, node.id, MOST_RELEASED_AT_ONCE):
                presence.grant_grace(work, lost, lasted=max(0, work.now - node.gone_since))
            else:
                nodes.remove(work.db, node.id)
                grace_periods.forget(work.db, ended_by=work.now)
            return True
    return False


def alive_until(work: Work, node: str) -> int:
    """The earliest of the other nodes' last heartbeats. No table times out beyond it."""
    earliest = nodes.earliest_beat(work.db, apart_from=node)
    return work.now if earliest is None else min(work.now, earliest)
