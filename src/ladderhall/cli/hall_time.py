"""The time that a command goes by."""

from ladderhall.services.hall import Hall
from ladderhall.store.cluster import outages


def hall_time(hall: Hall) -> int:
    """Now, or where the test clock stood if the hall was last served on it."""
    with hall.database.read() as db:
        return outages.test_time(db) or hall.clock.now()
