"""The keys of a mode's `queue`."""

from typing import Annotated

from pydantic import Field, StrictInt

from ladderhall.rulebook.durations import MINUTE, SECOND, Duration, PositiveDuration
from ladderhall.rulebook.section import Amount, Count, Section


class RangeRules(Section):
    start: Amount = 100
    step: Amount = 100
    every: PositiveDuration = 30 * SECOND
    any_after: Duration = 3 * MINUTE


class Requirement(Section):
    """Finished matches of the same game, in any mode, with one of these numbers of players."""

    matches: Count = 1
    players: Annotated[tuple[StrictInt, ...], Field(min_length=1)]


class QueueRules(Section):
    requires: Requirement | None = None
    min_people: Count = 2
    bots_after: Duration | None = None
    range: RangeRules | None = None
    expires_after: PositiveDuration | None = None
    hint_after: Duration = MINUTE
    cancel_offline_after: PositiveDuration = 15 * SECOND
