"""Spaces commits out while many players are moving.

A commit costs as much as three moves do, whatever it holds. So on a busy server each waits until a moment
after the last one began. A caller who is alone never waits, and nor does a server at full load, whose commits
last longer than that moment.
"""

from math import inf

# Moves come at random, so one lone move does not show that the crowd has gone.
_CROWD_LASTS_SECONDS = 0.05


class Pacing:
    """Times are in seconds."""

    def __init__(self, spacing: float) -> None:
        self._spacing = spacing
        self._began_at = self._shared_at = -inf

    def begin(self, now: float, jobs: int) -> None:
        self._began_at = now
        if jobs > 1:
            self._shared_at = now

    def wait(self, now: float) -> float:
        """Before the next commit."""
        if now - self._shared_at > _CROWD_LASTS_SECONDS:
            return 0
        return max(0, self._began_at + self._spacing - now)
