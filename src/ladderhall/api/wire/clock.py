"""The test clock."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(slots=True)
class Now:
    now: datetime
