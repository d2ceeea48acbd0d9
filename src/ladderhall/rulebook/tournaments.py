"""The keys of a mode's `knockout`, and a tournament's settings, which a schedule and the API share."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, StrictBool, StrictInt, model_validator

from ladderhall.rulebook.durations import MINUTE, SECOND, Duration, PositiveDuration
from ladderhall.rulebook.section import Amount, Points, Section, Title, Zone

FormatName: TypeAlias = Literal["knockout", "double_elimination", "round_robin", "swiss", "arena"]
DrawRule: TypeAlias = Literal["replay", "seed", "organiser"]
Seeding: TypeAlias = Literal["rating", "registration", "random"]
Every = Literal["day", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

MOST_ENTRANTS: dict[FormatName, int] = {
    "knockout": 1024,
    "double_elimination": 1024,
    "round_robin": 200,
    "swiss": 1024,
    "arena": 20_000,
}
LONGEST_ARENA_SECONDS = 30 * 86_400
# The formats that each key is for.
_ONLY_FOR: dict[str, tuple[FormatName, ...]] = {
    "rounds": ("swiss",),
    "lasts": ("arena",),
    "cycles": ("round_robin",),
    "playoff": ("swiss", "round_robin"),
    "best_of": ("knockout", "double_elimination", "round_robin", "swiss"),
    "table_size": ("swiss", "arena"),
}


class KnockoutRules(Section):
    check_in: PositiveDuration = 15 * MINUTE
    no_show: PositiveDuration = 5 * MINUTE
    rest: Duration = 20 * SECOND
    seeding: str | None = None
    reconnect: Duration = 30 * SECOND
    search_closes: Duration = 30 * MINUTE


class EntryRules(Section):
    min_rating: Points | None = None
    max_rating: Points | None = None
    min_matches: Amount = 0
    invited: StrictBool = False

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.min_rating is not None and self.max_rating is not None and self.min_rating > self.max_rating:
            raise ValueError("min_rating is above max_rating, so nobody could enter")
        return self


class TournamentRules(Section):
    title: Title
    mode: str
    format: FormatName = "knockout"
    rounds: Annotated[StrictInt, Field(ge=1, le=50)] | None = None
    lasts: Annotated[StrictInt, Field(ge=1, le=LONGEST_ARENA_SECONDS)] | None = None
    cycles: Annotated[StrictInt, Field(ge=1, le=2)] = 1
    playoff: Annotated[StrictInt, Field(ge=2, le=256)] | None = None
    table_size: Annotated[StrictInt, Field(ge=2, le=16)] | None = None
    best_of: Annotated[StrictInt, Field(ge=1, le=15)] = 1
    draws: DrawRule = "replay"
    seeding: Seeding = "rating"
    check_in: StrictBool | None = None
    entry: EntryRules = EntryRules()
    rated: StrictBool = False
    prizes: Annotated[tuple[Amount, ...], Field(max_length=100, strict=False)] = ()
    max_entrants: Annotated[StrictInt, Field(ge=2, le=max(MOST_ENTRANTS.values()))] | None = None

    @property
    def most_entrants(self) -> int:
        return self.max_entrants or MOST_ENTRANTS[self.format]

    @model_validator(mode="after")
    def _workable(self) -> Self:
        for key, formats in _ONLY_FOR.items():
            if self.format not in formats and getattr(self, key) != TournamentRules.model_fields[key].default:
                raise ValueError(f"{key} is for {' and '.join(formats)}, and this format is {self.format}")
        if self.format == "swiss" and self.rounds is None:
            raise ValueError("a swiss needs rounds, such as 7")
        if self.format == "arena" and self.lasts is None:
            raise ValueError("an arena needs lasts, in seconds, such as 3600")
        if self.most_entrants > (most := MOST_ENTRANTS[self.format]):
            raise ValueError(f"max_entrants is at most {most:,} where the format is {self.format}")
        if self.playoff and self.playoff > self.most_entrants:
            raise ValueError(
                f"a playoff of {self.playoff} needs more than the {self.most_entrants} who may enter"
            )
        if list(self.prizes) != sorted(self.prizes, reverse=True):
            raise ValueError("prizes go from first place down, so none may be larger than the one before")
        return self


class Schedule(TournamentRules):
    """A tournament that comes round by itself."""

    every: Every
    at: Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]
    zone: Zone = "UTC"


def all_play_all(entrants: int) -> int:
    """The rounds that it takes for each to meet every other, two at a table."""
    return entrants - 1 + entrants % 2
