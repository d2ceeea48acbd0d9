"""Which summaries the timer has work on. It is asked often, so it is one statement of index look-ups."""

from sqlalchemy import select

from ladderhall.rulebook.durations import MINUTE
from ladderhall.store.database.queries import Query
from ladderhall.store.database.transactions import Db
from ladderhall.store.summaries import activity, meetings, names

# A burst of results or new players is over before their summaries add to it.
_SETTLES_IN = MINUTE

_KINDS = {"activity": activity.IS_DUE, "meetings": meetings.IS_DUE, "names": names.IS_DUE}
_DUE = Query(select(*_KINDS.values()))


def kinds(db: Db, now: int, meetings_since: int) -> list[str]:
    (row,) = _DUE.run(db, **activity.span(now), settled=now - _SETTLES_IN, meetings_since=meetings_since)
    return [kind for kind, due in zip(_KINDS, row, strict=True) if due]
