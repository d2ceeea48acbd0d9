"""The keys of a mode's `knockout`, and of scheduled tournaments."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from ladderhall.rulebook.durations import MINUTE, SECOND, Duration, PositiveDuration
from ladderhall.rulebook.section import Section, Title, Zone

MOST_ENTRANTS = 1024
Every = Literal["day", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class KnockoutRules(Section):
    check_in: PositiveDuration = 15 * MINUTE
    no_show: PositiveDuration = 5 * MINUTE
    rest: Duration = 20 * SECOND
    seeding: str | None = None
    reconnect: Duration = 30 * SECOND
    search_closes: Duration = 30 * MINUTE


class Schedule(Section):
    """A tournament that comes round by itself."""

    title: Title
    mode: str
    every: Every
    at: Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]
    zone: Zone = "UTC"
    max_entrants: Annotated[StrictInt, Field(ge=2, le=MOST_ENTRANTS)] = MOST_ENTRANTS
