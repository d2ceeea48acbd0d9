"""A player in the bodies of tickets: their own, their parties' and those of their last opponents."""

from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, func, select, update

from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import tickets

_t = tickets.c
_DECODE = msgspec.json.Decoder(Ticket).decode


def export(db: Db, player: str) -> list[dict[str, Any]]:
    """Their searches, whoever of the party made them, without the strengths that players never see."""
    query = select(_t.body, _t.closed_at).where(_names(player)).order_by(_t.created_at, _t.id)
    shown = ("id", "player", "others", "mode", "attributes", "created_at", "state", "match")
    return [
        {name: getattr(ticket, name) for name in shown} | {"closed_at": closed_at}
        for body, closed_at in db.execute(query)
        if player in (ticket := _DECODE(body)).players
    ]


def erase(db: Db, player: str, after: str, most: int) -> str:
    """From the next `most` tickets by id. Gives the last id that it has dealt with."""
    some = select(_t.id).where(_t.id > after).order_by(_t.id).limit(most).subquery()
    last: str = db.scalar(select(func.max(some.c.id))) or after
    query = select(_t.body).where(_t.id > after, _t.id <= last, _names(player))
    for ticket in locks.found(
        db, "queue", lambda: [*map(_DECODE, db.scalars(query))], lambda own: [t.mode for t in own]
    ):
        # Their own are deleted whole.
        if ticket.player != player:
            cleared = {"pool": "", "preferred": ""} if player in ticket.others else {}
            db.execute(
                update(tickets)
                .filter_by(id=ticket.id)
                .values(body=as_json(_without(ticket, player)), **cleared)
            )
    return last


def _names(player: str) -> ColumnElement[bool]:
    return _t.body.contains(as_json(player), autoescape=True)


def _without(ticket: Ticket, player: str) -> Ticket:
    ticket = replace(
        ticket, last_opponents=tuple(other for other in ticket.last_opponents if other != player)
    )
    if player not in ticket.others:
        return ticket
    # It has closed, since a deletion ends their search. Its attributes were theirs too.
    others = tuple(other for other in ticket.others if other != player)
    return replace(ticket, others=others, strengths=(), attributes={}, pool="", preferred=())
