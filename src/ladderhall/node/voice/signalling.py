"""Voice chat's signalling. Audio goes between browsers; here they learn of each other.

A socket's `Line` follows one match's roster, and may join it. Each join gets a new session number, and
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
from ladderhall.services.updates import Push, Signalled, Snapshot, VoiceChanged, VoiceUpdate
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


Told: TypeAlias = Roster | Signalled | Refusal


class Line:
    """One socket's part. Its messages come one at a time, and it must be closed with the socket."""

    def __init__(self, node: Node, player: str) -> None:
        self._voice_listeners = node.voice_listeners
        self._node = node
        self._player = player
        self._match: str | None = None
        self._people: list[str] = []
        self._chat = _NOBODY
        self._session: int | None = None
        self._microphone = False
        self._following = ExitStack()
        self._look_due = self._roster_due = False
        # A look that overlapped this line's own write could not tell whose doing the roster was.
        self._turn = asyncio.Lock()
        self._unsent: deque[Signalled | Refusal] = deque()
        self._stirred = asyncio.Event()
        self._counted_from = self._counted = 0

    async def set(self, connection: str, match: str | None, joined: bool, microphone: bool) -> None:
        self._count(match)
        node = self._node
        async with self._turn:
            if self._match and self._session and not (joined and match == self._match):
                await node.write(voice.leave, connection, self._match)
                self._step_out()
            if match != self._match:
                self.close()
            if match is None:
                return
            if self._match is None:
                self._follow(match, await node.read(voice.admit, match, self._player))
            if joined and self._session is None:
                self._session = await node.write(voice.enter, connection, match, self._player, microphone)
            elif joined and microphone != self._microphone:
                await node.write(voice.set_microphone, connection, match, microphone)
            self._microphone = microphone
            await self._look()
            self._announce()

    async def relay(self, to: int, content: object) -> None:
        self._count(None)
        if self._match is None or self._session is None:
            raise Refusal("not_in_voice", "Join a table's voice chat before sending signals.")
        signal = Signalled(self._match, self._session, to, msgspec.Raw(msgspec.json.encode(content)))
        if to != self._session and self._voice_listeners.tell(signal):
            return
        async with self._turn:
            await self._look(only_if_due=True)
        if to == self._session or all(talker.session != to for talker in self._chat.talkers):
            raise Refusal("not_in_voice", "Nobody else in this voice chat has that session.")
        await self._node.tell(signal)

    def recheck(self) -> None:
        """A restriction runs out without any news, so while there is one it is looked up now and then."""
        if self._match and (self._chat.restricted or self._look_due):
            self._voice_listeners.tell(VoiceChanged(self._match))

    def _hear_voice(self, updates: VoiceUpdate) -> bool:
        if isinstance(updates, VoiceChanged):
            self._look_due = True
        elif updates.to != self._session:
            return False
        elif len(self._unsent) < MOST_UNSENT_SIGNALS:
            self._unsent.append(updates)
        self._stirred.set()
        return True

    def close(self, reason: Refusal | None = None) -> None:
        self._following.close()
        self._match, self._chat = None, _NOBODY
        self._look_due = self._roster_due = False
        self._step_out(reason)

    async def take(self) -> Told:
        """A roster goes before any signal, so that a browser knows the sender of each."""
        while True:
            self._stirred.clear()
            if self._look_due and not self._roster_due:
                async with self._turn:
                    await self._look(only_if_due=True)
            if self._roster_due and self._match is not None:
                self._roster_due = False
                return self._roster(self._match)
            if self._unsent:
                return self._unsent.popleft()
            await self._stirred.wait()

    def _follow(self, match: str, people: list[str]) -> None:
        self._match, self._people = match, people
        self._following.enter_context(self._voice_listeners.listening(match, self._hear_voice))
        for player in people:
            self._following.enter_context(self._node.listening(player, self._hear))

    def _hear(self, push: Push) -> None:
        if isinstance(push, Restriction) and push.kind == "voice" and self._match is not None:
            # Silenced first and looked up afterwards, so that a failing database keeps nobody audible.
            self._chat = replace(self._chat, restricted=self._chat.restricted | {push.player})
            self._look_due = True
            self._announce()
        elif (
            isinstance(push, Snapshot)
            and push.table.match.id == self._match
            and (refusal := voice.barred(push.table.match, self._player))
        ):
            self.close(refusal)

    async def _look(self, only_if_due: bool = False) -> None:
        while (match := self._match) and (self._look_due or not only_if_due):
            self._look_due, only_if_due = False, True
            try:
                chat = await self._node.read(voice.show, match, self._people)
            except DatabaseError:
                # The socket's next ping tries again.
                self._look_due = self._match is not None
                return
            # What was heard during the look may be newer than it.
            if not self._look_due and match == self._match and chat != self._chat:
                self._chat = chat
                self._announce()
        if self._session and all(talker.session != self._session for talker in self._chat.talkers):
            self._step_out(Refusal("voice_elsewhere", "Voice chat moved to another tab.", match=self._match))

    def _step_out(self, reason: Refusal | None = None) -> None:
        self._session = None
        self._unsent.clear()
        if reason:
            self._unsent.append(reason)
            self._stirred.set()

    def _roster(self, match: str) -> Roster:
        restricted = self._chat.restricted
        members = [
            Member(player, session, microphone and player not in restricted, player in restricted)
            for player, session, microphone in self._chat.talkers
        ]
        return Roster(match, self._session, self._player in restricted, members)

    def _announce(self) -> None:
        self._roster_due = True
        self._stirred.set()

    def _count(self, match: str | None) -> None:
        now = self._node.hall.clock.now()
        if not 0 <= now - self._counted_from < WITHIN:
            self._counted_from, self._counted = now, 0
        self._counted += 1
        if self._counted > MOST_MESSAGES:
            detail = f"A socket may send {MOST_MESSAGES} voice messages in {WITHIN // 1000} seconds."
            raise Refusal("too_many_requests", detail, match=match, retry_after=WITHIN // 1000)
