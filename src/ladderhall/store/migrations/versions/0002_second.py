"""The second schema."""

from pathlib import Path
from runpy import run_path

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for part in sorted(Path(__file__).parents[1].glob("draft/*.py")):
        run_path(str(part))["upgrade"]()
