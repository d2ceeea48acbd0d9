"""A challenge: one player's offer of a match to another, or to whoever opens its link.

It is open until it is accepted, declined, cancelled or expired, and never changes after that.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import DAY, HOUR, MINUTE
from ladderhall.rulebook.matches import Pace

ChallengeState: TypeAlias = Literal["open", "accepted", "declined", "cancelled", "expired"]

LASTS: dict[Pace, int] = {"live": 20 * MINUTE, "correspondence": 7 * DAY}
MOST_OPEN, MOST_RECEIVED = 10, 20
# Of those that were not accepted, in any `WINDOW`. Two people who keep playing pester nobody.
MOST_SENT, MOST_SENT_TO_ONE, WINDOW = 30, 5, HOUR


class Challenge(Struct, frozen=True):
    """A link has no `opponent` until it is accepted. `seat` is the challenger's, or None to draw it."""

    id: str
    challenger: str
    opponent: str | None
    mode: str
    rated: bool
    seat: int | None
    link: bool
    created_at: int
    expires_at: int
    state: ChallengeState = "open"
    match: str | None = None
    closed_at: int | None = None
    hidden: bool = False
    """Its opponent has blocked the challenger, to whom it looks like one that is never answered."""
    attended: bool = False
    """It is for a live table and was made from an open socket, so it needs one to be accepted."""
    request: str | None = None

    @property
    def terms(self) -> tuple[object, ...]:
        return self.opponent, self.mode, self.rated, self.seat

    @property
    def players(self) -> list[str]:
        return [self.challenger, *filter(None, [self.opponent])]

    @property
    def audience(self) -> list[str]:
        return [self.challenger] if self.hidden else self.players

    def state_at(self, now: int) -> ChallengeState:
        """Its timer may be a moment late."""
        return "expired" if self.state == "open" and now >= self.expires_at else self.state

    def require_open(self, now: int) -> None:
        if (state := self.state_at(now)) != "open":
            raise Refusal("challenge_closed.state", state=state)


def require_not_pestering(unaccepted: Sequence[Challenge], opponent: str | None, now: int) -> None:
    """`unaccepted` are the challenger's of the last `WINDOW`, the oldest first."""
    to_them = [each for each in unaccepted if opponent and each.opponent == opponent]
    for sent, most in ((to_them, MOST_SENT_TO_ONE), (unaccepted, MOST_SENT)):
        if len(sent) >= most:
            seconds = -((now - sent[-most].created_at - WINDOW) // 1000)
            raise Refusal(
                "too_many_requests.challenges",
                same_player=sent is to_them,
                minutes=-(-seconds // 60),
                retry_after=seconds,
            )
