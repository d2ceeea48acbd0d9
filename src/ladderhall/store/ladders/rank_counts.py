"""The stored pages of each board's `buckets`, which change in the same write as its standings.

A row is a whole page, so a batch of results reads its counts with one statement and writes them with another.
A page counts for one `min_rounds`. A new board, or one whose `min_rounds` has changed, is `UNCOUNTED` until a
timer has called `recount`. Its ranks are exact meanwhile, but slow.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import (
    ColumnElement,
    Text,
    and_,
    bindparam,
    case,
    cast,
    delete,
    func,
    literal_column,
    null,
    or_,
    select,
    union_all,
    update,
)

from ladderhall.store.database import locks
from ladderhall.store.database.blobs import as_json
from ladderhall.store.database.bulk import Insertion
from ladderhall.store.database.queries import AsJsonList, Query, among, given
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import buckets, editions
from ladderhall.store.ladders.buckets import FIRST, LAST, MOST_IN_BUCKET, UNCOUNTED, Page
from ladderhall.store.schema import IS_UNCOUNTED, rank_counts, standings


class BoardId(NamedTuple):
    ladder: str
    edition: int
    season: str

    @property
    def prefix(self) -> str:
        """What comes before the sort key in `standings.place`."""
        return f"{self.ladder} {self.edition} {self.season} "


class Move(NamedTuple):
    """A placed standing that has come, with `more` of 1, or gone, with -1."""

    key: str
    rounds: int
    more: int


Range: TypeAlias = tuple[str, str]

_c, _s = rank_counts.c, standings.c
CURRENT_PREFIX = (
    bindparam("ladder", type_=Text)
    .concat(" ")
    .concat(cast(editions.current(bindparam("ladder")), Text))
    .concat(" ")
    .concat(bindparam("season"))
    .concat(" ")
)
"""`BoardId.prefix` in SQL, for the edition that counts."""

_OF_BOARD = [_c[name] == bindparam(name) for name in BoardId._fields]
_REACHED = and_(_c.high > bindparam("low"), _c.low <= bindparam("high"))
_OF_CURRENT = editions.of_bound_ladder(rank_counts), _c.season == bindparam("season")
_HEADS = select(_c.low, _c.edition, _c.min_rounds, _c.listed)
_WHOLE = _HEADS.add_columns(_c.bounds, _c.counts).where(*_OF_CURRENT, _REACHED)
_MAY_CHANGE = or_(_REACHED, _c.buckets <= bindparam("small"))
_TO_CHANGE = Query(
    _HEADS.add_columns(*(case((_MAY_CHANGE, body)) for body in (_c.bounds, _c.counts))).where(*_OF_BOARD)
)
# The pages before those that are reached come as one.
_BEFORE = (
    select(func.min(_c.low), _c.edition, _c.min_rounds, func.sum(_c.listed), null(), null())
    .where(*_OF_CURRENT, _c.high <= bindparam("low"))
    .group_by(_c.edition, _c.min_rounds)
)
_TO_RANK = Query(union_all(_WHOLE, _BEFORE))
_TO_LIST = Query(_WHOLE.where(or_(_c.listed > 0, _c.min_rounds != bindparam("min_rounds"))))
_SAVE = Insertion(rank_counts, existing="replaced")
# Bounds seldom change, and PostgreSQL would compress them again.
_SAVE_COUNTS = Insertion(rank_counts, *rank_counts.c.keys()[:-1], existing="replaced")
_REMOVE = Query(delete(rank_counts).where(*_OF_BOARD, among(_c.low)))
_KEYS = Query(
    select(_s.place, _s.rounds)
    .where(_s.place >= bindparam("low"), _s.place < bindparam("high"))
    .order_by(_s.place)
)
_RANGES = given("ranges", "low", "high")


def _of_each_range(value: Callable[[Any], ColumnElement[Any]], *columns: Any, bucket: bool) -> Query:
    """An aggregate of the listed standings. Unlike a join, it leaves the planner no choice."""
    rows = select(_s.rounds, *columns).where(_s.place >= _RANGES.c.low, _s.place < _RANGES.c.high)
    if bucket:
        # Told how few they are, PostgreSQL keeps to a plain index scan, which also clears dead entries.
        rows = rows.order_by(_s.place).limit(literal_column(str(MOST_IN_BUCKET))).offset(literal_column("0"))
    own = rows.correlate(_RANGES).subquery()
    found = select(value(own.c)).where(own.c.rounds >= bindparam("min_rounds")).scalar_subquery()
    return Query(select(_RANGES.c.high, found, editions.current(bindparam("ladder"))))


_COUNT, _COUNT_IN_BUCKETS = (_of_each_range(lambda _: func.count(), bucket=own) for own in (False, True))
_LISTED_IN_BUCKETS = _of_each_range(lambda c: AsJsonList(c.player), _s.player, bucket=True)
_TEXTS, _COUNTS = msgspec.json.Decoder(list[str]), msgspec.json.Decoder(tuple[list[int], list[int]])
_JUST_CHANGED = "rank counts"


class _Pages:
    """Pages of one board, in order. Each is decoded when it is needed, if it was read whole."""

    def __init__(self, rows: Sequence[Any]) -> None:
        self._rows = sorted(rows)
        self.lows: list[str] = [row[0] for row in self._rows]
        self.edition: int = rows[0][1] if rows else 0
        self.bars = {row[2] for row in rows}
        self.listed: list[int] = [row[3] for row in self._rows]
        self.opened: dict[int, Page] = {}

    def number_of(self, key: str) -> int:
        return bisect_right(self.lows, key) - 1

    def whole(self) -> list[int]:
        return [number for number, row in enumerate(self._rows) if row[-1]]

    def __getitem__(self, number: int) -> Page:
        if (page := self.opened.get(number)) is None:
            *_, bar, _, bounds, counts = self._rows[number]
            page = self.opened[number] = Page(bar, _TEXTS.decode(bounds), *_COUNTS.decode(counts))
        return page


class _Changed(NamedTuple):
    """What a write has just stored, so that ranking its players need not read that again."""

    transaction: object
    board: BoardId
    low: str
    high: str
    pages: _Pages


def change(db: Db, board: BoardId, moves: Sequence[Move]) -> None:
    """The standings must have been written already."""
    db.info.pop(_JUST_CHANGED, None)
    low, high = min(moves).key, max(moves).key
    pages = _Pages(_TO_CHANGE.run(db, **board._asdict(), low=low, high=high, small=buckets.small_page()))
    if not pages.lows:
        _store(db, board, [Page.counted(UNCOUNTED, FIRST, LAST, _keys(db, board, FIRST, LAST))])
        return
    for move in moves:
        pages[pages.number_of(move.key)].add(*move)
    for number, page in pages.opened.items():
        page.balance(partial(_keys, db, board))
        pages.listed[number] = sum(page.listed)
    changed = _joined(db, board, pages)
    _store(db, board, changed)
    if len(changed) == len(pages.opened):
        db.info[_JUST_CHANGED] = _Changed(db.get_transaction(), board, low, high, pages)


def _joined(db: Db, board: BoardId, pages: _Pages) -> list[Page]:
    """The pages to store. Scores drift, and would otherwise leave ever more empty pages behind."""
    if not any(page.reshaped and len(page.placed) <= buckets.small_page() for page in pages.opened.values()):
        return list(pages.opened.values())
    kept: list[Page] = []
    gone = []
    for page in map(pages.__getitem__, pages.whole()):
        if kept and kept[-1].absorb(page):
            kept[-1].balance(partial(_keys, db, board))
            gone.append(page.bounds[0])
        else:
            kept.append(page)
    if gone:
        _REMOVE.run(db, **board._asdict(), ids=gone)
    return kept


def _store(db: Db, board: BoardId, pages: Collection[Page]) -> None:
    whole, counts = [], []
    for page in (part for each in pages for part in each.parts()):
        own = (page.bounds[0], page.bounds[-1], page.min_rounds, sum(page.listed), len(page.placed))
        row = (*board, *own, as_json((page.placed, page.listed)))
        if page.reshaped:
            whole.append((*row, as_json(page.bounds)))
        else:
            counts.append(row)
    _SAVE.run(db, whole)
    _SAVE_COUNTS.run(db, counts)


def _keys(db: Db, board: BoardId, low: str, high: str) -> list[tuple[str, int]]:
    prefix = board.prefix
    rows = _KEYS.run(db, low=prefix + low, high=prefix + high)
    return [(place[len(prefix) :], rounds) for place, rounds in rows]


def ahead(db: Db, ladder: str, season: str, min_rounds: int, keys: Collection[str]) -> dict[str, int]:
    """For each key, how many listed standings come before it."""
    locks.take_one(db, "ladder", ladder)
    low, high, just = min(keys), max(keys), db.info.pop(_JUST_CHANGED, None)
    fresh = just and just.transaction is db.get_transaction() and just.board[::2] == (ladder, season)
    if fresh and just.low <= low and high <= just.high:
        edition, found = _ahead(db, just.board, min_rounds, keys, just.pages)
        if edition == just.board.edition:
            return found
    pages = _Pages(_TO_RANK.run(db, ladder=ladder, season=season, low=low, high=high))
    if not pages.lows:
        return dict.fromkeys(keys, 0)
    return _ahead(db, BoardId(ladder, pages.edition, season), min_rounds, keys, pages)[1]


def _ahead(
    db: Db, board: BoardId, min_rounds: int, keys: Collection[str], pages: _Pages
) -> tuple[int, dict[str, int]]:
    """With the edition that counts. Keys that share a bucket are counted from one to the next."""
    counted, before_page = pages.bars == {min_rounds}, [0, *accumulate(pages.listed)]
    ranges: list[Range] = []
    starts, prefix, last = [], board.prefix, FIRST
    for key in (keys := sorted(set(keys))):
        number = pages.number_of(key)
        before, low = pages[number].locate(key) if counted else (0, FIRST)
        starts.append(None if ranges and low <= last else before + before_page[number] * counted)
        ranges.append((prefix + max(low, last), prefix + key))
        last = key
    query = _COUNT_IN_BUCKETS if counted else _COUNT
    rows = sorted(query.run(db, ranges=ranges, ladder=board.ladder, min_rounds=min_rounds))
    found, total = {}, 0
    for key, start, (_, count, _) in zip(keys, starts, rows, strict=True):
        found[key] = total = count + (total if start is None else start)
    return rows[0][2], found


def occupied(
    db: Db, ladder: str, season: str, min_rounds: int, within: Range, down: bool, wanted: int
) -> dict[Range, int] | None:
    """The first parts of a range that hold the `wanted` listed standings, or None if they are uncounted.

    Each is a range of `place` inside one bucket, with that whole bucket's count.
    """
    low, high = within
    pages = _Pages(_TO_LIST.run(db, ladder=ladder, season=season, min_rounds=min_rounds, low=low, high=high))
    if pages.bars - {min_rounds}:
        return None
    prefix, step, parts = BoardId(ladder, pages.edition, season).prefix, 1 if down else -1, {}
    for page in map(pages.__getitem__, pages.whole()[::step]):
        for (start, end), listed in list(zip(pairwise(page.bounds), page.listed, strict=True))[::step]:
            if listed and start < high and end > low:
                parts[prefix + max(start, low), prefix + min(end, high)] = listed
                wanted -= listed if low <= start and end <= high else 0
                if wanted <= 0:
                    return parts
    return parts


def listed_in(db: Db, ladder: str, parts: Collection[Range], min_rounds: int) -> list[str]:
    """The players of ranges that `occupied` gave."""
    rows = _LISTED_IN_BUCKETS.run(db, ranges=parts, ladder=ladder, min_rounds=min_rounds)
    return [player for _, own, _ in rows if own for player in _TEXTS.decode(own)]


def uncount(db: Db, ladder: str, min_rounds: int, but_seasons: Collection[str]) -> None:
    """Marks the pages that count for any other `min_rounds`."""
    db.info.pop(_JUST_CHANGED, None)
    locks.take_one(db, "ladder", ladder)
    stale = (_c.ladder == ladder, _c.min_rounds != min_rounds, _c.season.not_in(but_seasons))
    db.execute(update(rank_counts).where(*stale).values(min_rounds=UNCOUNTED))


def first_uncounted(db: Db, ladder: str) -> tuple[BoardId, Range] | None:
    """The newest board comes first."""
    locks.take_one(db, "ladder", ladder)
    query = select(_c.edition, _c.season, _c.low, _c.high).where(_c.ladder == ladder, IS_UNCOUNTED)
    row = db.execute(query.order_by(_c.edition.desc(), _c.season.desc()).limit(1)).first()
    return (BoardId(ladder, *row[:2]), (row.low, row.high)) if row else None


def recount(db: Db, board: BoardId, page: Range, min_rounds: int) -> None:
    db.info.pop(_JUST_CHANGED, None)
    _store(db, board, [Page.counted(min_rounds, *page, _keys(db, board, *page))])


def _readable(row: Any) -> Page | None:
    try:
        page = Page(row.min_rounds, _TEXTS.decode(row.bounds), *_COUNTS.decode(row.counts))
    except msgspec.DecodeError:
        return None
    whole = len(page.bounds) - 1 == len(page.placed) == len(page.listed) > 0
    return page if whole and page.bounds == sorted(page.bounds) else None


def faults(db: Db, board: BoardId) -> Iterator[str]:
    """Compares the pages with the standings' `place`."""
    end = FIRST
    for row in db.execute(select(rank_counts).where(*_OF_BOARD).order_by(_c.low), board._asdict()).all():
        if (page := _readable(row)) is None:
            yield "a page of the rank counts cannot be read"
            return
        true = Page(row.min_rounds, page.bounds, [0] * len(page.placed), [0] * len(page.placed))
        for key, rounds in _keys(db, board, page.bounds[0], page.bounds[-1]):
            true.add(key, rounds, 1)
        if off := sum(page.placed) - sum(true.placed):
            yield f"a page of the rank counts is off by {off:+}"
        elif page.placed != true.placed or (row.low, row.high) != (end, page.bounds[-1]):
            yield "a page of the rank counts has its players in the wrong places"
        elif row.min_rounds != UNCOUNTED and (page.listed, row.listed) != (true.listed, sum(true.listed)):
            yield "a page of the rank counts is wrong about who has enough rounds"
        end = row.high
    if end != LAST:
        yield "a page of the rank counts is missing"
