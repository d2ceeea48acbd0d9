"""The keys of a mode's `external`, for a game that runs on its own server."""

import re
from typing import Annotated

from pydantic import (
    Field,
    StrictBool,
    field_validator,
)

from ladderhall.rulebook.durations import HOUR, SECOND, PositiveDuration
from ladderhall.rulebook.section import Count, Section


class ExternalRules(Section):
    """For a mode that is played on the game's own server. `url` leads a player from our pages to a match."""

    confirm_within: PositiveDuration = 30 * SECOND
    attempts: Count = 3
    expires_after: PositiveDuration = 2 * HOUR
    guests: StrictBool = False
    url: Annotated[str, Field(max_length=2000)] | None = None

    @field_validator("url")
    @classmethod
    def _harmless(cls, url: str | None) -> str | None:
        scheme = re.fullmatch(r"([a-z][a-z0-9+.-]*)://[^\s\x00-\x1f]+", url or "")
        if url is not None and (scheme is None or scheme[1] in ("javascript", "data", "vbscript", "file")):
            raise ValueError('write an address such as "https://example.com/play/{match}"')
        return url
