"""Tournaments, their entrants and pairings, and what they have yet to hear of."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text, text

from ladderhall.store.schema.base import Id, Serial, metadata, owner


def _tournament() -> Column[str]:
    return Column("tournament", Id, ForeignKey("tournaments.id"), primary_key=True)


def _where(name: str, condition: str, *columns: str) -> Index:
    return Index(name, "tournament", *columns, sqlite_where=text(condition), postgresql_where=text(condition))


tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("state", Text, nullable=False),
    Column("schedule", Id),
    Column("starts_at", BigInteger, nullable=False),
    Column("entrants", Integer, nullable=False),
    Column("wake_at", BigInteger),
    Column("body", Text, nullable=False),
    Index("tournaments_by_start", "starts_at", "id"),
    Index("tournaments_by_state", "state"),
    Index("tournaments_by_wake", "wake_at"),
    Index("scheduled_once", "schedule", "starts_at", unique=True),
)

entrants = Table(
    "entrants",
    metadata,
    _tournament(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("team", Id),
    # Its merit, negated so that the standings are in the index's order. Null if it is struck from them.
    Column("behind", BigInteger),
    Column("tie", Integer, nullable=False),
    Column("free_since", BigInteger),
    Column("match", Id),
    Column("body", Text, nullable=False),
    Index("entrants_by_rank", "tournament", "behind", "tie", "number"),
    _where("entrants_by_team", "team IS NOT NULL", "team"),
    _where("entrants_free", "free_since IS NOT NULL", "free_since", "number"),
    _where("entrants_playing", "match IS NOT NULL", "behind", "tie", "number"),
)

entrant_players = Table(
    "entrant_players",
    metadata,
    _tournament(),
    owner("player", primary_key=True),
    Column("number", Integer, nullable=False),
    Column("contending", Boolean, nullable=False),
    Index("entrant_players_by_player", "player", "contending", "tournament"),
)

pairings = Table(
    "pairings",
    metadata,
    _tournament(),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("undecided", Boolean, nullable=False),
    Column("wake_at", BigInteger),
    Column("body", Text, nullable=False),
    _where("pairings_undecided", "undecided", "round", "position"),
    _where("pairings_by_wake", "wake_at IS NOT NULL", "wake_at", "round", "position"),
)

pairing_matches = Table(
    "pairing_matches",
    metadata,
    Column("match", Id, primary_key=True),
    Column("round", Integer, nullable=False),
    Column("position", Integer, nullable=False),
)

# It has no foreign key, whose check would lock the tournament's row.
tournament_news = Table(
    "tournament_news",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tournament", Id, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject", Id, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("tournament_news_in_order", "tournament", "id"),
)
