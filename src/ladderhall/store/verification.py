"""Adds up standings, rank counts and wallets from their ledgers, to compare them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import func, or_, select, union_all

from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, rank_counts
from ladderhall.store.ladders.buckets import sort_key
from ladderhall.store.ladders.rank_counts import BoardId
from ladderhall.store.schema import coin_entries, entries, standings, wallets
from ladderhall.store.schema import rank_counts as rank_count_rows

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True, slots=True)
class Verification:
    entries: int
    standings: int
    faults: list[str]
    pending: Sequence[str] = ()
    """The ladders that could not be compared with their results, since they are being rated again."""


def verify(db: Db) -> Verification:
    entry_count, standing_count = (
        db.execute(select(func.count()).select_from(table).where(counted)).scalar_one()
        for table, counted in (
            (entries, editions.counts(entries)),
            (standings, editions.is_current(standings)),
        )
    )
    return Verification(
        entry_count,
        standing_count,
        [
            *_standing_faults(db),
            *_count_faults(db),
            *_wallet_faults(db),
        ],
    )


def _standing_faults(db: Db) -> Iterator[str]:
    s, e = standings.c, entries.c
    both = union_all(
        select(s.ladder, s.season, s.player, (s.score - s.start).label("score"), s.rounds, s.matches).where(
            editions.is_current(standings)
        ),
        select(e.ladder, e.season, e.player, -e.change, -e.rounds, -e.matches).where(
            editions.counts(entries)
        ),
    ).subquery()
    key = (both.c.ladder, both.c.season, both.c.player)
    gaps = {name: func.sum(both.c[name]) for name in ("score", "rounds", "matches")}
    query = select(*key, *gaps.values()).group_by(*key).having(or_(*(gap != 0 for gap in gaps.values())))
    for ladder, season, player, *found in db.execute(query.order_by(*key)):
        off = ", ".join(f"{name} by {int(gap):+}" for name, gap in zip(gaps, found, strict=True) if gap)
        yield f"{_board(ladder, season)}: the standing of {player} differs from the ledger in {off}"


def _count_faults(db: Db) -> Iterator[str]:
    s, counts = standings.c, rank_count_rows.c
    counted = select(counts.ladder, counts.edition, counts.season).where(editions.is_current(rank_count_rows))
    boards = {BoardId(*row) for row in db.execute(counted.distinct())}
    query = select(s.ladder, s.edition, s.season, s.player, s.score, s.rounds, s.placed, s.place)
    rows = db.execute(query.where(editions.is_current(standings)).execution_options(yield_per=_ROWS_AT_ONCE))
    for ladder, edition, season, player, score, rounds, placed, place in rows:
        board = BoardId(ladder, edition, season)
        if placed:
            boards.add(board)
        if place != (board.prefix + sort_key(score, rounds, player) if placed else None):
            yield f"{_board(ladder, season)}: the standing of {player} is out of order"
    for board in sorted(boards):
        yield from (f"{_board(board.ladder, board.season)}: {f}" for f in rank_counts.faults(db, board))


def _wallet_faults(db: Db) -> Iterator[str]:
    c = coin_entries.c
    both = union_all(select(wallets), select(c.player, -c.prize, -c.purchased)).subquery()
    differs = or_(func.sum(both.c.prize) != 0, func.sum(both.c.purchased) != 0)
    for player in db.scalars(
        select(both.c.player).group_by(both.c.player).having(differs).order_by(both.c.player)
    ):
        yield f"the wallet of {player} differs from the coin ledger"


def _board(ladder: str, season: str) -> str:
    return f"{ladder} {season}".strip()
