"""Gives correspondence tables back the time that outages took.

An outage steps every live table at once, but these may be 100,000. So each notes the last outage that it
allows for, and whoever next reads it adds the rest. Its timer then fires early, and is set again.
"""

from collections.abc import Collection, Mapping

from ladderhall.core.matches.table import engine, holds
from ladderhall.core.matches.table.inputs import Downtime
from ladderhall.services.hall import Work
from ladderhall.store.cluster import outages
from ladderhall.store.matches import tables
from ladderhall.store.matches.tables import Stored


def missed(work: Work, loaded: Mapping[str, Stored]) -> dict[str, Downtime]:
    """For those of these tables that have missed any."""
    seen = {
        match: last
        for match, stored in loaded.items()
        if (last := stored.table.last_outage) is not None and stored.table.live
    }
    if not seen or not (later := outages.lengths_after(work.db, min(seen.values()))):
        return {}
    grace, newest = work.hall.rulebook.outages.grace, later[-1][0]
    # A clock that was set back is no downtime.
    return {
        match: Downtime(
            newest, sum(lasted + grace for number, lasted in later if number > last and lasted > 0)
        )
        for match, last in seen.items()
        if last < newest
    }


def load(work: Work, ids: Collection[str]) -> dict[str, Stored]:
    """Tables to show, with the deadlines that their next step will give them."""
    loaded = tables.load(work.db, ids)
    for match, downtime in missed(work, loaded).items():
        stored = loaded[match]
        table = engine.after_downtime(stored.table, downtime)
        loaded[match] = Stored(table, stored.rules, stored.wake_at)
    for match, stored in loaded.items():
        if stored.table.held_at is not None:
            loaded[match] = Stored(holds.resumed(stored.table, work.now), stored.rules, stored.wake_at)
    return loaded
