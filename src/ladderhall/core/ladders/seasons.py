"""Seasons are calendar months or quarters in a ladder's time zone."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from ladderhall.rulebook.ladders import Ladder, SeasonRules

# The test clock ends with the year 9000, well short of what dates can hold.
SEASON_ID = re.compile(r"(?:[1-8][0-9]{3}|9000)-(0[1-9]|1[0-2]|Q[1-4])")


@dataclass(frozen=True, slots=True)
class Season:
    id: str
    name: str
    starts_at: int
    ends_at: int
    days_left: int
    """Today included."""


def season_at(rules: SeasonRules, now: int) -> Season:
    zone = ZoneInfo(rules.zone)
    today = datetime.fromtimestamp(now // 1000, zone).date()
    months = 1 if rules.every == "month" else 3
    first = (today.month - 1) // months * months
    start = datetime(today.year, first + 1, 1, tzinfo=zone)
    end = datetime(today.year + (first + months) // 12, (first + months) % 12 + 1, 1, tzinfo=zone)
    if rules.every == "month":
        season_id, name = f"{start:%Y-%m}", f"{start:%B %Y}"
    else:
        season_id, name = f"{start.year}-Q{first // 3 + 1}", f"Q{first // 3 + 1} {start.year}"
    starts_at, ends_at = int(start.timestamp()) * 1000, int(end.timestamp()) * 1000
    return Season(season_id, name, starts_at, ends_at, (end.date() - today).days)


def season_id_at(ladder: Ladder, now: int) -> str | None:
    return season_at(ladder.season, now).id if ladder.season else None


def season_named(rules: SeasonRules, season: str) -> Season:
    """A past season, whose id may be from before the rulebook changed how long they are."""
    year, _, part = season.partition("-")
    every, month = ("quarter", int(part[1:]) * 3 - 2) if part.startswith("Q") else ("month", int(part))
    middle = datetime(int(year), month, 15, tzinfo=ZoneInfo(rules.zone))
    return replace(
        season_at(rules.model_copy(update={"every": every}), int(middle.timestamp()) * 1000), days_left=0
    )


def prize_for(ladder: Ladder, place: int) -> int:
    """The coins that a place is paid when its season closes."""
    return next((prize.coins for prize in ladder.prizes if place <= prize.up_to), 0)
