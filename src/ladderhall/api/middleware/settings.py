"""The operator's settings for origins, proxies and rate limits."""

from dataclasses import dataclass
from math import inf

NO_RATES = inf


@dataclass(frozen=True, slots=True)
class Admission:
    rates: float = 1.0
    """Multiplies every rate, and the cap on connections that are waiting."""
    trusted_proxies: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    public_origin: str | None = None
    """Where players open the hall, if the operator has said."""
    capacity: float = 1.0
    """Multiplies the number of requests that a node works on at a time."""
