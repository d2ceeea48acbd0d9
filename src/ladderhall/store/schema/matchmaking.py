"""Tickets, challenges, parties and rooms."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text, text

from ladderhall.store.schema.base import Id, metadata, owner


def _only(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


tickets = Table(
    "tickets",
    metadata,
    Column("id", Id, primary_key=True),
    # An export finds them by their bodies, which name the whole party.
    owner("player", erase=True, export=False),
    Column("mode", Id, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("match", Id),
    Column("closed_at", BigInteger),
    Column("wake_at", BigInteger),
    Column("pool", Id, nullable=False),
    Column("preferred", Id, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("proposal", Id),
    # In thousandths.
    Column("evenness", Integer),
    Column("body", Text, nullable=False),
    Index("tickets_by_score", "mode", "pool", "score", **_only("state = 'waiting'")),
    Index("tickets_by_age", "mode", "pool", "created_at", **_only("state = 'waiting'")),
    Index(
        "tickets_alike",
        "mode",
        "pool",
        "preferred",
        "score",
        **_only("state = 'waiting' AND preferred != ''"),
    ),
    Index("tickets_by_proposal", "proposal", **_only("proposal IS NOT NULL")),
    Index("tickets_by_close", "closed_at"),
    # It holds all that the estimate of a wait reads.
    Index("tickets_by_mode", "mode", "closed_at", "state", "created_at", **_only("closed_at IS NOT NULL")),
    Index("tickets_by_player", "player", "match"),
    Index("tickets_by_wake", "wake_at"),
)

# Each player of each open ticket.
searchers = Table(
    "searchers",
    metadata,
    owner("player", primary_key=True, export=False),
    Column("ticket", Id, nullable=False),
    Column("mode", Id, nullable=False),
    # Empty for a player's one live search, and the mode for each search in correspondence.
    Column("lane", Id, primary_key=True),
    Index("searchers_by_mode", "mode"),
    sqlite_with_rowid=False,
)

queues = Table(
    "queues",
    metadata,
    Column("id", Id, primary_key=True),
    Column("wake_at", BigInteger),
    Column("swept_at", BigInteger, nullable=False),
    Column("size", Integer, nullable=False),
    Column("traffic", Text, nullable=False),
)

strikes = Table(
    "strikes",
    metadata,
    owner("player", primary_key=True, erase=True),
    Column("subject", Id, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Index("strikes_by_time", "at"),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Id, primary_key=True),
    owner("challenger", erase=True),
    owner("opponent", erase=True, nullable=True),
    Column("mode", Id, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("seat", Integer),
    Column("link", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("match", Id),
    Column("closed_at", BigInteger),
    # In an export, it would tell a player who blocked them.
    Column("hidden", Boolean, nullable=False, info={"private": True}),
    Column("attended", Boolean, nullable=False),
    Column("request", Id, info={"private": True}),
    Column("wake_at", BigInteger, info={"private": True}),
    Index("challenges_by_challenger", "challenger", "closed_at"),
    Index("challenges_by_opponent", "opponent", "closed_at"),
    Index("challenges_by_close", "closed_at", **_only("closed_at IS NOT NULL")),
    Index("challenges_by_wake", "wake_at"),
)

parties = Table(
    "parties",
    metadata,
    Column("id", Id, primary_key=True),
    Column("code", Id, nullable=False),
    Column("wake_at", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Index("parties_by_code", "code", unique=True),
    Index("parties_by_wake", "wake_at"),
)

party_members = Table(
    "party_members",
    metadata,
    owner("player", primary_key=True, erase=True),
    Column("party", Id, ForeignKey("parties.id"), nullable=False),
    Index("party_members_by_party", "party"),
)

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
