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
    op.create_index("tokens_by_expiry", "tokens", ["expires_at"])
    op.add_column("seats", sa.Column("was_offline", sa.Boolean))
    op.add_column("notices", sa.Column("stale_at", sa.BigInteger))
    op.execute("""
        UPDATE notices SET stale_at = CASE WHEN acknowledged THEN at ELSE at + 31536000000 END
        WHERE acknowledged OR kind IN ('away', 'check_in', 'match_due', 'no_show', 'cancelled')
    """)
    op.create_index("notices_by_staleness", "notices", ["stale_at"])
