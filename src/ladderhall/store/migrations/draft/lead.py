import json

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    _end_shelving()


def _end_shelving() -> None:
    """A shelved table's clocks are out of date, so it must end as one that no installed game can play."""
    db = op.get_bind()
    shelved = db.execute(sa.text("SELECT id, body FROM matches WHERE shelved_at IS NOT NULL")).all()
    for match, body in shelved:
        changed = json.dumps(json.loads(body) | {"game_version": -1}, separators=(",", ":"))
        db.execute(sa.text("UPDATE matches SET body = :body WHERE id = :id"), {"body": changed, "id": match})
    op.drop_column("matches", "shelved_at")
