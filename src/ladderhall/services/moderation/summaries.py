"""Brings the console's summaries up to date, a little at a time."""

from ladderhall.services.hall import Work
from ladderhall.services.updates import Alarm
from ladderhall.store.summaries import activity, due, meetings, names

# A short write and then a pause, so that a backlog never delays moves.
_PAUSE = 20


def behind(work: Work) -> list[str]:
    return due.kinds(work.db, work.now, meetings_since(work))


def update(work: Work, kind: str) -> None:
    if kind == "activity":
        activity.update_some(work.db, work.now)
    elif kind == "meetings":
        meetings.update_some(work.db, meetings_since(work))
    else:
        names.update_some(work.db)
    work.updates.append(Alarm(work.now + _PAUSE))


def meetings_since(work: Work) -> int:
    return work.now - work.hall.rulebook.moderation.win_trading.within
