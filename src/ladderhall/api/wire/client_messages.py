"""The messages that a client may send on the socket."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

LONGEST_DESCRIPTION = 16 * 1024
LONGEST_CANDIDATE = 1024


class _Message(Struct, tag=str.lower, forbid_unknown_fields=True):
    pass


class Hello(_Message):
    """The first message on every socket."""

    token: str


class Move(_Message):
    """Plays a move. `ask` is the match's `you.ask`."""

    match: str
    ask: int
    move: Any


class Visible(_Message):
    """Says whether the player can see the game. Without `match`, it means the `match` that /me gives."""

    visible: bool
    match: str | None = None


class Watch(_Message):
    """Watches one match and one tournament at a time. Null stops watching."""

    match: str | UnsetType | None = UNSET
    tournament: str | UnsetType | None = UNSET


class Ping(_Message):
    """Asks for a pong, since a browser cannot see the WebSocket protocol's own pings."""


class Voice(_Message):
    """Follows who is in a match's voice chat, and with `joined` takes part. A null `match` ends both."""

    match: str | None
    joined: bool = False
    microphone: bool = False


class Description(_Message, tag_field="kind"):
    """A WebRTC session description."""

    type: Literal["offer", "answer"]
    sdp: Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)]


class Candidate(_Message, tag_field="kind"):
    """A WebRTC ICE candidate."""

    candidate: Annotated[str, Meta(max_length=LONGEST_CANDIDATE)]


class Signal(_Message):
    """Passes a WebRTC signal to the member of the voice chat whose session is `to`."""

    to: int
    signal: Description | Candidate


ClientMessage: TypeAlias = Hello | Move | Visible | Watch | Ping | Voice | Signal
