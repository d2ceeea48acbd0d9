"""How long a message takes to a client and back, timed by pings so that the client cannot just claim it."""

from statistics import median_low

PING = b"lag"
_PING_EVERY = 2_000
_KEPT = 5


class RoundTrips:
    def __init__(self) -> None:
        self._times: list[int] = []
        self._asked_at: int | None = None
        self._answered = True

    def ask(self, now: int) -> bool:
        """Whether to send a ping now."""
        if not self._answered or (self._asked_at is not None and 0 <= now - self._asked_at < _PING_EVERY):
            return False
        self._asked_at, self._answered = now, False
        return True

    def answered(self, now: int) -> int:
        """Gives the median of the last few, in milliseconds, so that one slow answer does not raise it."""
        if not self._answered and self._asked_at is not None:
            self._times = [*self._times[1 - _KEPT :], max(0, now - self._asked_at)]
            self._answered = True
        return median_low(self._times or [0])
