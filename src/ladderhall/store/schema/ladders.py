"""Each ladder's record, the ledger, and the standings that follow from them.

A rebuild writes a ladder's standings, counts and ratings anew, as an `edition` that nothing reads until it is
published. Every query of those tables must keep to the edition that `store.ladders.editions` gives.
"""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, text

from ladderhall.store.schema.base import Id, Serial, metadata, owner

ladders = Table(
    "ladders",
    metadata,
    Column("id", Id, primary_key=True),
    Column("edition", BigInteger, nullable=False),
    # The last that was given to an item of its record, or to a correction.
    Column("last_number", BigInteger, nullable=False),
    Column("basis", Text, nullable=False),
    # The edition that is being written, and the real time at which its writer counts as dead.
    Column("staging", BigInteger),
    Column("leased_until", BigInteger),
    # The latest edit that is left to a rebuild, if any is.
    Column("pending", Text),
)

# A row is never deleted, so that no id is given out twice.
editions = Table(
    "editions",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ladder", Id, nullable=False),
    # "staging", "published" or "dropped".
    Column("state", Text, nullable=False),
    # Of what an import's file said, however it was spelled. It is empty for any other rebuild.
    Column("digest", Id, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # Once it is published: the last of its entries that has been announced, and when to go on.
    Column("announced", BigInteger),
    Column("wake_at", BigInteger),
    Index("editions_by_ladder", "ladder", "state", "id"),
    Index("editions_by_wake", "wake_at"),
)

formulas = Table(
    "formulas",
    metadata,
    Column("id", Id, primary_key=True),
    Column("body", Text, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Id, nullable=False),
    # The import that brought it, or 0.
    Column("edition", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Index("results_by_id", "id", "ladder", unique=True),
    sqlite_with_rowid=False,
)

# The newest items of a ladder with ratings, each with its players' states before it.
recent_results = Table(
    "recent_results",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# What has changed since a rebuild began, for it to catch up with.
record_changes = Table(
    "record_changes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ladder", Id, nullable=False),
    Column("body", Text, nullable=False),
)

# The replies to amendments and adjustments, so that a repeat gets the same one.
edit_receipts = Table(
    "edit_receipts",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("id", Id, primary_key=True),
    Column("digest", Id, nullable=False),
    Column("body", Text, nullable=False),
)

# Players whom imports created. One exists only once one of their imports is published.
imported_players = Table(
    "imported_players",
    metadata,
    owner("player", primary_key=True, export=False),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Index("imported_players_by_edition", "edition", "player"),
    sqlite_with_rowid=False,
)

_LIVE, _STAGED = text("edition = 0"), text("edition > 0")
entries = Table(
    "entries",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    owner("player"),
    Column("ladder", Id, nullable=False),
    # Keys cannot hold nulls: no season is "" and no round is 0.
    Column("season", Id, nullable=False),
    # An imported match has no row in `matches`.
    Column("match", Id, nullable=False),
    Column("round", Integer, nullable=False),
    Column("reason", Text, nullable=False),
    Column("change", BigInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("matches", Integer, nullable=False),
    # Its player's score just after it.
    Column("score", BigInteger, nullable=False),
    # The rebuild that brought it, or 0.
    Column("edition", BigInteger, nullable=False, server_default="0"),
    # Why a correction was made, and a number that keeps it apart from others of the same match.
    Column("cause", Text),
    Column("edit", BigInteger, nullable=False, server_default="0"),
    Column("note", Text),
    Index("entries_by_edition", "edition", "id", sqlite_where=_STAGED, postgresql_where=_STAGED),
    Index(
        "entries_once",
        *("match", "player", "round", "reason", "ladder", "season", "edit"),
        unique=True,
        sqlite_where=_LIVE,
        postgresql_where=_LIVE,
    ),
    Index("entries_by_player", "player", "id"),
)

_PLACED = text("place IS NOT NULL")
standings = Table(
    "standings",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Id, primary_key=True),
    owner("player", primary_key=True),
    Column("start", BigInteger, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("matches", Integer, nullable=False),
    # Rated matches over all seasons so far, and whether they complete placement.
    Column("lifetime", Integer, nullable=False),
    Column("placed", Boolean, nullable=False),
    Column("since", BigInteger, nullable=False, server_default="0"),
    # Null on a points ladder.
    Column("peak", BigInteger),
    # While it is placed: its board and its `buckets.sort_key`, as one text. No other index can then tempt
    # a planner, and neither database seeks well over columns that are sorted in different directions.
    Column("place", Id, info={"private": True}),
    Index("standings_by_player", "player", "ladder", "edition", "season"),
    Index("standings_in_order", "place", "rounds", sqlite_where=_PLACED, postgresql_where=_PLACED),
)

IS_UNCOUNTED = text("min_rounds = 0")
# Each row is a `buckets.Page`, for the sort keys from `low` up to `high`.
rank_counts = Table(
    "rank_counts",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Id, primary_key=True),
    Column("low", Id, primary_key=True),
    Column("high", Id, nullable=False),
    Column("min_rounds", Integer, nullable=False),
    Column("listed", Integer, nullable=False),
    Column("buckets", Integer, nullable=False),
    Column("counts", Text, nullable=False),
    Column("bounds", Text, nullable=False, server_default=""),
    Index("rank_counts_uncounted", "ladder", sqlite_where=IS_UNCOUNTED, postgresql_where=IS_UNCOUNTED),
)

_WAKES = text("wake_at IS NOT NULL")
ratings = Table(
    "ratings",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    owner("player", primary_key=True),
    Column("body", Text, nullable=False),
    # When it next decays, or its player is to be warned.
    Column("wake_at", BigInteger),
    Index("ratings_by_player", "player"),
    Index("ratings_by_wake", "wake_at", sqlite_where=_WAKES, postgresql_where=_WAKES),
)

seasons = Table(
    "seasons",
    metadata,
    Column("id", Id, primary_key=True),
    Column("ladder", Id, nullable=False),
    Column("season", Id, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    Column("wake_at", BigInteger),
    Column("closed_at", BigInteger),
    # What a place needed when it closed.
    Column("min_rounds", Integer),
    # Its winners in order, once an import or a new model has changed its board. Those move no coins.
    Column("winners", Text),
    Index("seasons_by_ladder", "ladder", "season", unique=True),
    Index("seasons_by_wake", "wake_at"),
)

prizes = Table(
    "prizes",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("season", Id, primary_key=True),
    owner("player", primary_key=True),
    # Null once a correction has taken them out of the prizes.
    Column("place", Integer),
    Column("coins", BigInteger, nullable=False),
    # "paid", "held" for a moderator's decision, or "withheld" by one.
    Column("state", Text, nullable=False),
    # How many coin entries it has made.
    Column("payments", Integer, nullable=False),
    Index("prizes_by_state", "state"),
)
