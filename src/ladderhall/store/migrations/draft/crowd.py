"""Erasing in parts, and pruning."""

import sqlalchemy as sa
from alembic import op

_Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("player", _Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("seat", sa.BigInteger, nullable=False),
        sa.Column("tournament", _Id, nullable=False),
        sa.Column("wake_at", sa.BigInteger, nullable=False),
    )
    op.create_index("spectators_by_player", "spectators", ["player"])
