"""Entries, and the standings and rank counts that change with them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, exists, func, insert, select, text, update

from ladderhall.core.matches.record import Reason
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions, rank_counts
from ladderhall.store.ladders.rank_counts import RankKey
from ladderhall.store.schema import entries, players, seasons, standings


@dataclass(frozen=True, slots=True)
class Entry:
    """`rating` is the unrounded one after it, on a ladder that has ratings."""

    at: int
    player: str
    ladder: str
    season: str | None
    match: str
    round: int | None
    reason: Reason
    change: int
    rounds: int = 0
    matches: int = 0
    rating: float | None = None
    deviation: float | None = None
    volatility: float | None = None


@dataclass(frozen=True, slots=True)
class Posting:
    """An entry, the score that its standing starts from if it is the first, and where placement stands."""

    entry: Entry
    start: int
    lifetime: int = 0
    placed: bool = True


class Posted(NamedTuple):
    id: int
    entry: Entry
    score: int


class StandingChange(NamedTuple):
    """Entries of one standing that were posted together, and that standing afterwards."""

    entries: list[Entry]
    score: int
    rounds: int
    matches: int


class _Totals(NamedTuple):
    score: int
    rounds: int = 0
    matches: int = 0
    placed: bool = False


_FIELDS = [field.name for field in fields(Entry)]
_TOTALS = select(standings.c.player, *(standings.c[name] for name in _Totals._fields)).where(
    *(standings.c[name] == bindparam(name) for name in ("ladder", "edition", "season")),
    standings.c.player.in_(bindparam("players")),
)
_SAVE_STANDING = text("""
    INSERT INTO standings (ladder, edition, season, player, start, score, rounds, matches, lifetime, placed)
    VALUES (:ladder, :edition, :season, :player, :start, :score, :rounds, :matches, :lifetime, :placed)
    ON CONFLICT (ladder, edition, season, player) DO UPDATE SET score = excluded.score,
        rounds = excluded.rounds, matches = excluded.matches, lifetime = excluded.lifetime,
        placed = excluded.placed
""")
_ADD_ENTRY = insert(entries).inline()
_DELETED = select(players.c.id).where(players.c.id.in_(bindparam("players")), players.c.deleted)
_OF_MATCH = select(entries).filter_by(match=bindparam("match"))


def post(db: Db, postings: Sequence[Posting]) -> list[StandingChange]:
    """A few statements for each board, however many postings it has."""
    by_board: defaultdict[tuple[str, str], dict[str, list[Posting]]] = defaultdict(dict)
    for posting in postings:
        entry = posting.entry
        by_board[entry.ladder, entry.season or ""].setdefault(entry.player, []).append(posting)
    return [moved for board in sorted(by_board) for moved in _post_to_board(db, *board, by_board[board])]


def carry(db: Db, posting: Posting) -> tuple[int, list[StandingChange]]:
    """A late rating change also moves what its player took into later seasons.

    Gives the rating with which they left the posting's own season, and those later standings.
    """
    entry, s = posting.entry, standings.c
    changes: Counter[RankKey] = Counter()
    own = {"ladder": entry.ladder, "edition": editions.number(db, entry.ladder), "player": entry.player}
    later = select(standings).filter_by(**own)
    found = db.execute(later.where(s.season > entry.season).order_by(s.season))
    # Where the seasons once had another length, a past quarter's id can sort after this month's.
    rows = [row for row in found if ("Q" in row.season) == ("Q" in (entry.season or ""))]
    placed = posting.placed and not _deleted(db, [entry.player])
    for old in rows:
        moved = update(standings).filter_by(season=old.season, **own)
        scores = {"start": old.start + entry.change, "score": old.score + entry.change}
        db.execute(moved.values(lifetime=posting.lifetime, placed=placed, **scores))
        changes[RankKey(old.ladder, old.edition, old.season, old.score, old.rounds)] -= old.placed
        changes[RankKey(old.ladder, old.edition, old.season, scores["score"], old.rounds)] += placed
    rank_counts.change(db, changes)
    return rows[0].start if rows else posting.start, [
        StandingChange([replace(entry, season=old.season)], old.score + entry.change, old.rounds, old.matches)
        for old in rows
    ]


def take_off_open_boards(db: Db, player: str) -> None:
    s = standings.c
    closed = exists().where(
        seasons.c.ladder == s.ladder, seasons.c.season == s.season, seasons.c.closed_at.is_not(None)
    )
    unplacing = update(standings).filter_by(player=player, placed=True).where(~closed).values(placed=False)
    rows = db.execute(unplacing.returning(s.ladder, s.edition, s.season, s.score, s.rounds))
    rank_counts.change(db, Counter({RankKey(*row): -1 for row in rows}))


def of_match(db: Db, match: str) -> list[Entry]:
    return [posted.entry for posted in posted_since(db, match, 0)]


def last_of_match(db: Db, match: str) -> int:
    """The id of its newest entry, or 0."""
    return max((row.id for row in db.execute(_OF_MATCH, {"match": match})), default=0)


def posted_since(db: Db, match: str, last: int) -> list[Posted]:
    """A match's entries after that one, oldest first."""
    rows = sorted(db.execute(_OF_MATCH, {"match": match}), key=lambda row: row.id)
    return [Posted(row.id, _entry(row), row.score) for row in rows if row.id > last]


def of_player(db: Db, player: str, ladder: str | None, before: int | None, limit: int) -> list[Posted]:
    """Newest first."""
    query = select(entries).where(entries.c.player == player, editions.ENTRY_COUNTS)
    if ladder is not None:
        query = query.where(entries.c.ladder == ladder)
    if before is not None:
        query = query.where(entries.c.id < before)
    return [
        Posted(row.id, _entry(row), row.score)
        for row in db.execute(query.order_by(entries.c.id.desc()).limit(limit))
    ]


def penalty(db: Db, match: str, player: str) -> Entry:
    return _entry(db.execute(select(entries).filter_by(match=match, player=player, reason="leave")).one())


def change_by_match(db: Db, player: str, matches: Collection[str]) -> dict[str, int]:
    query = select(entries.c.match, func.sum(entries.c.change)).where(
        entries.c.player == player, entries.c.match.in_(matches)
    )
    return {match: int(change) for match, change in db.execute(query.group_by(entries.c.match))}


def _deleted(db: Db, ids: Collection[str]) -> set[str]:
    return set(db.scalars(_DELETED, {"players": list(ids)}))


def _post_to_board(
    db: Db, ladder: str, season: str, by_player: Mapping[str, list[Posting]]
) -> list[StandingChange]:
    edition, deleted = editions.number(db, ladder), _deleted(db, by_player)
    board = {"ladder": ladder, "edition": edition, "season": season}
    found = db.execute(_TOTALS, board | {"players": list(by_player)})
    stored = {player: _Totals(*totals) for player, *totals in found.all()}
    changes: Counter[RankKey] = Counter()
    entry_rows, standing_rows, moved = [], [], []
    for player, own in sorted(by_player.items()):
        score, rounds, matches, placed = stored.get(player) or _Totals(own[0].start)
        changes[RankKey(ladder, edition, season, score, rounds)] -= placed
        for entry in (posting.entry for posting in own):
            score, rounds, matches = score + entry.change, rounds + entry.rounds, matches + entry.matches
            row = {name: getattr(entry, name) for name in _FIELDS}
            entry_rows.append(row | {"season": season, "round": entry.round or 0, "score": score})
        new = _Totals(score, rounds, matches, own[-1].placed and player not in deleted)
        changes[RankKey(ladder, edition, season, score, rounds)] += new.placed
        standing_rows.append(
            board | new._asdict() | {"player": player, "start": own[0].start, "lifetime": own[-1].lifetime}
        )
        moved.append(StandingChange([posting.entry for posting in own], score, rounds, matches))
    db.execute(_SAVE_STANDING, standing_rows)
    db.execute(_ADD_ENTRY, entry_rows)
    rank_counts.change(db, changes)
    return moved


def _entry(row: Row[Any]) -> Entry:
    stored = Entry(*(getattr(row, name) for name in _FIELDS))
    return replace(stored, season=stored.season or None, round=stored.round or None)
