"""Rooms and tournaments."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, metadata, owner

rooms = Table(
    "rooms",
    metadata,
    Column("code", Id, primary_key=True),
    Column("mode", Id, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("wake_at", BigInteger),
    Column("body", Text, nullable=False),
    Index("rooms_by_age", "created_at", "code"),
    Index("rooms_by_wake", "wake_at"),
)

members = Table(
    "members",
    metadata,
    owner("player", primary_key=True, erase=True, export=False),
    Column("room", Id, ForeignKey("rooms.code"), nullable=False),
    Index("members_by_room", "room"),
)

spectators = Table(
    "spectators",
    metadata,
    Column("match", Id, ForeignKey("matches.id"), primary_key=True),
    owner("player", primary_key=True, erase=True),
    Index("spectators_by_player", "player"),
)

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
