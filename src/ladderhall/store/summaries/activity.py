"""Matches begun and searches ended, by mode, in the periods of the console's charts.

Time is cut into slots, and a period is a whole number of them. A slot's row holds every wait in it, so any
period's percentiles are exact. A finished period of a length that the console offers has a row too, with only
its figures. Slots after the last stored one, and stale ones, are read from the tickets and seats.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from statistics import median
from typing import TypeAlias

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, ColumnElement, bindparam, case, delete, func, literal_column, or_, select

from ladderhall.rulebook.durations import DAY, HOUR
from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import Query, among, nth
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import activity_summaries, seats, tickets

PERIODS = 48
SLOT = HOUR // PERIODS
ROWS_AT_ONCE = 4000
_KEPT_FOR = 7 * DAY + 4 * HOUR
RECENT = SLOT // 2
"""A change to something no older than this is committed before its slot can be stored."""
_STORED_STEPS = [hours * SLOT for hours in (1, 6, 24, 168)]
# The `step` of a slot's row.
_SLOTS = 0


class Figures(Struct, frozen=True, array_like=True):
    """Waits are in milliseconds. `slow_wait` is the 95th percentile, and `low_evenness` the 5th."""

    started: int = 0
    matched: int = 0
    cancelled: int = 0
    expired: int = 0
    median_wait: float | None = None
    slow_wait: int | None = None
    median_evenness: float | None = None
    low_evenness: float | None = None


class _Counts(Struct, array_like=True):
    started: int = 0
    cancelled: int = 0
    expired: int = 0
    waits: list[int] = []
    evenness: list[int] = []
    """In thousandths. A mode without a ladder has none."""


ByMode: TypeAlias = dict[str, Figures]
_Slots: TypeAlias = dict[int, dict[str, _Counts]]

_a, _s, _t = activity_summaries.c, seats.c, tickets.c
_SINCE, _UNTIL, _STEP = (bindparam(name, type_=BigInteger) for name in ("since", "until", "step"))
_SLOT: ColumnElement[int] = literal_column(str(SLOT), BigInteger)
_DECODE_SLOT = msgspec.json.Decoder(dict[str, _Counts]).decode
_DECODE_PERIOD = msgspec.json.Decoder(ByMode).decode
_SAVE = Insertion(activity_summaries, existing="replaced")
_STORED = Query(select(_a.at, _a.body).where(_a.step == _STEP, _a.at >= _SINCE, _a.at < _UNTIL))
_REMOVE = Query(delete(activity_summaries).where(_a.step == _STEP, among(_a.at)))
_STARTED = Query(
    select(_s.started_at // _SLOT, _s.mode, func.count(_s.match.distinct()))
    .where(_s.started_at >= _SINCE, _s.started_at < _UNTIL)
    .group_by(_s.started_at // _SLOT, _s.mode)
)
_CLOSED = Query(
    select(_t.closed_at, _t.mode, _t.state, _t.created_at, _t.evenness).where(
        _t.closed_at >= _SINCE, _t.closed_at < _UNTIL
    )
)
_STORED_UNTIL = func.coalesce(select(func.max(_a.at)).where(_a.step == _SLOTS).scalar_subquery() + _SLOT, 0)
_READ_STORED_UNTIL = Query(select(_STORED_UNTIL))
_STALE = select(_a.at).where(_a.body.is_(None)).order_by(_a.at)
_INSTANTS = _s.started_at, _t.closed_at
# Of two lower bounds SQLite would seek to only one.
_NEXT = case((_STORED_UNTIL > _SINCE, _STORED_UNTIL), else_=_SINCE)
IS_DUE = or_(
    nth(_STALE, 1).is_not(None),
    *(select(func.min(at)).where(at >= _NEXT).scalar_subquery() < _UNTIL for at in _INSTANTS),
)
"""Its values come from `span`."""


def span(now: int) -> dict[str, int]:
    """What is stored: all that the longest chart shows, up to a whole slot before now.

    No write that is still open can be so old.
    """
    return {"since": _floor(now - _KEPT_FOR), "until": _floor(now) - SLOT}


def periods(db: Db, since: int, step: int) -> list[ByMode]:
    """`since` is a multiple of `step`."""
    starts = range(since, since + PERIODS * step, step)
    rows = _STORED.run(db, step=step, since=since, until=starts.stop)
    found: dict[int, ByMode] = {at: _DECODE_PERIOD(body) for at, body in rows}
    found |= _figures(db, [at for at in starts if at not in found], step)
    return [found.get(at, {}) for at in starts]


def mark_stale(db: Db, instants: Iterable[int]) -> None:
    """For a change to a seat that began, or a ticket that closed, at one of these."""
    if not (slots := set(map(_floor, instants))):
        return
    locks.take_one(db, "feature", "activity")
    ((stored_until,),) = _READ_STORED_UNTIL.run(db)
    if slots := {at for at in slots if at < stored_until}:
        _SAVE.run(db, [(_SLOTS, at, None) for at in sorted(slots)])
        for step in _STORED_STEPS:
            _REMOVE.run(db, step=step, ids={_floor(at, step) for at in slots})


def update_some(db: Db, now: int) -> None:
    locks.take_one(db, "feature", "activity")
    (oldest, newest), ((before,),) = span(now).values(), _READ_STORED_UNTIL.run(db)
    if (stale := db.scalar(_STALE.limit(1))) is not None:
        slots = {stale: _live(db, stale, stale + SLOT).get(stale, {})}
    else:
        since = max(before, oldest)
        ends = (select(at).where(at >= since).order_by(at).offset(ROWS_AT_ONCE).limit(1) for at in _INSTANTS)
        slots = _live(db, since, min(newest, *(_floor(db.scalar(end) or newest) + SLOT for end in ends)))
    _SAVE.run(db, [(_SLOTS, at, as_json(counts)) for at, counts in sorted(slots.items())])
    stored_until = max([before, *(at + SLOT for at in slots)])
    for step in _STORED_STEPS:
        # The period that was last may only now be known to be over.
        touched = {_floor(at, step) for at in (*slots, before - SLOT)}
        over = sorted(at for at in touched if now - (PERIODS + 1) * step < at <= stored_until - step)
        _SAVE.run(db, [(step, at, as_json(own)) for at, own in _figures(db, over, step).items()])
    old = delete(activity_summaries).where(_a.step.in_([_SLOTS, *_STORED_STEPS]), _a.at < oldest)
    db.execute(old)


def _figures(db: Db, starts: Collection[int], step: int) -> dict[int, ByMode]:
    """Of the periods that begin at these instants, which are in order. Empty ones are left out."""
    parts: defaultdict[int, defaultdict[str, list[_Counts]]] = defaultdict(lambda: defaultdict(list))
    stored_until = _READ_STORED_UNTIL.run(db)[0][0] if starts else 0
    for since, until in _runs(starts, step):
        rows = _STORED.run(db, step=_SLOTS, since=since, until=until)
        slots: _Slots = {at: _DECODE_SLOT(body) for at, body in rows if body}
        for stale in _runs(sorted(at for at, body in rows if not body), SLOT):
            slots |= _live(db, *stale)
        for at, modes in (slots | _live(db, max(since, stored_until), until)).items():
            for mode, counts in modes.items():
                parts[_floor(at, step)][mode].append(counts)
    return {at: {mode: _summed(own) for mode, own in modes.items()} for at, modes in parts.items()}


def _live(db: Db, since: int, until: int) -> _Slots:
    slots: _Slots = defaultdict(lambda: defaultdict(_Counts))
    if since >= until:
        return slots
    for number, mode, started in _STARTED.run(db, since=since, until=until):
        slots[number * SLOT][mode].started = started
    for at, mode, state, created_at, evenness in _CLOSED.run(db, since=since, until=until):
        counts = slots[at - at % SLOT][mode]
        if state == "matched":
            counts.waits.append(max(0, at - created_at))
            if evenness is not None:
                counts.evenness.append(evenness)
        else:
            counts.cancelled += state == "cancelled"
            counts.expired += state == "expired"
    for counts in (counts for modes in slots.values() for counts in modes.values()):
        # Sorted runs are quick to merge.
        counts.waits.sort()
        counts.evenness.sort()
    return slots


def _summed(parts: list[_Counts]) -> Figures:
    waits = sorted([wait for part in parts for wait in part.waits])
    evenness = sorted([each for part in parts for each in part.evenness])
    return Figures(
        started=sum(part.started for part in parts),
        matched=len(waits),
        cancelled=sum(part.cancelled for part in parts),
        expired=sum(part.expired for part in parts),
        median_wait=median(waits) if waits else None,
        slow_wait=waits[-1 - len(waits) // 20] if waits else None,
        median_evenness=median(evenness) / 1000 if evenness else None,
        low_evenness=evenness[len(evenness) // 20] / 1000 if evenness else None,
    )


def _runs(starts: Iterable[int], step: int) -> Iterator[tuple[int, int]]:
    """Where each unbroken run of these periods begins and ends."""
    for _, run in groupby(enumerate(starts), lambda own: own[1] - own[0] * step):
        own = [at for _, at in run]
        yield own[0], own[-1] + step


def _floor(at: int, step: int = SLOT) -> int:
    return at - at % step
