"""Tickets. A row of `searchers` holds a player to one live search, and one in each correspondence mode."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any
from zlib import crc32

import msgspec
from sqlalchemy import (
    ColumnElement,
    Executable,
    Select,
    bindparam,
    delete,
    func,
    literal_column,
    select,
    union_all,
    update,
)

from ladderhall.core.matches.record import Match
from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import searchers, tickets

WHOLE_POOL = 64
"""A pool of up to this many is always read whole."""
_EACH_WAY = 16

_t = tickets.c
_DECODE = msgspec.json.Decoder(Ticket).decode
_SAVE = Insertion(tickets, existing="replaced")
_ADD_SEARCHERS = Insertion(searchers)
_DROP_SEARCHERS = Query(
    delete(searchers).where(among(searchers.c.player, "players"), among(searchers.c.ticket))
)
# A bound value would hide from the planner that the partial indexes apply.
_WAITING = _t.state == literal_column("'waiting'")
_BODIES = select(_t.body)
_OPEN = _BODIES.join_from(searchers, tickets, searchers.c.ticket == _t.id)
_LIVE = searchers.c.lane == literal_column("''")
_ALL_AMONG = Query(_OPEN.where(among(searchers.c.player)))
_OPEN_AMONG = Query(_OPEN.where(among(searchers.c.player), _LIVE))
_IN_MODE = _BODIES.where(_WAITING, _t.mode == bindparam("mode"))
_IN_POOL = _IN_MODE.where(_t.pool == bindparam("pool"))
_OLDEST = Query(_IN_POOL.order_by(_t.created_at).limit(bindparam("limit")))
_FEW: ColumnElement[int] = literal_column(f"{_EACH_WAY}")


def _both_ways(line: Select[str]) -> list[Select[str]]:
    above, below = line.where(_t.score >= bindparam("score")), line.where(_t.score < bindparam("score"))
    return [
        select(way.limit(_FEW).subquery())
        for way in (above.order_by(_t.score), below.order_by(_t.score.desc()))
    ]


_ALIKE = _IN_POOL.where(_t.preferred == bindparam("preferred"), _t.preferred != literal_column("''"))
_NEAREST = Query(union_all(*_both_ways(_IN_POOL), *_both_ways(_ALIKE)))


def save(db: Db, changed: Collection[Ticket], now: int, opened: Collection[str] = ()) -> None:
    """`opened` are the ids of those that were not open before."""
    locks.take(db, "queue", [ticket.mode for ticket in changed])
    locks.take(
        db, "player", [player for t in changed if not t.open or t.id in opened for player in t.players]
    )
    _SAVE.run(db, [_row(ticket, now) for ticket in changed])
    if gone := [t for t in changed if not t.open and t.id not in opened]:
        _DROP_SEARCHERS.run(
            db, players=[player for t in gone for player in t.players], ids=[t.id for t in gone]
        )
    _ADD_SEARCHERS.run(
        db,
        [
            (player, t.id, t.mode, _lane(t))
            for t in changed
            if t.open and t.id in opened
            for player in t.players
        ],
    )


def wake(db: Db, ids: Collection[str], now: int) -> None:
    """It lasts until they are next saved."""
    db.execute(update(tickets).where(among(_t.id)).values(wake_at=now), {"ids": ids})


def find(db: Db, ticket: str) -> Ticket | None:
    return next(iter(_where(db, _t.id == ticket)), None)


def open_of(db: Db, player: str) -> Ticket | None:
    return next(iter(open_among(db, [player])), None)


def open_among(db: Db, players: Collection[str]) -> list[Ticket]:
    """Their live searches."""
    locks.take(db, "player", players)
    return _read(db, _OPEN_AMONG, ids=list(players))


def all_among(db: Db, players: Collection[str]) -> list[Ticket]:
    """Their open searches, with those in correspondence."""
    locks.take(db, "player", players)
    return _read(db, _ALL_AMONG, ids=list(players))


def all_open(db: Db) -> list[Ticket]:
    return _read(db, _OPEN)


def waiting_in(db: Db, mode: str) -> list[Ticket]:
    locks.take_one(db, "queue", mode)
    return _read(db, _IN_MODE, mode=mode)


def whole_pool(db: Db, ticket: Ticket) -> list[Ticket] | None:
    """Those that wait with the attributes that must equal this one's. None if they are many."""
    locks.take_one(db, "queue", ticket.mode)
    rows = _OLDEST.run(db, mode=ticket.mode, pool=ticket.pool, limit=WHOLE_POOL + 1)
    return _decoded(rows) if len(rows) <= WHOLE_POOL else None


def nearest(db: Db, centres: Sequence[Ticket]) -> list[Ticket]:
    """Some of their one pool: the oldest, the nearest in score, and the nearest with their preferences."""
    own = {"mode": centres[0].mode, "pool": centres[0].pool}
    rows = [*_OLDEST.run(db, **own, limit=_EACH_WAY)]
    for score, preferred in {(ticket.score, _preferred(ticket)) for ticket in centres}:
        rows += _NEAREST.run(db, **own, score=score, preferred=preferred)
    return _decoded(rows)


def due_in(db: Db, mode: str, now: int, most: int) -> list[Ticket]:
    """About the `most`, since a ready check comes whole."""
    locks.take_one(db, "queue", mode)
    # Adding nothing keeps the planner to the timers' index.
    query = _BODIES.where(_t.wake_at <= now, _t.mode.concat("") == mode).order_by(_t.wake_at).limit(most)
    due = _read(db, query)
    if proposals := [ticket.proposal for ticket in due if ticket.proposal]:
        due = [ticket for ticket in due if not ticket.proposal] + _where(db, _t.proposal.in_(proposals))
    return due


def of_proposal(db: Db, proposal: str) -> list[Ticket]:
    return _where(db, _t.proposal == proposal, _t.proposal.is_not(None))


def matched_to(db: Db, match: Match) -> list[Ticket]:
    return _where(db, _t.player.in_(match.people.values()), _t.match == match.id)


def count_searching(db: Db) -> dict[str, int]:
    """People, by mode."""
    query = select(searchers.c.mode, func.count()).group_by(searchers.c.mode)
    return dict(db.execute(query).all())


def _row(t: Ticket, now: int) -> tuple[object, ...]:
    closed_at, evenness = None if t.open else now, None if t.evenness is None else round(t.evenness * 1000)
    searched_by = t.pool, _preferred(t), t.score, t.proposal
    return (
        t.id,
        t.player,
        t.mode,
        t.created_at,
        t.state,
        t.match,
        closed_at,
        t.wake_at,
        *searched_by,
        evenness,
        as_json(t),
    )


def _lane(ticket: Ticket) -> str:
    return ticket.mode if ticket.correspondence else ""


def _preferred(ticket: Ticket) -> str:
    """A checksum, since PostgreSQL limits the length of an index's rows. A clash only adds neighbours."""
    return str(crc32("\n".join(ticket.preferred).encode())) if ticket.preferred else ""


def _where(db: Db, *conditions: ColumnElement[bool]) -> list[Ticket]:
    return _read(db, _BODIES.where(*conditions))


def _read(db: Db, query: Query | Executable, **values: object) -> list[Ticket]:
    """A ticket belongs to its queue's lock."""

    def read() -> list[Ticket]:
        return _decoded(query.run(db, **values) if isinstance(query, Query) else db.execute(query, values))

    return locks.found(db, "queue", read, lambda found: [ticket.mode for ticket in found])


def _decoded(rows: Iterable[Any]) -> list[Ticket]:
    """Each once, in an order that is the same on any database."""
    return sorted(map(_DECODE, {body for (body,) in rows}), key=lambda ticket: ticket.id)
