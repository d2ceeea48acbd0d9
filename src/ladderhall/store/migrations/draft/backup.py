"""Events get ids that survive a restore, and webhooks can be throttled."""

import sqlalchemy as sa
from alembic import op

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("events", sa.Column("id", Id))
    op.create_index("events_by_id", "events", ["id"])
    op.create_table(
        "former_event_ids",
        sa.Column("id", Id, primary_key=True),
        sa.Column("former", Id, nullable=False),
    )
    op.create_index("former_event_ids_by_former", "former_event_ids", ["former"])
    op.create_table(
        "last_removed_event",
        sa.Column("id", Id, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "last_restore",
        sa.Column("newest_event", sa.BigInteger, primary_key=True, autoincrement=False),
    )
    op.create_table("feed_readers", sa.Column("key", Id, primary_key=True))
    op.add_column("webhooks", sa.Column("throttled_until", sa.BigInteger))
    op.add_column("webhooks", sa.Column("probes_left", sa.Integer, nullable=False, server_default="0"))
