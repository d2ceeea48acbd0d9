"""Tickets. A unique index holds each player to one that waits."""

from collections.abc import Collection

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, bindparam, func, literal_column, select

from ladderhall.core.matches.record import Match
from ladderhall.core.matchmaking.matchmaker import Ticket
from ladderhall.store.database.statements import among, put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import contenders, tickets

# A bound value would hide from the planner that the partial indexes apply.
_WAITING = tickets.c.state == literal_column("'waiting'")
_TICKETS = select(*(tickets.c[field] for field in Ticket.__struct_fields__)).order_by(tickets.c.id)
_WAITING_IN = _TICKETS.where(_WAITING, tickets.c.mode == bindparam("mode"))
_WAITING_AMONG = _TICKETS.where(_WAITING, among(tickets.c.player))


def save(db: Db, ticket: Ticket, now: int) -> None:
    save_all(db, [ticket], now)


def save_all(db: Db, changed: Collection[Ticket], now: int) -> None:
    put(
        db,
        tickets,
        *(
            {**asdict(t), "wake_at": t.wake_at, "closed_at": None if t.state == "waiting" else now}
            for t in changed
        ),
    )


def find(db: Db, ticket: str) -> Ticket | None:
    return next(iter(_where(db, tickets.c.id == ticket)), None)


def waiting_of(db: Db, player: str) -> Ticket | None:
    return next(iter(waiting_among(db, [player])), None)


def waiting_among(db: Db, players: Collection[str]) -> list[Ticket]:
    return [Ticket(*row) for row in db.execute(_WAITING_AMONG, {"ids": list(players)})]


def waiting_in(db: Db, mode: str) -> list[Ticket]:
    return [Ticket(*row) for row in db.execute(_WAITING_IN, {"mode": mode}).all()]


def searching_contenders(db: Db, tournament: str) -> set[str]:
    query = select(tickets.c.player).join(contenders, contenders.c.player == tickets.c.player)
    return set(db.scalars(query.where(_WAITING, contenders.c.tournament == tournament)))


def matched_to(db: Db, match: Match) -> list[Ticket]:
    return _where(db, tickets.c.player.in_(match.people.values()), tickets.c.match == match.id)


def all_waiting(db: Db) -> list[Ticket]:
    return _where(db, _WAITING)


def count_waiting(db: Db) -> dict[str, int]:
    """By mode."""
    query = select(tickets.c.mode, func.count()).where(_WAITING).group_by(tickets.c.mode)
    return dict(db.execute(query).all())


def _where(db: Db, *conditions: ColumnElement[bool]) -> list[Ticket]:
    return [Ticket(*row) for row in db.execute(_TICKETS.where(*conditions))]
