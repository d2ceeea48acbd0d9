"""The pushes that are waiting to be written to one socket."""

from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.core.tournaments.tournament import TournamentVersion
from ladderhall.services.updates import (
    ChallengeUpdate,
    InvitationUpdate,
    PartyUpdate,
    Push,
    RoomUpdate,
    Snapshot,
)

MOST_UNSENT = 256
_MOST_REMEMBERED = 16


class SendQueue:
    """Keeps only the newest state of each thing, so a slow reader costs little and skips to the present."""

    __slots__ = ("_newest", "_unsent")

    def __init__(self) -> None:
        self._unsent: dict[object, Push] = {}
        self._newest: dict[object, int] = {}

    def is_current(self, push: Push) -> bool:
        """False if a newer version came first. Updates from two nodes can arrive in either order."""
        key, seq = _version(push)
        if seq is not None:
            if seq < self._newest.get(key, seq):
                return False
            self._newest.pop(key, None)
            self._newest[key] = seq
            if len(self._newest) > _MOST_REMEMBERED:
                del self._newest[next(iter(self._newest))]
        return True

    def put(self, push: Push) -> None:
        self._unsent[_version(push)[0]] = push
        if len(self._unsent) > MOST_UNSENT:
            del self._unsent[next(iter(self._unsent))]

    def take(self) -> Push | None:
        return self._unsent.pop(next(iter(self._unsent))) if self._unsent else None


def _version(push: Push) -> tuple[object, int | None]:
    """A key for the thing that the push is about, and its `seq` if it has one."""
    if isinstance(push, Snapshot):
        return push.table.match.id, push.table.seq
    if isinstance(push, RoomUpdate):
        return (RoomUpdate, push.room.code), push.room.seq
    if isinstance(push, PartyUpdate):
        return (PartyUpdate, push.party.id), push.party.seq
    if isinstance(push, ChallengeUpdate):
        return (ChallengeUpdate, push.challenge.id), int(push.challenge.state != "open")
    if isinstance(push, InvitationUpdate):
        return (InvitationUpdate, push.invitation.id), int(not push.open)
    return (type(push), push.id), push.seq if isinstance(push, Ticket | TournamentVersion) else None
