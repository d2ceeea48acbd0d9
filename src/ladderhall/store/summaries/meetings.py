"""Each pair of players' ranked results against each other, with the longest streak among them.

A match that ends or changes only adds a row to `new_meetings`. A stored streak is never shorter than the one
that a reader finds in its own span of time, so a reader goes down the streaks and can stop early.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, and_, bindparam, delete, func, insert, or_, select

from ladderhall.core.matches.record import Match
from ladderhall.rulebook.durations import DAY
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among, nth
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import meetings, meetings_since, new_meetings, seats

AT_ONCE = 200
_RANKED = ("queue", "server")
# It sorts before any character of an id.
_AND = "\t"


class Meeting(Struct, frozen=True, array_like=True, order=True, gc=False):
    """`seat` is the id of the first player's. `lead` is 1 if they won, -1 if they lost, and 0 for a draw."""

    seat: int
    match: str
    at: int
    lead: int


class Streak(NamedTuple):
    winner: str
    loser: str
    length: int
    wins: int
    matches: int
    last_at: int

    @property
    def order(self) -> tuple[int, str]:
        return -self.length, _pair(self.winner, self.loser)


_m, _n, _s = meetings.c, new_meetings.c, seats.c
_DECODE = msgspec.json.Decoder(list[Meeting]).decode
_NOTE = Insertion(new_meetings, "match", "started_at", "former")
_SAVE = Insertion(meetings, existing="replaced")
_NEW = select(_n.id, _n.match, _n.former).order_by(_n.id)
_SEATS = Query(
    select(_s.match, _s.player, _s.id, _s.side, _s.place, _s.started_at, _s.origin).where(among(_s.match))
)
_STORED = Query(select(_m.pair, _m.body).where(among(_m.pair)))
_REMOVE = Query(delete(meetings).where(among(_m.pair)))
_DONE = Query(delete(new_meetings).where(among(_n.id)))

_SINCE = bindparam("meetings_since", type_=BigInteger)
_COMPLETE_SINCE = func.coalesce(select(func.max(meetings_since.c.at)).scalar_subquery(), 0)
_MISSING = _s.started_at >= _SINCE, _s.started_at < _COMPLETE_SINCE
_INCOMPLETE = select(func.min(_s.started_at)).where(*_MISSING).scalar_subquery().is_not(None)
_FULL_RUN = nth(select(_n.started_at).order_by(_n.id), AT_ONCE)
IS_DUE = or_(bindparam("settled", type_=BigInteger) >= _FULL_RUN, _INCOMPLETE)


def note(db: Db, changed: Iterable[Match], former: Collection[str] = ()) -> None:
    """For matches whose seats have just been saved. `former` are the people of one before it was amended."""
    ended = (m for m in changed if not m.live and m.origin.kind in _RANKED and (former or len(m.people) > 1))
    _NOTE.run(db, [(m.id, m.started_at, as_json(list(former)) if former else None) for m in ended])


def update_some(db: Db, since: int) -> None:
    """`since` is the earliest start that a reader will ask for."""
    locks.take_one(db, "feature", "meetings")
    complete, new = db.execute(select(_COMPLETE_SINCE)).scalar_one(), db.execute(_NEW.limit(AT_ONCE)).all()
    # Servers with different rulebooks may run side by side for a while.
    kept_since = since - DAY
    missing = select(_s.started_at).where(*_MISSING).order_by(_s.started_at.desc()).limit(2 * AT_ONCE)
    older: Sequence[str] = ()
    if starts := db.scalars(missing, {"meetings_since": since}).all():
        query = select(_s.match).where(_s.started_at >= starts[-1], _s.started_at < complete)
        older, complete = db.scalars(query).all(), starts[-1]
    rows, gone = [], []
    for pair, met in sorted(_current(db, new, older).items()):
        if kept := [meeting for meeting in met if meeting.at >= kept_since]:
            rows.append((pair, _longest(kept)[0], max(meeting.at for meeting in kept), as_json(kept)))
        else:
            gone.append(pair)
    _SAVE.run(db, rows)
    gone += db.scalars(select(_m.pair).where(_m.last_at < kept_since).limit(2 * max(len(rows), AT_ONCE)))
    _REMOVE.run(db, ids=gone)
    _DONE.run(db, ids=[row.id for row in new])
    db.execute(delete(meetings_since))
    db.execute(insert(meetings_since), {"at": max(complete, kept_since)})


def longest_streaks(db: Db, since: int, least: int, most: int) -> list[Streak]:
    """Of at least that length, in matches that began since then. The longest comes first."""
    found: list[Streak] = []

    def consider(pair: str, met: list[Meeting]) -> None:
        if len(met) >= least and (streak := _streak(pair, met, since)) and streak.length >= least:
            insort(found, streak, key=lambda streak: streak.order)
            del found[most:]

    if db.scalar(select(_INCOMPLETE), {"meetings_since": since}):
        for pair, met in _from_seats(db, since, least):
            consider(pair, met)
        return found
    fresh = _current(db, db.execute(_NEW).all())
    for pair, met in fresh.items():
        consider(pair, met)
    # Adding nothing keeps the planner to the streaks' index.
    query = select(_m.pair, _m.longest_streak).where(_m.longest_streak >= least, _m.last_at + 0 >= since)
    stored = sorted((-bound, pair) for pair, bound in db.execute(query) if pair not in fresh)
    for start in range(0, len(stored), most):
        if len(found) == most and found[-1].order < stored[start]:
            break
        for pair, body in _STORED.run(db, ids=[pair for _, pair in stored[start : start + most]]):
            consider(pair, _DECODE(body))
    return found


def _current(db: Db, new: Sequence[Any], older: Collection[str] = ()) -> dict[str, list[Meeting]]:
    """All the meetings, in order, of each pair that these rows of `new_meetings` or these matches touch."""
    matches = {*older, *(row.match for row in new)}
    if not matches:
        return {}
    pairs: defaultdict[str, list[Meeting]] = defaultdict(list)
    for former in (msgspec.json.decode(row.former) for row in new if row.former):
        pairs |= {_pair(*two): [] for two in combinations(former, 2)}
    for match, sat in groupby(sorted(_SEATS.run(db, ids=matches)), lambda row: row[0]):
        for (_, one, seat, side, place, at, origin), (_, two, _, other_side, other, *_) in combinations(
            sat, 2
        ):
            if side != other_side and origin in _RANKED:
                met = pairs[_pair(one, two)]
                if place is not None:
                    met.append(Meeting(seat, match, at, _sign(other - place)))
    for pair, body in _STORED.run(db, ids=pairs):
        pairs[pair] += (meeting for meeting in _DECODE(body) if meeting.match not in matches)
    return {pair: sorted(met) for pair, met in pairs.items()}


def _from_seats(db: Db, since: int, least: int) -> Iterator[tuple[str, list[Meeting]]]:
    """The slow way, until the timer has caught up after an upgrade or a longer `within`."""
    a, b = seats.alias("a"), seats.alias("b")
    opposed = and_(a.c.match == b.c.match, a.c.player < b.c.player, a.c.side != b.c.side)
    met = func.count().over(partition_by=(a.c.player, b.c.player)).label("met")
    columns = (a.c.player.label("one"), b.c.player.label("two"), (b.c.place - a.c.place).label("lead"))
    query = select(*columns, a.c.started_at, a.c.id, a.c.match, met).join_from(a, b, opposed)
    rows = query.where(a.c.origin.in_(_RANKED), a.c.place.is_not(None), a.c.started_at >= since).subquery()
    found = db.execute(select(rows).where(rows.c.met >= least).order_by(rows.c.one, rows.c.two, rows.c.id))
    for pair, own in groupby(found, lambda row: _pair(row.one, row.two)):
        yield pair, [Meeting(row.id, row.match, row.started_at, _sign(row.lead)) for row in own]


def _streak(pair: str, met: list[Meeting], since: int) -> Streak | None:
    length, lead = _longest(met := [meeting for meeting in met if meeting.at >= since])
    if not length:
        return None
    winner, loser = pair.split(_AND)[::lead]
    return Streak(winner, loser, length, sum(meeting.lead == lead for meeting in met), len(met), met[-1].at)


def _longest(met: list[Meeting]) -> tuple[int, int]:
    """A run of wins, and its `lead`. Between equal runs, the second player's is taken."""
    runs = ((len(list(run)), -lead) for lead, run in groupby([meeting.lead for meeting in met]) if lead)
    length, behind = max(runs, default=(0, 0))
    return length, -behind


def _pair(one: str, two: str) -> str:
    return _AND.join(sorted((one, two)))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
