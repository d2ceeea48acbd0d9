"""Parties and their members. A closed party leaves no row."""

from collections.abc import Collection

import msgspec
from sqlalchemy import Executable, delete, insert, select

from ladderhall.core.matchmaking.parties import Party, wake_at
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.queries import among
from ladderhall.store.database.statements import put
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import parties, party_members

_PARTIES = msgspec.json.Decoder(Party)
_BODIES = select(parties.c.body)
_OF_PLAYERS = _BODIES.where(
    parties.c.id.in_(select(party_members.c.party).where(among(party_members.c.player)))
).order_by(parties.c.id)


def save(db: Db, party: Party, came: Collection[str], gone: Collection[str]) -> None:
    locks.take_one(db, "party", party.id)
    locks.take(db, "player", [*came, *gone])
    if gone:
        db.execute(delete(party_members).where(party_members.c.player.in_(gone)))
    if not party.members:
        db.execute(delete(parties).filter_by(id=party.id))
        return
    put(db, parties, {"id": party.id, "code": party.code, "wake_at": wake_at(party), "body": as_json(party)})
    if came:
        db.execute(insert(party_members), [{"player": player, "party": party.id} for player in came])


def find(db: Db, party: str) -> Party | None:
    return next(iter(_read(db, _BODIES.filter_by(id=party))), None)


def with_code(db: Db, code: str) -> Party | None:
    locks.take_one(db, "name", f"party {code}")
    return next(iter(_read(db, _BODIES.filter_by(code=code))), None)


def of_player(db: Db, player: str) -> Party | None:
    return next(iter(of_players(db, [player])), None)


def of_players(db: Db, players: Collection[str]) -> list[Party]:
    locks.take(db, "player", players)
    return _read(db, _OF_PLAYERS, ids=players)


def every(db: Db) -> list[Party]:
    return _read(db, _BODIES.order_by(parties.c.id))


def _read(db: Db, query: Executable, **values: object) -> list[Party]:
    return locks.found(
        db,
        "party",
        lambda: list(map(_PARTIES.decode, db.scalars(query, values))),
        lambda own: [p.id for p in own],
    )
