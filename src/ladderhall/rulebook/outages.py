"""The keys for outages, and for many players losing their connections at once."""

from typing import Annotated

from pydantic import Field, StrictInt

from ladderhall.rulebook.durations import SECOND, Duration, PositiveDuration
from ladderhall.rulebook.section import Count, Section


class MassFailureRules(Section):
    within: PositiveDuration = 30 * SECOND
    tables: Count = 5
    percent: Annotated[StrictInt, Field(ge=0, le=100)] = 30


class OutageRules(Section):
    grace: Duration = 30 * SECOND
    mass_failure: MassFailureRules = MassFailureRules()
