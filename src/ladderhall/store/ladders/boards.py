"""Standings in order: score, then more rounds, then player id.

The counts say how many stand above a place, and which scores anyone on the board has. So only a page's own
standings are read, and for a rank those that tie with it in both score and rounds.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from operator import gt, lt
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Executable,
    Table,
    Text,
    and_,
    asc,
    bindparam,
    desc,
    func,
    or_,
    select,
)

from ladderhall.store.accounts.players import PLAYER_COLUMNS, Player
from ladderhall.store.database.queries import Query, among, given
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.ladders.rank_counts import BAND
from ladderhall.store.schema import band_counts, players, rank_counts, score_counts, standings

_ABOVE_EVERY_SCORE = 2**63 - 1
# A statement can hold only so many values.
_TIES_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class Board:
    ladder: str
    season: str | None
    min_rounds: int


class Place(NamedTuple):
    score: int
    rounds: int
    player: str

    @property
    def order(self) -> tuple[int, int, str]:
        """Lower is better."""
        return -self.score, -self.rounds, self.player


class Standing(Struct, frozen=True):
    player: Player
    score: int
    rounds: int = 0
    matches: int = 0
    lifetime: int = 0
    placed: bool = False

    @property
    def place(self) -> Place:
        return Place(self.score, self.rounds, self.player.id)


def _on_board(table: Table) -> ColumnElement[bool]:
    return and_(editions.of_bound_ladder(table), table.c.season == bindparam("season"))


def _players_in(table: Table, *where: ColumnElement[bool]) -> ColumnElement[Any]:
    return (
        select(func.coalesce(func.sum(table.c.players), 0)).where(_on_board(table), *where).scalar_subquery()
    )


_s, _c = standings.c, rank_counts.c
_SCORE, _ROUNDS, _MIN_ROUNDS = (
    bindparam(name, type_=BigInteger) for name in ("score", "rounds", "min_rounds")
)
_STANDINGS = select(*PLAYER_COLUMNS, *(_s[name] for name in Standing.__struct_fields__[1:])).join_from(
    standings, players
)
# With no column that the board's index lacks, SQLite would read all of that index to find a few players.
_OF_PLAYERS = Query(_STANDINGS.add_columns(_s.start).where(_on_board(standings), among(_s.player)))
_IS_LISTED = and_(_on_board(standings), _s.placed, _s.rounds >= _MIN_ROUNDS)
_LISTED = _STANDINGS.where(_IS_LISTED)
# The limit tells PostgreSQL how few they are, or it would read every player for the join. No index has this
# order, so it cannot be tempted to walk the whole board either.
_WITH_SCORES = (
    select(*(_s[name] for name in Standing.__struct_fields__))
    .where(_IS_LISTED, _s.score.in_(bindparam("scores")))
    .order_by(-_s.score)
    .limit(bindparam("limit"))
    .subquery()
)
_ALL_WITH_SCORES = select(*PLAYER_COLUMNS, *list(_WITH_SCORES.c)[1:]).join_from(_WITH_SCORES, players)


class _Direction:
    """The statements that read on from a place, down the board or up it."""

    def __init__(self, down: bool) -> None:
        self.down = down
        past, back = (lt, gt) if down else (gt, lt)
        onward, by_id = (desc, asc) if down else (asc, desc)
        with_score = _LISTED.where(_s.score == _SCORE).order_by(onward(_s.rounds), by_id(_s.player))
        self.first_with_score = with_score.limit(bindparam("limit"))
        self.next_with_score = self.first_with_score.where(
            ~back(_s.rounds, _ROUNDS), or_(past(_s.rounds, _ROUNDS), back(_s.player, bindparam("player")))
        )
        self.next_ties = (
            select(_c.score, _c.players)
            .where(_on_board(rank_counts), past(_c.score, _SCORE), _c.rounds >= _MIN_ROUNDS)
            .order_by(onward(_c.score))
            .limit(bindparam("limit"))
        )


_DOWN, _UP = _Direction(down=True), _Direction(down=False)
_p = given("places", number=BigInteger(), score=BigInteger(), rounds=BigInteger(), player=Text()).c
_SHORT_WITH_SCORE = _players_in(rank_counts, _c.score == score_counts.c.score, _c.rounds < _MIN_ROUNDS)
_SHORT_IN_BAND = select(func.coalesce(func.sum(_SHORT_WITH_SCORE), 0)).where(
    _on_board(score_counts),
    score_counts.c.score > _p.score,
    score_counts.c.score < _p.score.bitwise_and(-BAND) + BAND,
)
_TIED_AHEAD = select(func.count()).where(
    _on_board(standings), _s.placed, _s.score == _p.score, _s.rounds == _p.rounds, _s.player < _p.player
)
# All with a higher score, less those who are short of rounds, and then those ahead with the same score.
_AHEAD = Query(
    select(
        _players_in(score_counts, score_counts.c.score > _p.score)
        - _players_in(band_counts, band_counts.c.score > _p.score, band_counts.c.rounds < _MIN_ROUNDS)
        - _SHORT_IN_BAND.scalar_subquery()
        + _players_in(rank_counts, _c.score == _p.score, _c.rounds > _p.rounds)
        + _TIED_AHEAD.scalar_subquery()
    )
    .order_by(_p.number)
    .select_from(_p.number.table)
)


def standings_of(db: Db, board: Board, ids: Collection[str]) -> dict[str, Standing]:
    return {row[0]: _standing(row[:-1]) for row in _OF_PLAYERS.run(db, **_bound(board, ids=ids))}


def every_season_of(db: Db, ladder: str, player: str) -> dict[str, Standing]:
    own = _STANDINGS.add_columns(standings.c.season).where(editions.of(standings, ladder))
    return {row.season: _standing(row[:-1]) for row in db.execute(own.where(standings.c.player == player))}


def seasons(db: Db, ladder: str) -> list[str]:
    """Those with standings, the latest first. One index look-up each, where DISTINCT would read every row."""
    latest = select(func.max(standings.c.season)).where(editions.of(standings, ladder))
    found = [db.scalar(latest)]
    while found[-1]:
        found.append(db.scalar(latest.where(standings.c.season < found[-1])))
    return [season for season in found if season]


def page(db: Db, board: Board, after: Place | None, limit: int) -> list[Standing]:
    return _read_on(db, board, _DOWN, after, limit)


def above(db: Db, board: Board, place: Place, limit: int) -> list[Standing]:
    """The nearest rows above a place, the best first."""
    return _read_on(db, board, _UP, place, limit)[::-1]


def listed(db: Db, board: Board, ids: Collection[str]) -> list[Standing]:
    """Those of these players who have a place, the best first."""
    found = standings_of(db, board, ids).values()
    placed = (row for row in found if row.placed and row.rounds >= board.min_rounds)
    return sorted(placed, key=lambda row: row.place.order)


def rank(db: Db, board: Board, place: Place) -> int:
    return ranks(db, board, [place])[0]


def ranks(db: Db, board: Board, places: Sequence[Place]) -> list[int]:
    """Of places on the board, in any order."""
    numbered = [(number, *place) for number, place in enumerate(places)]
    return [1 + int(ahead) for (ahead,) in _AHEAD.run(db, **_bound(board, places=numbered))] if places else []


def _read_on(db: Db, board: Board, way: _Direction, after: Place | None, limit: int) -> list[Standing]:
    # Of two lower bounds on the rounds, SQLite may seek to the weaker.
    tied = replace(board, min_rounds=after.rounds) if after and not way.down else board
    found = _read(db, way.next_with_score, tied, limit=limit, **after._asdict()) if after else []
    last = after.score if after else _ABOVE_EVERY_SCORE
    while len(found) < limit and (scores := _next_scores(db, board, way, last, limit - len(found))):
        # Only the last score can have more players than there is room for.
        last = scores.pop()
        whole = _read(db, _ALL_WITH_SCORES, board, scores=scores, limit=limit) if scores else []
        found += sorted(whole, key=lambda row: row.place.order, reverse=not way.down)
        found += _read(db, way.first_with_score, board, score=last, limit=limit - len(found))
    return found


def _next_scores(db: Db, board: Board, way: _Direction, last: int, room: int) -> list[int]:
    """The nearest first, and no more than it takes to fill the room."""
    scores, ties = set(), db.execute(way.next_ties, _bound(board, score=last, limit=min(room, _TIES_AT_ONCE)))
    for score, tied in ties.all():
        if room <= 0:
            break
        scores.add(score)
        room -= tied
    return sorted(scores, reverse=way.down)


def _read(db: Db, query: Executable, board: Board, **values: object) -> list[Standing]:
    return [_standing(row) for row in db.execute(query, _bound(board, **values)).all()]


def _bound(board: Board, **values: object) -> dict[str, object]:
    return {"ladder": board.ladder, "season": board.season or "", "min_rounds": board.min_rounds, **values}


def _standing(row: Sequence[Any]) -> Standing:
    return Standing(Player(*row[: len(PLAYER_COLUMNS)]), *row[len(PLAYER_COLUMNS) :])
