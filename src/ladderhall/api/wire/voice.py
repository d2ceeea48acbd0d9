"""The state of a match's voice chat."""

from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ladderhall.core.voice.ice import Route


@dataclass(slots=True)
class VoiceMember:
    """Play a member's audio only while `microphone` is true. It is false under a restriction."""

    player: str
    session: int
    microphone: bool
    restricted: bool


class IceServer(TypedDict):
    urls: list[str]
    username: NotRequired[str]
    credential: NotRequired[str]


class IceConfiguration(TypedDict):
    """The argument for `RTCPeerConnection`."""

    iceServers: list[IceServer]
    iceTransportPolicy: Literal["all", "relay"]


@dataclass(slots=True)
class RecordingRules:
    """Limits on the recording that may be attached to a report."""

    seconds: float
    max_bytes: int
    kept_seconds: float


@dataclass(slots=True)
class VoiceChat:
    """`session` and `restricted` are the receiver's own. `session` is null until they join.

    `route` is how audio travels. Only `direct` shows players each other's addresses, and with `none` nobody
    can join.
    """

    match: str
    session: int | None
    restricted: bool
    members: list[VoiceMember]
    configuration: IceConfiguration | None
    route: Route
    relay_only: bool
    recordings: RecordingRules
