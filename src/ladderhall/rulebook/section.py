"""What every table of the rulebook has in common, and the kinds of value in them."""

from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt
from pydantic_core import PydanticCustomError

zones = cache(available_timezones)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def _known_zone(zone: str) -> str:
    if zone not in zones():
        raise PydanticCustomError("unknown_zone", "no such time zone")
    return zone


Name = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")]
Title = Annotated[str, Field(min_length=1, max_length=64)]
Count = Annotated[StrictInt, Field(ge=1, le=1_000_000)]
Amount = Annotated[StrictInt, Field(ge=0, le=1_000_000)]
Points = Annotated[StrictInt, Field(ge=-1_000_000, le=1_000_000)]
Zone = Annotated[str, AfterValidator(_known_zone)]
