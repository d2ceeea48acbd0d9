"""Pairings, by spot, by match, and by when each must next be looked at."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import msgspec
from sqlalchemy import BigInteger, Integer, bindparam, func, select, text, tuple_

from ladderhall.core.tournaments.pairing import Pairing, Spot
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import pairing_matches, pairings

FIRST, LAST_ROUND, ALL = Spot(0, 0), 2**31 - 1, 2**31 - 1

_c = pairings.c
_decoded = msgspec.json.Decoder(Pairing).decode
_OWN, _MOST = _c.tournament == bindparam("id"), bindparam("most", type_=Integer)
_BODIES = select(_c.body).where(_OWN)
_PAGE = (
    _BODIES.where(
        tuple_(_c.round, _c.position) >= tuple_(*(bindparam(n, type_=BigInteger) for n in Spot._fields))
    )
    .where(_c.round <= bindparam("last_round"))
    .order_by(_c.round, _c.position)
    .limit(_MOST)
)

_SAVE = Insertion(pairings, existing="replaced")
_ADD_MATCHES = Insertion(pairing_matches)
_FIND = Query(_BODIES.where(_c.round == bindparam("round"), among(_c.position)))
# As the partial index spells it, which SQLite needs.
_PAGES = {False: Query(_PAGE), True: Query(_PAGE.where(text("undecided")))}
_DUE = Query(
    _BODIES.where(_c.wake_at <= bindparam("now")).order_by(_c.wake_at, _c.round, _c.position).limit(_MOST)
)
_LAST = Query(_BODIES.order_by(_c.round.desc(), _c.position.desc()).limit(1))
_FIRST_WAKE = Query(select(func.min(_c.wake_at)).where(_OWN, _c.wake_at.is_not(None)))
_SPOTS = Query(select(pairing_matches).where(among(pairing_matches.c.match)))


def save(db: Db, tournament: str, changed: Sequence[tuple[Pairing, int | None]]) -> None:
    """Each comes with its `wake_at`."""
    _SAVE.run(db, [(tournament, *p.spot, not p.decision, wake_at, as_json(p)) for p, wake_at in changed])


def add_matches(db: Db, opened: Sequence[Pairing]) -> None:
    _ADD_MATCHES.run(db, [(pairing.match, *pairing.spot) for pairing in opened])


def find(db: Db, tournament: str, spots: Iterable[Spot]) -> dict[Spot, Pairing]:
    by_round = defaultdict(list)
    for spot in spots:
        by_round[spot.round].append(spot.position)
    rows = [
        row for round_, ids in by_round.items() for row in _FIND.run(db, id=tournament, round=round_, ids=ids)
    ]
    return {pairing.spot: pairing for pairing in _pairings(rows)}


def page(
    db: Db,
    tournament: str,
    first: Spot = FIRST,
    most: int = ALL,
    last_round: int = LAST_ROUND,
    undecided: bool = False,
) -> list[Pairing]:
    values = {"most": most, "last_round": last_round, **first._asdict()}
    return _pairings(_PAGES[undecided].run(db, id=tournament, **values))


def last(db: Db, tournament: str) -> Pairing:
    return _pairings(_LAST.run(db, id=tournament))[0]


def all_decided(db: Db, tournament: str) -> bool:
    return not page(db, tournament, most=1, undecided=True)


def due(db: Db, tournament: str, now: int, most: int) -> list[Pairing]:
    return _pairings(_DUE.run(db, id=tournament, now=now, most=most))


def waiting(db: Db, tournament: str) -> list[Pairing]:
    """Those with a time to come, or that have yet to be given one."""
    return due(db, tournament, 2**62, ALL)


def first_wake(db: Db, tournament: str) -> int | None:
    at: int | None = _FIRST_WAKE.run(db, id=tournament)[0][0]
    return at


def spots_of(db: Db, matches: Collection[str]) -> dict[str, Spot]:
    """Where each was opened. A correction may have taken it from there since."""
    return {match: Spot(*spot) for match, *spot in _SPOTS.run(db, ids=matches)} if matches else {}


def _pairings(rows: Sequence[Any]) -> list[Pairing]:
    return [_decoded(body) for (body,) in rows]
