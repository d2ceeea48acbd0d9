"""Entrants, by number, by player and in the order of the standings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import BigInteger, Integer, bindparam, delete, func, select, tuple_

from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.tournament import Tournament
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import entrant_players, entrants, tournaments
from ladderhall.store.tournaments.tournaments import NOT_OVER


class Place(NamedTuple):
    """An entrant's place in the order of the standings. Those who differ only in `number` share a rank."""

    behind: int
    tie: int
    number: int


class Entry(NamedTuple):
    player: str
    tournament: str
    number: int


FIRST = Place(-(2**62), 0, 0)

_c, _p = entrants.c, entrant_players.c
_decoded = msgspec.json.Decoder(Entrant).decode
_OWN, _MOST = _c.tournament == bindparam("id"), bindparam("most", type_=Integer)
_BODIES = select(_c.body).where(_OWN)
_ORDER = (_c.behind, _c.tie, _c.number)
_PLACE = tuple_(*(bindparam(name, type_=BigInteger) for name in Place._fields))

_SAVE = Insertion(entrants, existing="replaced")
_SAVE_PLAYERS = Insertion(entrant_players, existing="replaced")
_FIND = Query(_BODIES.where(among(_c.number)))
_FROM = Query(
    _BODIES.where(_c.number >= bindparam("first", type_=BigInteger)).order_by(_c.number).limit(_MOST)
)
_WITH_TEAM = Query(_BODIES.where(_c.team == bindparam("team")))
_FREE = Query(_BODIES.where(_c.free_since.is_not(None)).order_by(_c.free_since, _c.number).limit(_MOST))
_RANKED = Query(_BODIES.add_columns(*_ORDER).where(tuple_(*_ORDER) >= _PLACE).order_by(*_ORDER).limit(_MOST))
_AHEAD = Query(select(func.count()).where(_OWN, _c.behind.is_not(None), tuple_(*_ORDER) < _PLACE))
_TOP_MATCH = Query(
    select(_c.match).where(_OWN, _c.match.is_not(None), _c.behind.is_not(None)).order_by(*_ORDER).limit(1)
)
_NUMBERS = Query(select(_p.player, _p.number).where(_p.tournament == bindparam("id"), among(_p.player)))
_CONTENDED = Query(
    select(_p.player, _p.tournament, _p.number)
    .join(tournaments)
    .where(among(_p.player), _p.contending, NOT_OVER)
    .order_by(_p.tournament)
)


def place_of(tournament: Tournament, entrant: Entrant) -> Place:
    return Place(-entrant.tally(tournament).merit, entrant.tie, entrant.number)


def save(db: Db, tournament: Tournament, changes: Sequence[tuple[Entrant | None, Entrant | None]]) -> None:
    """Each is what had one number before, and what has it now."""
    rows = [
        (
            *(tournament.id, new.number, new.team, None if new.struck else place_of(tournament, new).behind),
            *(new.tie, new.free_since, new.match, as_json(new)),
        )
        for _, new in changes
        if new
    ]
    _SAVE.run(db, rows)
    if gone := [old.number for old, new in changes if old and not new]:
        db.execute(delete(entrants).filter_by(tournament=tournament.id).where(_c.number.in_(gone)))
    before, after = _players(old for old, _ in changes), _players(new for _, new in changes)
    # Whoever asks what a player is in holds that player's lock.
    locks.take(db, "player", [p for p, (_, on) in after.items() if on and not before.get(p, (0, False))[1]])
    _SAVE_PLAYERS.run(db, [(tournament.id, p, *own) for p, own in after.items() if before.get(p) != own])
    if left := before.keys() - after.keys():
        theirs = delete(entrant_players).filter_by(tournament=tournament.id).where(among(_p.player))
        db.execute(theirs, {"ids": left})


def find(db: Db, tournament: str, numbers: Collection[int]) -> dict[int, Entrant]:
    found = _entrants(_FIND.run(db, id=tournament, ids=numbers)) if numbers else []
    return {entrant.number: entrant for entrant in found}


def page(db: Db, tournament: str, first: int, most: int) -> list[Entrant]:
    return _entrants(_FROM.run(db, id=tournament, first=first, most=most))


def with_team(db: Db, tournament: str, code: str) -> int | None:
    return next((entrant.number for entrant in _entrants(_WITH_TEAM.run(db, id=tournament, team=code))), None)


def free(db: Db, tournament: str, most: int) -> list[Entrant]:
    """Those who have waited longest."""
    return _entrants(_FREE.run(db, id=tournament, most=most))


def ranked(db: Db, tournament: str, first: Place, most: int) -> list[tuple[Place, Entrant]]:
    rows = _RANKED.run(db, id=tournament, most=most, **first._asdict())
    return [(Place(*place), _decoded(body)) for body, *place in rows]


def ahead_of(db: Db, tournament: str, place: Place) -> int:
    return int(_AHEAD.run(db, id=tournament, **place._asdict())[0][0])


def top_match(db: Db, tournament: str) -> str | None:
    """That of the best-placed entrant who is playing."""
    return next((match for (match,) in _TOP_MATCH.run(db, id=tournament)), None)


def numbers_of(db: Db, tournament: str, players: Collection[str]) -> dict[str, int]:
    return dict(_NUMBERS.run(db, id=tournament, ids=players)) if players else {}


def contended_by(db: Db, players: Collection[str]) -> list[Entry]:
    """Where they may yet have a match."""
    locks.take(db, "player", players)
    return [Entry(*row) for row in _CONTENDED.run(db, ids=players)]


def _entrants(rows: Sequence[Any]) -> list[Entrant]:
    return [_decoded(body) for (body,) in rows]


def _players(found: Iterable[Entrant | None]) -> Mapping[str, tuple[int, bool]]:
    return {player: (own.number, own.contending) for own in found if own for player in own.players}
