"""Counts a board anew, a page at a time, when it has just begun or its `min_rounds` has changed."""

from ladderhall.services.hall import Work
from ladderhall.services.rulebook import effective
from ladderhall.services.updates import Alarm
from ladderhall.store.ladders import rank_counts, seasons

_PAUSE = 5


def recount_due(work: Work, ladder: str) -> None:
    if found := rank_counts.first_uncounted(work.db, ladder):
        board, page = found
        rank_counts.recount(work.db, board, page, _min_rounds(work, ladder, board.season))
        work.updates.append(Alarm(work.now + _PAUSE))


def _min_rounds(work: Work, ladder: str, season: str) -> int:
    """By the stored rules, since this server may have yet to restart with them."""
    rules = (effective.of_season(work, ladder, season) if season else None) or effective.newest(work, ladder)
    return seasons.closed(work.db, ladder).get(season) or (rules.board.min_rounds if rules else 1)
