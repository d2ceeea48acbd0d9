"""Tournaments, and who is still in each."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, metadata, owner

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

contenders = Table(
    "contenders",
    metadata,
    Column("tournament", Id, ForeignKey("tournaments.id"), primary_key=True),
    owner("player", primary_key=True, erase=True, export=False),
    Index("contenders_by_player", "player"),
)
