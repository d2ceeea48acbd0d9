"""Counts of what is stored and depends on a part of the rulebook."""

from sqlalchemy import ColumnElement, distinct, func, select

from ladderhall.store.database.transactions import Db
from ladderhall.store.ladders import editions
from ladderhall.store.matches import tables
from ladderhall.store.schema import coin_entries, events, matches, seats, standings


def replays(db: Db, ended_after: int | None, ended_by: int | None = None) -> int:
    return _count(db, *_between(matches.c.log_closed_at, ended_after, ended_by))


def events_up_to(db: Db, number: int, after: int | None, by: int | None = None) -> int:
    return _count(db, events.c.number <= number, *_between(events.c.at, after, by))


def players_on(db: Db, ladder: str) -> int:
    query = select(func.count(distinct(standings.c.player))).where(editions.of(standings, ladder))
    return db.execute(query).scalar_one()


def players_in(db: Db, ladder: str, season: str | None) -> int:
    return _count(db, editions.of(standings, ladder), standings.c.season == (season or ""))


def ranked_in(db: Db, ladder: str, season: str, min_rounds: int) -> int:
    ranked = standings.c.placed, standings.c.rounds >= min_rounds
    return _count(db, editions.of(standings, ladder), standings.c.season == season, *ranked)


def plate_owners(db: Db) -> dict[str, int]:
    query = select(coin_entries.c.subject, func.count()).filter_by(reason="plate")
    return dict(db.execute(query.group_by(coin_entries.c.subject)).all())


def live_by_rules(db: Db) -> dict[str, int]:
    query = select(matches.c.rules, func.count()).where(tables.LIVE).group_by(matches.c.rules)
    return dict(db.execute(query).all())


def paused_by_mode(db: Db) -> dict[str, int]:
    query = select(seats.c.mode, func.count(distinct(seats.c.match))).join_from(matches, seats)
    query = query.where(matches.c.state == "paused").group_by(seats.c.mode)
    return dict(db.execute(query).all())


def _between(at: ColumnElement[int], after: int | None, by: int | None) -> list[ColumnElement[bool]]:
    return [at.is_not(None) if after is None else at > after, *([] if by is None else [at <= by])]


def _count(db: Db, *conditions: ColumnElement[bool]) -> int:
    return db.execute(select(func.count()).where(*conditions)).scalar_one()
