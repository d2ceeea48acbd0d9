"""Players, and how they and operators are known."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, Serial, metadata, owner

players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("avatar", Text, nullable=False),
    Column("plate", Id),
    Column("deleted", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A row lasts for seconds, while a deleted account's name is erased from its past.
erasures = Table(
    "erasures",
    metadata,
    owner("player", primary_key=True, export=False),
    # The last of each that has been dealt with.
    Column("seat", BigInteger, nullable=False),
    Column("tournament", Id, nullable=False),
    Column("wake_at", BigInteger, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Id, primary_key=True),
    owner("player", erase=True, export=False),
    Column("created_at", BigInteger, nullable=False),
    Column("renewed_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    # For a minted token, whose sockets close when it expires.
    Column("wake_at", BigInteger),
    Index("tokens_by_expiry", "expires_at"),
    Index("tokens_by_player", "player"),
    Index("tokens_by_wake", "wake_at"),
)

keys = Table(
    "keys",
    metadata,
    Column("id", Id, primary_key=True),
    Column("digest", Id, nullable=False),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Index("keys_by_digest", "digest", unique=True),
)

connections = Table(
    "connections",
    metadata,
    Column("id", Id, primary_key=True),
    owner("player", erase=True, export=False),
    Column("visible", Boolean, nullable=False),
    # The match that it shows, if its client has said.
    Column("match", Id),
    Column("node", Id, nullable=False),
    # The match whose voice chat it has joined.
    Column("voice", Id),
    Column("session", BigInteger),
    Column("microphone", Boolean),
    Index("connections_by_player", "player"),
    Index("connections_by_node", "node", "player"),
    Index("connections_by_voice", "voice"),
)

notices = Table(
    "notices",
    metadata,
    Column("id", Serial, primary_key=True),
    owner("player", erase=True),
    Column("kind", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("match", Id),
    Column("tournament", Id),
    Column("ladder", Id),
    Column("season", Id),
    Column("place", Integer),
    Column("change", BigInteger),
    Column("acknowledged", Boolean, nullable=False),
    # From when it serves nobody. Null for one that waits to be read however long that takes.
    Column("stale_at", BigInteger, info={"private": True}),
    Index("notices_by_player", "player", "acknowledged"),
    Index("notices_by_staleness", "stale_at"),
)
