"""How much work a node takes on. It refuses the rest quickly, which is better than a time-out later.

Each route has places of its own, so a crowd at one keeps nobody from another. There are so few that whoever
has one is answered in time, even by a slow database. The others wait outside, where nothing has been done
for them yet, so that they can still be told to come back.
"""

import asyncio
from math import ceil, isinf
from sys import maxsize

from ladderhall.core.refusal import Refusal

PLACES = 64
PLACES_FOR_MATCHES = 512
"""For what belongs to a match that is being played."""
WAIT_SECONDS = 0.5


class Places:
    """Use it as an async context manager."""

    def __init__(self, count: float, retry_after: int) -> None:
        self._free = asyncio.Semaphore(maxsize if isinf(count) else ceil(count))
        self._retry_after = retry_after

    @property
    def full(self) -> bool:
        return self._free.locked()

    async def __aenter__(self) -> None:
        # A timer would cost every request.
        if not self.full:
            await self._free.acquire()
            return
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            raise Refusal("too_many_requests.busy", retry_after=self._retry_after) from None

    async def __aexit__(self, *_: object) -> None:
        self._free.release()


class Capacity:
    def __init__(self, times: float) -> None:
        self._times = times
        self._places: dict[tuple[object, bool], Places] = {}

    def places(self, route: object, for_a_match: bool) -> Places:
        if (own := self._places.get((route, for_a_match))) is None:
            count, retry_after = (PLACES_FOR_MATCHES, 1) if for_a_match else (PLACES, 2)
            own = self._places[route, for_a_match] = Places(count * self._times, retry_after)
        return own
