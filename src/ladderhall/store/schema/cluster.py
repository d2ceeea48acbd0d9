"""The nodes, their sockets, their heartbeat and their outages."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, Serial, metadata, owner

nodes = Table(
    "nodes",
    metadata,
    Column("id", Id, primary_key=True),
    Column("beat_at", BigInteger, nullable=False),
    # Set once it has left or been marked dead. The row goes when its connections have.
    Column("gone_since", BigInteger),
)

outbox = Table(
    "outbox",
    metadata,
    Column("node", Id, primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

grace_periods = Table(
    "grace_periods",
    metadata,
    owner("player", primary_key=True, erase=True, export=False),
    Column("until", BigInteger, nullable=False),
)

# The latest beat of any node.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    # Commands keep to the time of a hall that was last served on the test clock.
    Column("test_clock", Boolean, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("began_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
)

drops = Table(
    "drops",
    metadata,
    Column("match", Id, ForeignKey("matches.id"), primary_key=True),
    owner("player", primary_key=True),
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    Column("excused", Boolean, nullable=False),
    # It led to a penalty that has not been refunded.
    Column("charged", Boolean, nullable=False),
    Index("drops_by_player", "player"),
    Index("drops_by_time", "at"),
    Index("drops_owed", "excused", "charged"),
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
