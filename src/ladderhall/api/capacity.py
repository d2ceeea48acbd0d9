"""How much work a node takes on. It refuses the rest quickly, which is better than a time-out later.

Each route has places of its own, so a crowd at one keeps nobody from another. There are so few that whoever
has one is answered in time, even by a slow database. The others wait outside, where nothing has been done
for them yet, so that they can still be told to come back.

A request whose write waits for a lock steps aside, so that one busy ladder or room cannot fill a route.
"""

import asyncio
from contextlib import nullcontext
from math import ceil, isinf
from sys import maxsize
from typing import Literal

from ladderhall.core.refusal import Refusal
from ladderhall.node.writer import when_held_up

PLACES = 64
PLACES_FOR_MATCHES = 512
"""For what belongs to a match that is being played."""
PLACES_ASIDE = 256
"""For each route's requests that wait for a lock. Any more keep their places."""
WAIT_SECONDS = 0.5

_AT_ONCE = nullcontext()


class Places:
    def __init__(self, count: float, aside: float, retry_after: int) -> None:
        self.free = asyncio.Semaphore(maxsize if isinf(count) else ceil(count))
        self.free_aside = aside
        self.retry_after = retry_after

    @property
    def full(self) -> bool:
        return self.free.locked()


class Place:
    """One request's, as an async context manager."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._state: Literal["out", "in", "aside"] = "out"

    async def __aenter__(self) -> None:
        places = self._places
        try:
            # A timer would cost every request.
            async with asyncio.timeout(WAIT_SECONDS) if places.full else _AT_ONCE:
                await places.free.acquire()
        except TimeoutError:
            raise Refusal("too_many_requests.busy", retry_after=places.retry_after) from None
        self._state, self._token = "in", when_held_up.set(self._step_aside)

    async def __aexit__(self, *_: object) -> None:
        if self._state == "in":
            self._places.free.release()
        else:
            self._places.free_aside += 1
        self._state = "out"
        when_held_up.reset(self._token)

    def _step_aside(self) -> None:
        if self._state == "in" and self._places.free_aside >= 1:
            self._state = "aside"
            self._places.free_aside -= 1
            self._places.free.release()


class Capacity:
    def __init__(self, times: float) -> None:
        self._times = times
        self._places: dict[tuple[object, bool], Places] = {}

    def places(self, route: object, for_a_match: bool) -> Places:
        if (own := self._places.get((route, for_a_match))) is None:
            count, retry_after = (PLACES_FOR_MATCHES, 1) if for_a_match else (PLACES, 2)
            own = Places(count * self._times, PLACES_ASIDE * self._times, retry_after)
            self._places[route, for_a_match] = own
        return own
