"""Voice chat's signalling. Audio goes straight between browsers, and the server only introduces them.

A socket's `Signalling` follows one match's roster, and may join it. Each join gets a new session number, and
signals are addressed by it, so that nothing meant for an old connection reaches a new one.
"""

import asyncio
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TypeAlias

import msgspec

from ladderhall.core.refusal import Refusal
from ladderhall.node.node import Node
from ladderhall.services import voice
from ladderhall.services.updates import (
    Push,
    Signalled,
    Snapshot,
    VoiceChanged,
    VoiceUpdate,
    voice_session,
    watchers,
)
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.moderation.restrictions import Restriction

MOST_MESSAGES, WITHIN = 300, 10_000
MOST_UNSENT_SIGNALS = 128
_NOBODY = voice.Chat([], frozenset())


@dataclass(frozen=True, slots=True)
class Member:
    """Listeners take a member's audio only while `microphone` is true, which a restriction prevents."""

    player: str
    session: int
    microphone: bool
    restricted: bool


@dataclass(frozen=True, slots=True)
class Roster:
    """`session` and `restricted` are the receiver's own."""

    match: str
    session: int | None
    restricted: bool
    members: list[Member]


Outgoing: TypeAlias = Roster | Signalled | Refusal


class Signalling:
    """One socket's part. Its messages come one at a time, and it must be closed with the socket."""

    def __init__(self, node: Node, player: str) -> None:
        self._node = node
        self._player = player
        self._match: str | None = None
        self._people: list[str] = []
        self._chat = _NOBODY
        self._session: int | None = None
        self._microphone = False
        self._following, self._joined = ExitStack(), ExitStack()
        self._reload_due = self._roster_due = False
        # A reload that overlapped this socket's own write could take the old roster for a newer one.
        self._lock = asyncio.Lock()
        self._unsent: deque[Signalled | Refusal] = deque()
        self._changed = asyncio.Event()
        self._counted_from = self._counted = 0

    async def set(self, connection: str, match: str | None, joined: bool, microphone: bool) -> None:
        self._check_rate(match)
        node = self._node
        async with self._lock:
            if self._match and self._session and not (joined and match == self._match):
                await node.write(voice.leave, connection, self._match)
                self._end_session()
            if match != self._match:
                self.close()
            if match is None:
                return
            if self._match is None:
                self._follow(match, await node.read(voice.admit, match, self._player))
            if joined and self._session is None:
                self._session = await node.write(voice.enter, connection, match, self._player, microphone)
                if self._match:
                    subject = voice_session(match, self._session)
                    self._joined.enter_context(node.listening(subject, self._on_voice_update))
            elif joined and microphone != self._microphone:
                await node.write(voice.set_microphone, connection, match, microphone)
            self._microphone = microphone
            await self._reload()
            self._queue_roster()

    async def relay(self, to: int, content: object) -> None:
        self._check_rate(None)
        if self._match is None or self._session is None:
            raise Refusal("not_in_voice.you")
        signal = Signalled(self._match, self._session, to, msgspec.Raw(msgspec.json.encode(content)))
        if to != self._session and self._node.has_listeners(voice_session(self._match, to)):
            self._node.deliver([signal])
            return
        async with self._lock:
            await self._reload(only_if_due=True)
        if to == self._session or all(participant.session != to for participant in self._chat.participants):
            raise Refusal("not_in_voice.session")
        await self._node.broadcast(signal)

    def recheck(self) -> None:
        """A restriction ends without an update, so the roster is reloaded now and then while there is one."""
        if self._match and (self._chat.restricted or self._reload_due):
            self._node.deliver([VoiceChanged(self._match)])

    def _on_voice_update(self, update: VoiceUpdate) -> None:
        if isinstance(update, VoiceChanged):
            self._reload_due = True
        elif len(self._unsent) < MOST_UNSENT_SIGNALS:
            self._unsent.append(update)
        self._changed.set()

    def close(self, reason: Refusal | None = None) -> None:
        self._following.close()
        self._match, self._chat = None, _NOBODY
        self._reload_due = self._roster_due = False
        self._end_session(reason)

    async def take(self) -> Outgoing:
        """A roster goes before any signal, so that a browser knows the sender of each."""
        while True:
            self._changed.clear()
            if self._reload_due and not self._roster_due:
                async with self._lock:
                    await self._reload(only_if_due=True)
            if self._roster_due and self._match is not None:
                self._roster_due = False
                return self._roster(self._match)
            if self._unsent:
                return self._unsent.popleft()
            await self._changed.wait()

    def _follow(self, match: str, people: list[str]) -> None:
        self._match, self._people = match, people
        self._following.enter_context(self._node.listening(watchers("voice", match), self._on_voice_update))
        for player in people:
            self._following.enter_context(self._node.listening(player, self._on_push))

    def _on_push(self, push: Push) -> None:
        if isinstance(push, Restriction) and push.kind == "voice" and self._match is not None:
            # Silenced first and looked up afterwards, so that a failing database keeps nobody audible.
            self._chat = replace(self._chat, restricted=self._chat.restricted | {push.player})
            self._reload_due = True
            self._queue_roster()
        elif (
            isinstance(push, Snapshot)
            and push.table.match.id == self._match
            and (refusal := voice.barred(push.table.match, self._player))
        ):
            self.close(refusal)

    async def _reload(self, only_if_due: bool = False) -> None:
        while (match := self._match) and (self._reload_due or not only_if_due):
            self._reload_due, only_if_due = False, True
            try:
                chat = await self._node.read(voice.show, match, self._people)
            except DatabaseError:
                # The socket's next ping tries again.
                self._reload_due = self._match is not None
                return
            # An update that came during the read may be newer than what was read.
            if not self._reload_due and match == self._match and chat != self._chat:
                self._chat = chat
                self._queue_roster()
        if self._session and all(
            participant.session != self._session for participant in self._chat.participants
        ):
            self._end_session(Refusal("voice_elsewhere.other_tab", match=self._match))

    def _end_session(self, reason: Refusal | None = None) -> None:
        self._joined.close()
        self._session = None
        self._unsent.clear()
        if reason:
            self._unsent.append(reason)
            self._changed.set()

    def _roster(self, match: str) -> Roster:
        restricted = self._chat.restricted
        members = [
            Member(player, session, microphone and player not in restricted, player in restricted)
            for player, session, microphone in self._chat.participants
        ]
        return Roster(match, self._session, self._player in restricted, members)

    def _queue_roster(self) -> None:
        self._roster_due = True
        self._changed.set()

    def _check_rate(self, match: str | None) -> None:
        now = self._node.hall.clock.now()
        if not 0 <= now - self._counted_from < WITHIN:
            self._counted_from, self._counted = now, 0
        self._counted += 1
        if self._counted > MOST_MESSAGES:
            raise Refusal(
                "too_many_requests.voice",
                most=MOST_MESSAGES,
                seconds=WITHIN // 1000,
                match=match,
                retry_after=WITHIN // 1000,
            )
