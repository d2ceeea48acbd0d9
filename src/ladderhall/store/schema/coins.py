"""The coin ledger, wallets, and what has been bought."""

from sqlalchemy import BigInteger, CheckConstraint, Column, Index, Integer, Table, Text

from ladderhall.store.schema.base import Id, Serial, metadata, owner

coin_entries = Table(
    "coin_entries",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    owner("player"),
    Column("reason", Text, nullable=False),
    # What makes it happen once: a season and a player, a purchase's id, and so on.
    Column("once", Id, nullable=False, info={"private": True}),
    Column("prize", BigInteger, nullable=False),
    Column("purchased", BigInteger, nullable=False),
    # The ladder, the tournament, the plate or the other player.
    Column("subject", Id),
    Column("season", Id),
    Column("place", Integer),
    Index("coin_entries_once", "reason", "once", unique=True),
    Index("coin_entries_by_player", "player", "id"),
)

wallets = Table(
    "wallets",
    metadata,
    owner("player", primary_key=True),
    # Below 0, it is a debt: a prize was taken back after it had been spent.
    Column("prize", BigInteger, nullable=False),
    Column("purchased", BigInteger, nullable=False),
    CheckConstraint("purchased >= 0", name="never_overdrawn"),
)
