"""The keys for playing a match: its length, clocks, absences and bots, and how long its replay is kept."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, StrictBool, StrictInt, model_validator

from ladderhall.rulebook.durations import DAY, HOUR, MINUTE, SECOND, Duration, Lifetime, PositiveDuration
from ladderhall.rulebook.section import Count, Points, Section

Leaving: TypeAlias = Literal["leave", "forfeit", "refused"]
Pace: TypeAlias = Literal["live", "correspondence"]
OfferKind: TypeAlias = Literal["draw", "rematch"]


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
    """A move has its own time, and then draws on a reserve: `bank` for a round, or `total` for the match."""

    move: PositiveDuration | None = None
    bank: Duration = 0
    total: PositiveDuration | None = None
    increment: Duration = 0
    phases: dict[str, PositiveDuration] = Field(default_factory=dict)
    timeout: Literal["away", "autoplay", "forfeit"] = "away"
    first_move: PositiveDuration | None = None
    lag: Duration = 500

    @property
    def forfeits(self) -> bool:
        return self.timeout == "forfeit"

    @property
    def longest_turn(self) -> int:
        return max([self.move or 0, *self.phases.values()]) + (self.total or self.bank)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.move is None and self.total is None:
            raise ValueError('give move, such as "30s", or total for the whole match, such as "5m"')
        if self.total and self.bank:
            raise ValueError("give either bank, which refills every round, or total, which never does")
        if self.increment and not self.total:
            raise ValueError("increment is added to total, so give total too")
        if self.move is None and not self.forfeits:
            raise ValueError(
                'once total is gone there is no time to move in; give move, or timeout = "forfeit"'
            )
        if self.first_move and not self.forfeits:
            raise ValueError('first_move aborts a match, which needs timeout = "forfeit"')
        if self.lag > 2 * SECOND:
            raise ValueError('lag must be at most "2s", since a client can make itself seem slow')
        return self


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


class CorrespondenceRules(Section):
    # A player's whole list goes out in one reply, and a holiday steps all of it in one write.
    max_matches: Annotated[StrictInt, Field(ge=1, le=200)] = 50
    holiday_days: Annotated[StrictInt, Field(ge=0, le=365)] = 30


class ReplayRules(Section):
    kept_for: Lifetime = 90 * DAY
