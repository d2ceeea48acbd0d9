"""Events, and the webhooks that carry them."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, Serial, metadata

events = Table(
    "events",
    metadata,
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("type", Text, nullable=False),
    Column("data", Text, nullable=False),
    # Null for one that was stored before revision 0002, whose id is its cursor.
    Column("id", Id),
    Index("events_by_id", "id"),
)

# Each row has some events of one write, until they are numbered.
unnumbered_events = Table(
    "unnumbered_events",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("body", Text, nullable=False),
)

# The ids under which the database that a restore replaced had sent events, for when they happen again.
former_event_ids = Table(
    "former_event_ids",
    metadata,
    Column("id", Id, primary_key=True),
    Column("former", Id, nullable=False),
    Index("former_event_ids_by_former", "former"),
)

# One row at most. Its id is still a cursor, since all that follows it is kept.
last_removed_event = Table(
    "last_removed_event",
    metadata,
    Column("id", Id, primary_key=True),
    Column("number", BigInteger, nullable=False),
)

# One row, in a hall that was restored, for as long as the events that followed are kept.
last_restore = Table(
    "last_restore",
    metadata,
    Column("newest_event", BigInteger, primary_key=True, autoincrement=False),
)

# The keys that have read the feed since then.
feed_readers = Table("feed_readers", metadata, Column("key", Id, primary_key=True))

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("url", Text, nullable=False),
    # Separated by spaces, and empty for every type.
    Column("types", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # The last event that it has taken up.
    Column("position", BigInteger, nullable=False),
    Column("old_secret", Text),
    Column("old_secret_until", BigInteger),
    Column("stopped_by", Text),
    Column("replay_after", BigInteger, nullable=False),
    Column("replay_until", BigInteger, nullable=False),
    Column("replay_of", Text, nullable=False),
    Column("delivered_at", BigInteger),
    Column("failing_since", BigInteger),
    # Nothing is sent before then. While a probe is under way, this is the end of its lease.
    Column("throttled_until", BigInteger),
    # How many more events must get through one at a time before it is sent several at once again.
    Column("probes_left", Integer, nullable=False, server_default="0"),
    # The request that last changed its secret.
    Column("rotation", Id),
)

# Only those that have not succeeded. A removed webhook's rows may be many, so they go with their events.
deliveries = Table(
    "deliveries",
    metadata,
    Column("webhook", Id, primary_key=True),
    Column("event", BigInteger, primary_key=True, autoincrement=False),
    Column("attempts", Integer, nullable=False),
    Column("tried_at", BigInteger, nullable=False),
    # The next attempt, which is also the end of a running one's lease. Null once it is given up.
    Column("wake_at", BigInteger),
    Column("error", Text),
    Index("deliveries_by_wake", "webhook", "wake_at"),
    Index("deliveries_by_event", "event"),
)
