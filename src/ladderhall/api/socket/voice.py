"""Voice chat's messages on the socket."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ladderhall.api.parameters import checked_id
from ladderhall.core.refusal import Refusal
from ladderhall.core.voice.ice import Route
from ladderhall.core.voice.sdp import safe_candidate, safe_description
from ladderhall.node.voice.signalling import Line, Roster
from ladderhall.services.clock import SystemClock
from ladderhall.services.hall import Hall
from ladderhall.services.updates import Signalled

LONGEST_DESCRIPTION = 16 * 1024
LONGEST_CANDIDATE = 1024


class Voice(Struct, tag="voice", forbid_unknown_fields=True):
    """Follows who is in a match's voice chat, and with `joined` takes part. A null `match` ends both."""

    match: str | None
    joined: bool = False
    microphone: bool = False


class Description(Struct, tag_field="kind", forbid_unknown_fields=True, tag="description"):
    type: Literal["offer", "answer"]
    sdp: Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)]


class Candidate(Struct, tag_field="kind", forbid_unknown_fields=True, tag="candidate"):
    candidate: Annotated[str, Meta(max_length=LONGEST_CANDIDATE)]


class Signal(Struct, tag="signal", forbid_unknown_fields=True):
    to: int
    signal: Description | Candidate


async def answer(line: Line, connection: str, route: Route, message: Voice | Signal) -> None:
    if isinstance(message, Voice):
        match = None if message.match is None else checked_id(message.match)
        if match and message.joined and route == "none":
            raise Refusal("forbidden", "Voice chat is not set up in this hall.", match=match)
        await line.set(connection, match, message.joined, message.microphone)
    elif isinstance(signal := message.signal, Description):
        await line.relay(message.to, Description(signal.type, safe_description(signal.sdp, route)))
    elif (candidate := safe_candidate(signal.candidate, route)) is not None:
        await line.relay(message.to, Candidate(candidate))


def shown(told: Roster | Signalled, hall: Hall, player: str, route: Route) -> dict[str, object]:
    if isinstance(told, Signalled):
        return {"type": "signal", "from": told.sender, "signal": told.content}
    rules = hall.rulebook.recordings
    # A relay keeps real time, whatever the hall's clock says.
    now = SystemClock().now()
    voice = {
        "match": told.match,
        "session": told.session,
        "restricted": told.restricted,
        "members": told.members,
        # A relay's credentials are only for those who take part.
        "configuration": None if told.session is None else hall.ice.configuration(player, now),
        "route": route,
        "relay_only": route == "relayed",
        "recordings": {
            "seconds": rules.length / 1000,
            "max_bytes": rules.max_kib * 1024,
            "kept_seconds": rules.kept_for / 1000,
        },
    }
    return {"type": "voice", "voice": voice}
