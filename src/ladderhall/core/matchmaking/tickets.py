"""A ticket: one or more players who search together, and are never split.

waiting --a group is found--> proposed, in a mode with a ready check, and otherwise matched
proposed --everyone accepts--> matched
proposed --another ticket declines, or does not answer--> waiting, with its place kept
waiting or proposed --> cancelled;  waiting --> expired
"""

from collections.abc import Collection
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

TicketState: TypeAlias = Literal["waiting", "proposed", "matched", "expired", "cancelled"]


class Ticket(Struct, frozen=True, omit_defaults=True):
    id: str
    player: str
    """Who made it, or the first whom a server named."""
    mode: str
    created_at: int
    by_server: bool
    cancel_at: int | None
    """Set while one of its players has no socket."""
    score: int = 0
    """What is compared, which a rating model may know better than it shows."""
    expires_at: int | None = None
    state: TicketState = "waiting"
    seq: int = 0
    waiting: int = 1
    """How many people its group has so far."""
    range: int | None = None
    starts_at: int | None = None
    match: str | None = None
    time_left: int | None = None
    """How long it still had when its group was found, in case that match does not start."""
    failed_starts: int = 0
    had_socket: bool = False
    held_until: int | None = None
    """Set while its countdown is over and its group waits for someone who has dropped."""
    shown_score: int = 0
    expected_wait: int | None = None
    """From `created_at` until its group is found, as it looked when it joined or last came back."""
    others: tuple[str, ...] = ()
    strengths: tuple[int, ...] = ()
    """A party's, in the order of `players`. `score` is their mean."""
    attributes: dict[str, str] = {}
    pool: str = ""
    """Its values of the attributes that must be equal."""
    preferred: tuple[str, ...] = ()
    """Its values of those that are preferred, in the order in which they stop counting."""
    last_opponents: tuple[str, ...] = ()
    first_seats: float = 0
    """Above 0 if its players have lately sat first more than their share."""
    proposal: str | None = None
    accept_by: int | None = None
    accepted: tuple[str, ...] = ()
    group_accepted: int = 0
    """How many people of its whole group have accepted."""
    evenness: float | None = None
    """Of its match: 1 if every side was as likely to win, and 0 if one was certain to."""
    correspondence: bool = False
    """It needs no socket, and is apart from its players' live search and seats."""

    @property
    def players(self) -> tuple[str, ...]:
        return self.player, *self.others

    @property
    def size(self) -> int:
        return 1 + len(self.others)

    @property
    def open(self) -> bool:
        return self.state in ("waiting", "proposed")

    @property
    def needs_socket(self) -> bool:
        return not self.by_server and not self.correspondence

    @property
    def dropped(self) -> bool:
        """A program that never opens a socket has not dropped."""
        return self.had_socket and self.cancel_at is not None

    @property
    def wake_at(self) -> int | None:
        """Its own next deadline. A wider range is its queue's to notice."""
        if self.state == "proposed":
            return self.accept_by
        deadlines = (self.cancel_at, self.expires_at, self.held_until or self.starts_at)
        return min((at for at in deadlines if at is not None), default=None)

    def lapsed(self, now: int) -> "Ticket | None":
        """It as it is closed, if its players have been gone too long or its time is up."""
        if self.cancel_at is not None and self.cancel_at <= now:
            return self.closed("cancelled")
        return self.closed("expired") if self.expires_at is not None and self.expires_at <= now else None

    def closed(self, state: TicketState) -> "Ticket":
        return replace(self._unproposed(), state=state, match=None, waiting=0, **dict.fromkeys(_DEADLINES))

    def proposed(self, proposal: str, people: int, now: int, accept_by: int) -> "Ticket":
        paused = replace(
            self, time_left=self._time_left(now), expires_at=None, starts_at=None, held_until=None
        )
        return replace(paused, state="proposed", waiting=people, proposal=proposal, accept_by=accept_by)

    def accepted_by(self, players: Collection[str]) -> "Ticket":
        return replace(self, accepted=tuple(p for p in self.players if p in players or p in self.accepted))

    def matched(self, match: str, people: int, now: int, evenness: float | None = None) -> "Ticket":
        closed = self.closed("matched")
        return replace(closed, match=match, waiting=people, time_left=self._time_left(now), evenness=evenness)

    def reopened(self, now: int, cancel_at: int | None) -> "Ticket":
        """It keeps its age, and so its place."""
        expires_at = None if self.time_left is None else now + self.time_left
        waiting = replace(self._unproposed(), state="waiting", match=None, waiting=self.size, evenness=None)
        return replace(waiting, cancel_at=cancel_at, expires_at=expires_at, time_left=None)

    def shifted(self, by: int) -> "Ticket":
        return replace(
            self, **{name: at + by for name in _DEADLINES if (at := getattr(self, name)) is not None}
        )

    def _time_left(self, now: int) -> int | None:
        return self.time_left if self.expires_at is None else self.expires_at - now

    def _unproposed(self) -> "Ticket":
        return replace(self, proposal=None, accept_by=None, accepted=(), group_accepted=0)


_DEADLINES = ("cancel_at", "expires_at", "starts_at", "held_until", "accept_by")


def party_strengths(strengths: Collection[int], gap: int) -> tuple[int, ...]:
    """Nobody counts as far below their strongest friend, or a weak one would buy easier opponents."""
    return tuple(max(own, max(strengths) - gap) for own in strengths)
