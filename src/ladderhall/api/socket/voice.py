"""Handles the socket's voice chat messages, and builds its voice chat pushes."""

from typing import Any

import msgspec

from ladderhall.api import wire
from ladderhall.api.parameters import checked_id
from ladderhall.core.refusal import Refusal
from ladderhall.core.voice.ice import Route
from ladderhall.core.voice.sdp import safe_candidate, safe_description
from ladderhall.node.voice.signalling import Roster, Signalling
from ladderhall.services.clock import SystemClock
from ladderhall.services.hall import Hall
from ladderhall.services.updates import Signalled


async def answer(
    signalling: Signalling, connection: str, route: Route, message: wire.Voice | wire.Signal
) -> None:
    if isinstance(message, wire.Voice):
        match = None if message.match is None else checked_id(message.match)
        if match and message.joined and route == "none":
            raise Refusal("forbidden.voice_off", match=match)
        await signalling.set(connection, match, message.joined, message.microphone)
    elif isinstance(signal := message.signal, wire.Description):
        await signalling.relay(message.to, wire.Description(signal.type, safe_description(signal.sdp, route)))
    elif (candidate := safe_candidate(signal.candidate, route)) is not None:
        await signalling.relay(message.to, wire.Candidate(candidate))


def push(update: Roster | Signalled, hall: Hall, player: str, route: Route) -> wire.ServerMessage:
    if isinstance(update, Signalled):
        # The sender's node has already checked and encoded it.
        signal: Any = update.content
        return wire.SignalPush(update.sender, signal)
    rules = hall.rulebook.recordings
    chat = wire.VoiceChat(
        match=update.match,
        session=update.session,
        restricted=update.restricted,
        members=[wire.VoiceMember(m.player, m.session, m.microphone, m.restricted) for m in update.members],
        # A relay's credentials are only for those who take part.
        configuration=None if update.session is None else _ice_configuration(hall, player),
        route=route,
        relay_only=route == "relayed",
        recordings=wire.RecordingRules(rules.length / 1000, rules.max_kib * 1024, rules.kept_for / 1000),
    )
    return wire.VoicePush(chat)


def _ice_configuration(hall: Hall, player: str) -> wire.IceConfiguration:
    # A relay checks credentials against real time, even when the hall runs on a test clock.
    return msgspec.convert(hall.ice.configuration(player, SystemClock().now()), wire.IceConfiguration)
