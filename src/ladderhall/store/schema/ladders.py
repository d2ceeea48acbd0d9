"""The ledger, what follows from it, and imports of past matches.

An import writes a ladder's standings, counts and ratings anew, as an `edition` that nothing reads until
it is published. Every query of those tables must keep to the edition that `store.ladders.editions` gives.
"""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, Serial, metadata, owner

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
    # Its player's score and unrounded rating just after it.
    Column("score", BigInteger, nullable=False),
    Column("rating", Double),
    Column("deviation", Double),
    Column("volatility", Double),
    # The import that brought it, or 0, and what it then adds to its player's count of rated matches.
    Column("edition", BigInteger, nullable=False, server_default="0"),
    Column("lifetime", Integer),
    Index("entries_by_edition", "ladder", "edition", "id"),
    Index("entries_once", "match", "player", "round", "reason", "ladder", unique=True),
    Index("entries_by_player", "player", "id"),
)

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
    Index("standings_by_player", "player", "ladder", "edition", "season"),
)
Index(
    "standings_in_order",
    standings.c.ladder,
    standings.c.edition,
    standings.c.season,
    standings.c.placed,
    standings.c.score.desc(),
    standings.c.rounds.desc(),
    standings.c.player,
    # With these, a page of the board is read from the index alone.
    standings.c.matches,
    standings.c.lifetime,
)

# How many placed standings have each score and round count, so that a rank needs no count of all above it.
rank_counts = Table(
    "rank_counts",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Id, primary_key=True),
    Column("score", BigInteger, primary_key=True, autoincrement=False),
    Column("rounds", Integer, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# The same by score alone, as a large season has a hundred thousand pairs of score and round count.
score_counts = Table(
    "score_counts",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Id, primary_key=True),
    Column("score", BigInteger, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# The same by rounds and the lowest score of a band, to take away those who have too few rounds for a place.
band_counts = Table(
    "band_counts",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Id, primary_key=True),
    Column("rounds", Integer, primary_key=True, autoincrement=False),
    Column("score", BigInteger, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

ratings = Table(
    "ratings",
    metadata,
    Column("ladder", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True, autoincrement=False),
    owner("player", primary_key=True),
    Column("value", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    # `Rating.lifetime`: rated matches over all seasons.
    Column("matches", Integer, nullable=False),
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
    Index("seasons_by_ladder", "ladder", "season", unique=True),
    Index("seasons_by_wake", "wake_at"),
)

# A row is never deleted, so that no id is given out twice.
imports = Table(
    "imports",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("ladder", Id, nullable=False),
    # "staging", "published" or "dropped".
    Column("state", Text, nullable=False),
    # Of what the file said, however it was spelled.
    Column("digest", Id, nullable=False),
    # The ladder's last live entry before it, or 0.
    Column("after_entry", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("imports_by_ladder", "ladder", "state", "id"),
)

# A few hundred matches to a row, since only export and the next import read them. They hold no names.
imported_matches = Table(
    "imported_matches",
    metadata,
    Column("edition", BigInteger, ForeignKey("imports.id"), primary_key=True, autoincrement=False),
    Column("first", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)
