"""Entries. They are only ever added, and those of a standing add up to it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import case, delete, func, literal_column, select

from ladderhall.core.ladders.careers import Gain
from ladderhall.core.ladders.record import Cause
from ladderhall.core.ladders.scoring import Key
from ladderhall.core.matches.record import Reason
from ladderhall.store.database import locks
from ladderhall.store.database.bulk import Insertion, Rows
from ladderhall.store.database.queries import Query, among
from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.schema import entries


@dataclass(frozen=True, slots=True)
class Entry:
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
    cause: Cause | None = None
    note: str | None = None


class Posted(NamedTuple):
    id: int
    entry: Entry
    score: int


Row: TypeAlias = tuple[object, ...]
"""An entry's fields, with "" and 0 for None in its key, and then its `score`, `edition` and `edit`."""

_e = entries.c
_FIELDS = [field.name for field in fields(Entry)]
_ADD = Insertion(entries, *_FIELDS, "score", "edition", "edit")
# Each is spelled as its index is.
_LIVE, _STAGED = _e.edition == literal_column("0"), _e.edition > literal_column("0")
_POSTED = select(_e.id, _e.score, *_e[tuple(_FIELDS)])
_OF_MATCHES = Query(_POSTED.where(among(_e.match), _LIVE))
_LAST_OF_MATCHES = Query(select(_e.match, func.max(_e.id)).where(among(_e.match), _LIVE).group_by(_e.match))
_CORRECTS = _e.cause.is_not(None)


def row(entry: Entry, score: int, edition: int, edit: int = 0) -> Row:
    """`score` is its player's just after it. `edit` keeps one match's corrections apart."""
    e, edit = entry, edit if entry.cause else 0
    counts = e.change, e.rounds, e.matches
    return (
        e.at,
        e.player,
        e.ladder,
        e.season or "",
        e.match,
        e.round or 0,
        e.reason,
        *counts,
        e.cause,
        e.note,
        score,
        edition,
        edit,
    )


def add(db: Db, rows: Rows) -> None:
    _ADD.run(db, rows)


def last_of_matches(db: Db, matches: Collection[str]) -> dict[str, int]:
    """The id of each one's newest entry, or 0."""
    return dict.fromkeys(matches, 0) | dict(_LAST_OF_MATCHES.run(db, ids=matches))


def posted_since(db: Db, last: Mapping[str, int]) -> dict[str, list[Posted]]:
    """Each match's entries after that one, oldest first."""
    found: dict[str, list[Posted]] = {match: [] for match in last}
    for row in map(_posted, sorted(_OF_MATCHES.run(db, ids=last))):
        if row.id > last[row.entry.match]:
            found[row.entry.match].append(row)
    return found


def of_match(db: Db, match: str) -> list[Entry]:
    """Oldest first."""
    return [row.entry for row in posted_since(db, {match: 0})[match]]


def of_player(db: Db, player: str, ladder: str | None, before: int | None, limit: int) -> list[Posted]:
    """Newest first."""
    query = _POSTED.where(_e.player == player, editions.counts(entries))
    if ladder is not None:
        query = query.where(_e.ladder == ladder)
    if before is not None:
        query = query.where(_e.id < before)
    return list(map(_posted, db.execute(query.order_by(_e.id.desc()).limit(limit))))


def gains_of(db: Db, player: str, ladder: str, season: str | None, limit: int) -> list[Gain]:
    """The newest, oldest first."""
    query = select(*(_e[name] for name in Gain._fields)).where(_e.player == player, _e.ladder == ladder)
    query = query if season is None else query.where(_e.season == season)
    rows = db.execute(query.where(editions.counts(entries)).order_by(_e.id.desc()).limit(limit)).all()
    return list(map(Gain._make, reversed(rows)))


def matches_of(db: Db, player: str, ladder: str) -> set[str]:
    """The ids that the player's entries carry."""
    locks.take_one(db, "ladder", ladder)
    query = select(_e.match).where(_e.player == player, _e.ladder == ladder, editions.counts(entries))
    return set(db.scalars(query))


def ladders_of(db: Db, player: str) -> list[str]:
    locks.take_one(db, "player", player)
    return sorted(
        db.scalars(select(_e.ladder).where(_e.player == player, editions.counts(entries)).distinct())
    )


def placed_by_snapshot(db: Db, players: Collection[str], ladder: str, season: str) -> set[str]:
    """Those of these players who have rounds in the season from a snapshot, and none from a match."""
    snapshot = (_e.reason == "correction") & _e.cause.is_(None) & (_e.rounds > 0)
    # When an import adds matches before a snapshot, it takes their rounds back from the snapshot's.
    played = case((snapshot, 0), (_e.cause == "import", 0), else_=_e.rounds)
    query = select(_e.player).where(_e.player.in_(players), _e.ladder == ladder, _e.season == season)
    query = query.where(editions.counts(entries)).group_by(_e.player)
    return set(db.scalars(query.having(func.max(case((snapshot, 1), else_=0)) == 1, func.sum(played) <= 0)))


def change_by_match(db: Db, player: str, matches: Collection[str]) -> dict[str, int]:
    query = select(_e.match, func.sum(_e.change)).where(_e.player == player, _e.match.in_(matches), _LIVE)
    return {match: int(change) for match, change in db.execute(query.group_by(_e.match))}


def totals_of(db: Db, of_editions: Collection[int]) -> dict[Key, tuple[int, int, int]]:
    """What those editions' entries add to each standing."""
    sums = map(func.sum, (_e.change, _e.rounds, _e.matches))
    query = select(_e.player, _e.season, *sums).where(_STAGED, _e.edition.in_(of_editions))
    rows = db.execute(query.group_by(_e.player, _e.season))
    return {(player, season): (int(a), int(b), int(c)) for player, season, a, b, c in rows}


def corrections_of(db: Db, edition: int, after: int, limit: int) -> list[Posted]:
    query = _POSTED.where(_STAGED, _e.edition == edition, _e.id > after, _CORRECTS)
    return list(map(_posted, db.execute(query.order_by(_e.id).limit(limit))))


def corrected_seasons(db: Db, edition: int) -> set[str]:
    return set(db.scalars(select(_e.season).where(_STAGED, _e.edition == edition, _CORRECTS).distinct()))


def unstage_corrections(db: Db, edition: int, players: Sequence[str]) -> None:
    """Only for an edition that has not been published."""
    # Adding nothing keeps the planner to the players' index.
    db.execute(delete(entries).where(_e.player.in_(players), _e.edition + 0 == edition, _CORRECTS))


def _posted(row: Sequence[Any]) -> Posted:
    id_, score, at, player, ladder, season, match, round_, *rest = row
    return Posted(id_, Entry(at, player, ladder, season or None, match, round_ or None, *rest), score)
