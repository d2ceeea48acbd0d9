"""Passes a socket's opening request through the ASGI app, whose middleware may refuse it."""

from collections.abc import Callable
from email.utils import formatdate
from http import HTTPStatus
from urllib.parse import unquote

from starlette.types import Message, Scope
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ladderhall.api.server.transport import Transport
from ladderhall.api.socket.channel import EXTENSION, Channel


def scope_of(request: Request, transport: Transport, channel: Channel) -> Scope:
    path, _, query = request.path.partition("?")
    client, server = transport.addresses
    return {
        "type": "websocket",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "scheme": "ws",
        "client": client,
        "server": server,
        "path": unquote(path),
        "raw_path": _as_sent(path),
        "query_string": _as_sent(query),
        "headers": [(name.lower().encode(), _as_sent(value)) for name, value in request.headers.raw_items()],
        "extensions": {"websocket.http.response": {}, EXTENSION: {"channel": channel}},
    }


class Handshake:
    """The app's `receive` and `send`. They carry no messages, since those go through the channel."""

    __slots__ = ("_received", "_respond", "_response")

    def __init__(self, acceptance: Response, respond: Callable[[Response], None]) -> None:
        self._response = acceptance
        self._respond = respond
        self._received = False

    async def receive(self) -> Message:
        if self._received:
            raise RuntimeError("Messages are read from the channel.")
        self._received = True
        return {"type": "websocket.connect"}

    async def send(self, message: Message) -> None:
        match message["type"]:
            case "websocket.accept":
                self._respond(self._response)
                # The socket may stay open for hours.
                del self._response
            case "websocket.close":
                self._respond(refusal(HTTPStatus.FORBIDDEN))
            case "websocket.http.response.start":
                self._response = refusal(HTTPStatus(message["status"]))
                for name, value in message["headers"]:
                    self._response.headers[name.decode()] = value.decode("latin-1")
            case "websocket.http.response.body":
                self._response.body = bytes(self._response.body) + message["body"]
                if not message.get("more_body"):
                    self._respond(self._response)
            case other:
                raise RuntimeError(
                    f"{other} is not part of a handshake. Messages are written to the channel."
                )


def refusal(status: HTTPStatus) -> Response:
    return Response(status.value, status.phrase, Headers(Date=formatdate(usegmt=True), Connection="close"))


def _as_sent(text: str) -> bytes:
    # websockets decodes other bytes than ASCII as Latin-1, or before version 17 as surrogates.
    return text.encode("latin-1", "surrogateescape")
