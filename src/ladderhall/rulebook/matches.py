"""The keys for playing a match: its length, clocks, absences and bots, and how long its replay is kept."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, StrictBool, model_validator

from ladderhall.rulebook.durations import DAY, HOUR, MINUTE, SECOND, Duration, Lifetime, PositiveDuration
from ladderhall.rulebook.section import Count, Points, Section

Leaving: TypeAlias = Literal["leave", "forfeit", "refused"]


class DeciderRules(Section):
    game: str
    move: PositiveDuration = 10 * SECOND


class MatchRules(Section):
    first_to: Count | None = None
    rounds: Count | None = None
    interval: Duration = 5 * SECOND
    ties: Literal["share", "round_wins"] = "share"
    decider: DeciderRules | None = None

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if (self.first_to is None) == (self.rounds is None):
            raise ValueError("give either first_to or rounds")
        return self


class ClockRules(Section):
    move: PositiveDuration
    bank: Duration = 0
    phases: dict[str, PositiveDuration] = Field(default_factory=dict)
    timeout: Literal["away", "autoplay"] = "away"


class AbsenceRules(Section):
    left_after: PositiveDuration = 5 * SECOND
    cover: Literal["bot", "autoplay", "clock"] = "bot"
    resume: Literal["return", "connect"] = "return"
    leave: Leaving = "leave"
    forfeit_after: PositiveDuration | None = None
    needs_screen: StrictBool = False
    deserted: Literal["play_on", "pause", "decide"] = "play_on"
    deserted_after: PositiveDuration = MINUTE
    void_in: tuple[str, ...] = ()
    rejoin_within: PositiveDuration = 2 * HOUR
    abandon_after: Duration = 2 * MINUTE

    def against_bots(self) -> "AbsenceRules":
        """Playing on is for the sake of other people. With none, the game waits for its player."""
        if self.deserted != "play_on":
            return self
        waiting = {
            "deserted": "pause",
            "deserted_after": SECOND,
            "cover": "clock",
            "resume": "connect",
            "rejoin_within": max(self.rejoin_within, DAY),
        }
        return self.model_copy(update=waiting)

    @property
    def longest_pause(self) -> int:
        return max(self.rejoin_within, self.forfeit_after or 0)


class BotRules(Section):
    level: str | None = None
    ratings: dict[str, Points] = Field(default_factory=dict)


class ReplayRules(Section):
    kept_for: Lifetime = 90 * DAY
