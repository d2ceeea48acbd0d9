"""The socket messages that are sent and received as dictionaries.

Generated from the OpenAPI document by `make generate`. Do not edit.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Candidate(TypedDict):
    """A WebRTC ICE candidate."""

    kind: Literal["candidate"]
    candidate: str


class Description(TypedDict):
    """A WebRTC session description."""

    kind: Literal["description"]
    type: Literal["answer", "offer"]
    sdp: str


class Hello(TypedDict):
    """The first message on every socket."""

    type: Literal["hello"]
    token: str


class IceServer(TypedDict):
    credential: NotRequired[str]
    urls: list[str]
    username: NotRequired[str]


class Move(TypedDict):
    """Plays a move. `ask` is the match's `you.ask`."""

    type: Literal["move"]
    match: str
    ask: int
    move: Any


class Ping(TypedDict):
    """Asks for a pong, since a browser cannot see the WebSocket protocol's own pings."""

    type: Literal["ping"]


class PongPush(TypedDict):
    """The answer to a ping, with the server's time."""

    type: Literal["pong"]
    now: str


class RecordingRules(TypedDict):
    """Limits on the recording that may be attached to a report."""

    seconds: float
    max_bytes: int
    kept_seconds: float


class Signal(TypedDict):
    """Passes a WebRTC signal to the member of the voice chat whose session is `to`."""

    type: Literal["signal"]
    to: int
    signal: Description | Candidate


SignalPush = TypedDict(
    "SignalPush",
    {
        "type": Literal["signal"],
        "from": int,
        "signal": Description | Candidate,
    },
)


class TournamentVersion(TypedDict):
    id: str
    seq: int


class Visible(TypedDict):
    """Says whether the player can see the game. Without `match`, it means the `match` that /me gives."""

    type: Literal["visible"]
    visible: bool
    match: NotRequired[str | None]


class VisiblePush(TypedDict):
    """Repeats a `visible` message once it has been stored."""

    type: Literal["visible"]
    visible: bool
    match: NotRequired[str]


class Voice(TypedDict):
    """Follows who is in a match's voice chat, and with `joined` takes part. A null `match` ends both."""

    type: Literal["voice"]
    match: str | None
    joined: NotRequired[bool]
    microphone: NotRequired[bool]


class VoiceMember(TypedDict):
    """Play a member's audio only while `microphone` is true. It is false under a restriction."""

    player: str
    session: int
    microphone: bool
    restricted: bool


class Watch(TypedDict):
    """Watches one match and one tournament at a time. Null stops watching."""

    type: Literal["watch"]
    match: NotRequired[str | None]
    tournament: NotRequired[str | None]


class WelcomePush(TypedDict):
    """The answer to a hello. Ticket, matches, room, party, invitations, challenges and notices follow it."""

    type: Literal["welcome"]


ClientMessage: TypeAlias = Hello | Move | Visible | Watch | Ping | Voice | Signal


class IceConfiguration(TypedDict):
    """The argument for `RTCPeerConnection`."""

    iceServers: list[IceServer]
    iceTransportPolicy: Literal["all", "relay"]


class TournamentPush(TypedDict):
    """A tournament has changed. Read it again if your copy has a lower `seq`."""

    type: Literal["tournament"]
    tournament: TournamentVersion


class VoiceChat(TypedDict):
    """
    `session` and `restricted` are the receiver's own. `session` is null until they join.

    `route` is how audio travels. Only `direct` shows players each other's addresses, and with `none` nobody
    can join.
    """

    match: str
    session: int | None
    restricted: bool
    members: list[VoiceMember]
    configuration: IceConfiguration | None
    route: Literal["direct", "local", "none", "relayed"]
    relay_only: bool
    recordings: RecordingRules


class VoicePush(TypedDict):
    """The voice chat that the player follows has changed."""

    type: Literal["voice"]
    voice: VoiceChat


DictPush: TypeAlias = WelcomePush | TournamentPush | VisiblePush | PongPush | VoicePush | SignalPush
