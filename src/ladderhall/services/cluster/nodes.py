"""Nodes join, watch each other's beats, and look after the players of one that has gone."""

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

# Silence is counted in this node's own beats, so time in which nobody could write counts against nobody.
_BEATS_OF_PATIENCE = 4
# Every other write waits for them.
MOST_RELEASED_AT_ONCE = 200


class _Heard(NamedTuple):
    beat_at: int
    beats_ago: int


@dataclass(frozen=True, slots=True)
class Others:
    """What a node knows of the others. If any is `gone`, `release` has work to do."""

    heard: Mapping[str, _Heard] = field(default_factory=dict)
    gone: bool = False


def join(work: Work, alone: bool) -> None:
    assert work.node
    if alone or outages.is_outage(work, outages.stored_time(work)):
        nodes.remove_all(work.db)
        outages.restart(work)
    outages.take_up(replace(work, alive_until=nodes.earliest_beat(work.db, apart_from=work.node)))
    nodes.add(work.db, work.node, work.hall.clock.now())


def beat(work: Work, before: Others, vouch: bool) -> Others:
    """Gives up each node that has been silent for too long."""
    assert work.node
    heard, gone = {}, False
    for other in nodes.every(work.db):
        if other.id == work.node:
            continue
        last = before.heard.get(other.id)
        beats_ago = last.beats_ago + 1 if last and last.beat_at == other.beat_at else 0
        silent = abs(work.now - other.beat_at)
        if other.gone_since is not None:
            gone = True
        elif beats_ago >= _BEATS_OF_PATIENCE and silent >= outages.SHORTEST_OUTAGE:
            log.warning("Node %s has been silent for %.1f s; its players get time", other.id, silent / 1000)
            # A longer silence includes an outage, which has been made up for.
            nodes.give_up(work.db, other.id, since=work.now - min(silent, 2 * outages.SHORTEST_OUTAGE))
            gone = True
        else:
            heard[other.id] = _Heard(other.beat_at, beats_ago)
    if vouch:
        nodes.beat(work.db, work.node, work.hall.clock.now())
    return Others(heard, gone)


def leave(work: Work) -> None:
    assert work.node
    (own,) = (node for node in nodes.every(work.db) if node.id == work.node)
    nodes.give_up(work.db, own.id, since=own.beat_at)


def release(work: Work) -> bool:
    """Closes some of the connections of a node that has gone, and then forgets it. False when all is done."""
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
    """The instant up to which every other node has vouched for its players."""
    earliest = nodes.earliest_beat(work.db, apart_from=node)
    return work.now if earliest is None else min(work.now, earliest)
