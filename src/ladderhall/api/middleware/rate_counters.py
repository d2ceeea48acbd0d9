"""Token buckets for rate limits, in bounded memory."""

from collections.abc import Callable
from math import ceil
from typing import Generic, TypeVar

from ladderhall.core.refusal import Refusal

T = TypeVar("T")

GENERATION = 32_768


class Recent(Generic[T]):
    """A map of the most recently stored keys.

    One that is stored again stays, so new keys evict no busy one.
    """

    def __init__(self) -> None:
        self._new: dict[str, T] = {}
        self._old: dict[str, T] = {}

    def __len__(self) -> int:
        return len(self._new) + len(self._old)

    def get(self, subject: str) -> T | None:
        found = self._new.get(subject)
        return self._old.get(subject) if found is None else found

    def put(self, subject: str, value: T) -> None:
        self._new[subject] = value
        if len(self._new) >= GENERATION:
            self._old, self._new = self._new, {}

    def forget(self, subject: str) -> None:
        self._new.pop(subject, None)
        self._old.pop(subject, None)


class Rate:
    """A bucket per subject, each kept as one number: the time at which it will be full again.

    `limit` names it in the refusal.
    """

    def __init__(
        self, limit: str, per_second: float, burst: int, times: float, clock: Callable[[], float]
    ) -> None:
        self._limit = limit
        self._cost = 1 / (per_second * times)
        # A bucket holds at least one, however far the rates are turned down.
        self._slack = max(0.0, burst / per_second - self._cost) + self._cost / 1000
        self._clock = clock
        self._full_at: Recent[float] = Recent()

    def take(self, subject: str, match: str | None = None) -> None:
        """Takes one token, or refuses. A refusal uses no token."""
        if not self._cost:
            return
        now = self._clock()
        full_at = max(now, self._full_at.get(subject) or now)
        early = full_at - now - self._slack
        self._full_at.put(subject, full_at if early > 0 else full_at + self._cost)
        if early > 0:
            raise Refusal(
                "too_many_requests.rate",
                limit=self._limit,
                seconds=ceil(early),
                match=match,
                retry_after=ceil(early),
            )
