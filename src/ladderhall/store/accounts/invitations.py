"""Open invitations to parties and rooms. One that has ended leaves no row."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Literal, TypeAlias

from sqlalchemy import delete, insert, select

from ladderhall.store.database import locks
from ladderhall.store.database.queries import among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import invitations

InvitationKind: TypeAlias = Literal["party", "room"]

_ALL = select(invitations).order_by(invitations.c.wake_at, invitations.c.id)
_TO_PLAYERS = _ALL.where(among(invitations.c.player))


@dataclass(frozen=True, slots=True)
class Invitation:
    """`code` is the party's or the room's, and `mode` the room's. It expires at `wake_at`."""

    id: str
    player: str
    sender: str
    kind: InvitationKind
    code: str
    mode: str | None
    wake_at: int


def add(db: Db, invitation: Invitation) -> None:
    locks.take_one(db, "player", invitation.player)
    db.execute(insert(invitations), asdict(invitation))


def remove(db: Db, ids: Collection[str]) -> None:
    db.execute(delete(invitations).where(invitations.c.id.in_(ids)))


def where(db: Db, **columns: str) -> list[Invitation]:
    """The oldest first."""
    return locks.found(
        db,
        "player",
        lambda: [Invitation(**row) for row in db.execute(_ALL.filter_by(**columns)).mappings()],
        lambda found: [invitation.player for invitation in found],
    )


def to_players(db: Db, players: Collection[str]) -> list[Invitation]:
    """The oldest first."""
    locks.take(db, "player", players)
    return [Invitation(**row) for row in db.execute(_TO_PLAYERS, {"ids": list(players)}).mappings()]
