"""How much work a node takes on. It refuses the rest at once, which is better than a time-out later."""

import re
from collections.abc import Callable

from starlette.types import ASGIApp, Receive, Scope, Send

from ladderhall.api.problems import problem_response
from ladderhall.core.refusal import Refusal

MOST_UNDER_WAY = 4096
# The rest of the room is kept for matches that are being played.
MOST_FOR_NEWCOMERS = 1024
# A few are always slow, such as uploads. This many mean that the node is behind.
MOST_LATE = 128
LATE_SECONDS = 2

_FOR_A_MATCH = re.compile(r"/v1/(matches/.+|ladders/[^/]+/results/.+|tickets/[^/]+/accept|me)|/healthz")


class Capacity:
    """Counts the requests and the opening sockets that are under way."""

    def __init__(self, times: float, clock: Callable[[], float]) -> None:
        self.most = MOST_UNDER_WAY * times
        self.most_for_newcomers = MOST_FOR_NEWCOMERS * times
        self._clock = clock
        self._under_way = 0
        self._by_second: dict[int, int] = {}

    @property
    def crowded(self) -> bool:
        """Whether only those who are playing may enter."""
        if self._under_way >= self.most_for_newcomers:
            return True
        if self._under_way < MOST_LATE:
            return False
        since = int(self._clock()) - LATE_SECONDS
        return sum(count for second, count in self._by_second.items() if second < since) >= MOST_LATE

    def enter(self, put_off: bool) -> int:
        """Gives what `leave` needs. A newcomer to a crowded node is `put_off`, and told to wait longer."""
        if put_off or self._under_way >= self.most:
            raise Refusal("too_many_requests.busy", retry_after=2 if put_off else 1)
        second = int(self._clock())
        self._under_way += 1
        self._by_second[second] = self._by_second.get(second, 0) + 1
        return second

    def leave(self, second: int) -> None:
        self._under_way -= 1
        self._by_second[second] -= 1
        if not self._by_second[second]:
            del self._by_second[second]


class WithinCapacity:
    """Middleware. A socket is counted by its session, from its hello to its welcome."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        capacity: Capacity = scope["app"].state.quotas.capacity
        try:
            entered = capacity.enter(capacity.crowded and not _FOR_A_MATCH.fullmatch(scope["path"]))
        except Refusal as refusal:
            return await problem_response(refusal)(scope, receive, send)
        try:
            return await self._app(scope, receive, send)
        finally:
            capacity.leave(entered)
