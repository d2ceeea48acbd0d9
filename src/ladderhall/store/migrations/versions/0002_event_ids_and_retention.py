"""Event ids that survive a restore, retention of stale rows, and the remembered rulebook."""

import json
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
# Of the first release's bundled rulebook, as that release stored it.
_FIRST_BUNDLED = "33055d464b63f9fa35901460383e9726ad4b35ecb0a5e952646160abe0048858"


def upgrade() -> None:
    _identify_events()
    _throttle_webhooks()
    _erase_and_prune()
    _remember_the_rulebook()
    _end_shelving()
    _allow_second_reports()
    _recognise_repeated_rotations()
    _follow_searchers_sockets()
    _mark_idle_seats()
    op.rename_table("bulletins", "outbox")
    op.rename_table("excuses", "grace_periods")


def _identify_events() -> None:
    op.add_column("events", sa.Column("id", _ID))
    op.create_index("events_by_id", "events", ["id"])
    op.create_table(
        "former_event_ids", sa.Column("id", _ID, primary_key=True), sa.Column("former", _ID, nullable=False)
    )
    op.create_index("former_event_ids_by_former", "former_event_ids", ["former"])
    op.create_table(
        "last_removed_event",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "last_restore", sa.Column("newest_event", sa.BigInteger, primary_key=True, autoincrement=False)
    )
    op.create_table("feed_readers", sa.Column("key", _ID, primary_key=True))


def _throttle_webhooks() -> None:
    op.add_column("webhooks", sa.Column("throttled_until", sa.BigInteger))
    op.add_column("webhooks", sa.Column("probes_left", sa.Integer, nullable=False, server_default="0"))


def _erase_and_prune() -> None:
    op.create_table(
        "erasures",
        sa.Column("player", _ID, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("seat", sa.BigInteger, nullable=False),
        sa.Column("tournament", _ID, nullable=False),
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


def _remember_the_rulebook() -> None:
    op.add_column("rulebook", sa.Column("bundled", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("rulebook", sa.Column("changes", sa.Integer, nullable=False, server_default="0"))
    body = op.get_bind().scalar(sa.text("SELECT body FROM rulebook"))
    if body and sha256(body.encode()).hexdigest() == _FIRST_BUNDLED:
        op.execute("UPDATE rulebook SET bundled = TRUE")


def _follow_searchers_sockets() -> None:
    op.add_column("tickets", sa.Column("had_socket", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tickets", sa.Column("held_until", sa.BigInteger))
    op.execute(
        "UPDATE tickets SET had_socket = TRUE WHERE state = 'waiting' AND NOT by_server AND cancel_at IS NULL"
    )


def _mark_idle_seats() -> None:
    op.add_column("seats", sa.Column("idle", sa.Boolean, nullable=False, server_default=sa.false()))


def _allow_second_reports() -> None:
    op.drop_index("reports_once", "reports")
    op.create_index("reports_by_reporter", "reports", ["reporter", "at"])


def _recognise_repeated_rotations() -> None:
    op.add_column("webhooks", sa.Column("rotation", _ID))


def _end_shelving() -> None:
    """A shelved table's clocks are out of date, so it must end as one that no installed game can play."""
    db = op.get_bind()
    shelved = db.execute(sa.text("SELECT id, body FROM matches WHERE shelved_at IS NOT NULL")).all()
    for match, body in shelved:
        changed = json.dumps(json.loads(body) | {"game_version": -1}, separators=(",", ":"))
        db.execute(sa.text("UPDATE matches SET body = :body WHERE id = :id"), {"body": changed, "id": match})
    op.drop_column("matches", "shelved_at")
