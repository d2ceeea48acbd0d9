"""The messages that the server sends on the socket."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType, field

from ladderhall.api.wire.accounts import Notice, Restriction
from ladderhall.api.wire.challenges import Challenge
from ladderhall.api.wire.client_messages import Candidate, Description
from ladderhall.api.wire.matches import Match
from ladderhall.api.wire.matchmaking import Room, Ticket
from ladderhall.api.wire.parties import Invitation, Party
from ladderhall.api.wire.voice import VoiceChat


class _Push(Struct, tag=lambda name: name.removesuffix("Push").lower()):
    """A push's `type` comes from its name: that of MatchPush is "match"."""


class WelcomePush(_Push):
    """The answer to a hello. Ticket, matches, room, party, invitations, challenges and notices follow it."""


class MatchPush(_Push):
    """A match that the player is in or is watching has changed."""

    match: Match


class TicketPush(_Push):
    """The player's ticket has changed."""

    ticket: Ticket


class RoomPush(_Push):
    """The player's room has changed."""

    room: Room


class PartyPush(_Push):
    """The player's party has changed."""

    party: Party


class InvitationPush(_Push):
    """A friend has invited the player to a party or a room, or the invitation has ended."""

    invitation: Invitation


class ChallengePush(_Push):
    """A challenge from or to the player has been made, or has ended."""

    challenge: Challenge


class NoticePush(_Push):
    """The player has a notice that they have not acknowledged."""

    notice: Notice


class RestrictionPush(_Push):
    """A restriction on the player has changed."""

    restriction: Restriction


@dataclass(slots=True)
class TournamentVersion:
    id: str
    seq: int


class TournamentPush(_Push):
    """A tournament has changed. Read it again if your copy has a lower `seq`."""

    tournament: TournamentVersion


class VisiblePush(_Push):
    """Repeats a `visible` message once it has been stored."""

    visible: bool
    match: str | UnsetType = UNSET


class PongPush(_Push):
    """The answer to a ping, with the server's time."""

    now: Annotated[datetime, Meta(tz=True)]


class VoicePush(_Push):
    """The voice chat that the player follows has changed."""

    voice: VoiceChat


class SignalPush(_Push):
    """A WebRTC signal from the member of the voice chat whose session is `from`."""

    sender: int = field(name="from")
    signal: Description | Candidate


class ErrorPush(_Push):
    """A refusal, with the same fields as over HTTP. `retry_after` is in seconds."""

    status: int
    code: str
    detail: str
    match: str | None
    current: Match | None
    message_code: str
    parameters: dict[str, Any]
    message: str
    retry_after: int | UnsetType = UNSET
    until: Annotated[datetime, Meta(tz=True)] | None = None


ServerMessage: TypeAlias = (
    WelcomePush
    | MatchPush
    | TicketPush
    | RoomPush
    | PartyPush
    | InvitationPush
    | ChallengePush
    | NoticePush
    | RestrictionPush
    | TournamentPush
    | VisiblePush
    | PongPush
    | VoicePush
    | SignalPush
    | ErrorPush
)
