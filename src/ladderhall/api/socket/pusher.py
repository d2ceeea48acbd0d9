"""All that a socket is sent. A push is written as it comes, unless the socket's reader has fallen behind."""

import asyncio
import logging

import msgspec

from ladderhall.api.problems import problem, retry_after
from ladderhall.api.serializers import match_views, records
from ladderhall.api.socket.channel import Channel
from ladderhall.api.socket.send_queue import SendQueue
from ladderhall.core.matchmaking.matchmaker import Ticket
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.registration import Tournament
from ladderhall.services.hall import Hall
from ladderhall.services.updates import Push, Reconnect, Revoked, RoomUpdate, Snapshot
from ladderhall.store.accounts.notices import Notice
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.moderation.restrictions import Restriction

log = logging.getLogger(__name__)

# A refusal that ends a socket closes it with 4000 plus the problem's HTTP status.
_CLOSE_CODES_FROM = 4000
_INTERNAL_ERROR = 1011


class Pusher:
    __slots__ = ("_catching_up", "_channel", "_hall", "_outbox", "_player")

    def __init__(self, channel: Channel, hall: Hall) -> None:
        self._channel = channel
        self._hall = hall
        self._outbox = SendQueue()
        self._player: str | None = None
        self._catching_up: asyncio.Task[None] | None = None

    def welcome(self, player: str) -> None:
        """Pushes wait for this."""
        self._player = player
        self.send({"type": "welcome"})
        self._flush()

    def put(self, push: Push) -> None:
        if not self._outbox.is_update(push):
            return
        keeping_up = not self._catching_up and not self._channel.stalled
        if self._player and (keeping_up or isinstance(push, Revoked | Reconnect)):
            self._push(push, self._player)
        else:
            self._outbox.put(push)
            self._flush()

    def send(self, message: object) -> None:
        self._channel.write(msgspec.json.encode(message))

    def refuse(self, error: Refusal | DatabaseError) -> int:
        found = problem(error)
        fields = {name: getattr(found, name) for name in ("status", "code", "detail", "match", "current")}
        if seconds := retry_after(error):
            fields["retry_after"] = seconds
        self.send({"type": "error", **fields})
        return found.status

    def dismiss(self, error: Refusal | DatabaseError) -> None:
        self._channel.hang_up(_CLOSE_CODES_FROM + self.refuse(error))

    def fail(self) -> None:
        """For a bug that is being handled. The client connects again, and is sent all that is current."""
        log.exception("A push failed")
        self._channel.hang_up(_INTERNAL_ERROR)

    def close(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    def _flush(self) -> None:
        while self._player and not self._catching_up:
            if self._channel.stalled:
                self._catching_up = asyncio.create_task(self._catch_up())
            elif (push := self._outbox.take()) is None:
                return
            else:
                self._push(push, self._player)

    def _push(self, push: Push, player: str) -> None:
        try:
            self._channel.write(msgspec.json.encode(self._shown(push, player)))
        except Refusal as refusal:
            self.dismiss(refusal)
        except Exception:
            # The node is going through everyone who is to hear of this.
            self.fail()

    async def _catch_up(self) -> None:
        await self._channel.drained()
        self._catching_up = None
        self._flush()

    def _shown(self, push: Push, player: str) -> dict[str, object]:
        now = self._hall.clock.now()
        match push:
            case Snapshot():
                return {"type": "match", "match": match_views.match(push, player, now)}
            case Reconnect():
                raise Refusal("unavailable", "This server has lost touch with the others. Connect again.")
            case Revoked():
                raise Refusal("unauthorized", "This token has been revoked.")
            case Ticket():
                return {"type": "ticket", "ticket": records.ticket(push, now)}
            case Notice():
                return {"type": "notice", "notice": records.notice(push)}
            case Restriction():
                return {"type": "restriction", "restriction": records.restriction(push, now)}
            case RoomUpdate():
                return {"type": "room", "room": records.room(push.summary, player, self._hall.rulebook)}
            case Tournament():
                return {"type": "tournament", "tournament": {"id": push.id, "seq": push.seq}}
