"""Deleted accounts that are still being erased."""

from sqlalchemy import BigInteger, Column, Table

from ladderhall.store.schema.base import Id, metadata, owner

# A row lasts for seconds, while a deleted account's name is erased from its past.
erasures = Table(
    "erasures",
    metadata,
    owner("player", primary_key=True, export=False),
    # The last of each that has been dealt with.
    Column("seat", BigInteger, nullable=False),
    Column("ticket", Id, nullable=False),
    Column("wake_at", BigInteger, nullable=False),
)
