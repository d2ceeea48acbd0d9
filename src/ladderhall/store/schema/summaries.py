"""What `store.summaries` keeps. All of it follows from other tables."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text, text

from ladderhall.store.schema.base import Id, Serial, metadata

_STALE = text("body IS NULL")
activity_summaries = Table(
    "activity_summaries",
    metadata,
    # The length of a period, or 0 for a slot.
    Column("step", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    # Null while a slot that has changed waits for the timer.
    Column("body", Text),
    Index("activity_summaries_stale", "at", sqlite_where=_STALE, postgresql_where=_STALE),
)

# The ranked results between two players.
meetings = Table(
    "meetings",
    metadata,
    Column("pair", Id, primary_key=True),
    Column("longest_streak", Integer, nullable=False),
    Column("last_at", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Index("meetings_by_streak", "longest_streak"),
    Index("meetings_by_age", "last_at"),
)

# Matches that have ended or changed since `meetings` was brought up to date.
new_meetings = Table(
    "new_meetings",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("match", Id, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    # Who sat in it before it was amended.
    Column("former", Text),
)

# `meetings` may lack matches that began before this. With no row, it lacks none.
meetings_since = Table(
    "meetings_since", metadata, Column("at", BigInteger, primary_key=True, autoincrement=False)
)

# Each ending of each player's `indexed_name`, folded.
name_endings = Table(
    "name_endings",
    metadata,
    Column("ending", Id, primary_key=True),
    Column("player", Id, primary_key=True),
    sqlite_with_rowid=False,
)
