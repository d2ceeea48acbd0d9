"""The keys for reports, win trading, and the voice recordings that reports carry."""

from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from ladderhall.rulebook.durations import DAY, MINUTE, SECOND, PositiveDuration
from ladderhall.rulebook.section import Count, Section


class WinTradingRules(Section):
    within: PositiveDuration = 30 * DAY
    streak: Count = 10


class RepeatRules(Section):
    within: PositiveDuration = 7 * DAY
    rated: Annotated[StrictInt, Field(ge=0, le=1000)] = 5


class ModerationRules(Section):
    reports_per_day: Count = 20
    win_trading: WinTradingRules = WinTradingRules()
    repeats: RepeatRules = RepeatRules()


class RecordingRules(Section):
    length: PositiveDuration = 30 * SECOND
    max_kib: Annotated[StrictInt, Field(ge=32, le=16_384)] = 1024
    attach_within: PositiveDuration = 5 * MINUTE
    kept_for: PositiveDuration = 30 * DAY

    @model_validator(mode="after")
    def _attached_once(self) -> Self:
        if self.kept_for < self.attach_within:
            raise ValueError("kept_for must be at least as long as attach_within")
        return self
