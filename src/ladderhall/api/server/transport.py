"""A connection's transport, as uvicorn's protocol and a socket are given it."""

import asyncio
from typing import Any, TypeAlias

Address: TypeAlias = tuple[str, int] | None


class Transport:
    """Wraps an `asyncio.Transport`. It can join writes, and ignores them once it is closing.

    uvloop's would raise then. A push may come after its socket's end, and when a client leaves, uvicorn tells
    only the last request of a pipeline, so the first still replies.
    """

    __slots__ = ("_held", "_transport", "addresses", "get_protocol", "is_closing")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._held: bytes | None = None
        client, server = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        self.addresses: tuple[Address, Address] = client and client[:2], server and server[:2]
        """The client's and the server's, as an ASGI scope has them."""
        # Every request calls these, and `__getattr__` is slow.
        self.get_protocol, self.is_closing = transport.get_protocol, transport.is_closing

    @property
    def holding(self) -> bool:
        return self._held is not None

    def hold(self) -> None:
        """The next write waits for the one after it, or for `release` or `close`."""
        self._held = b""

    def release(self) -> None:
        held, self._held = self._held, None
        if held:
            self.write(held)

    def write(self, data: bytes) -> None:
        if self._held is not None:
            if not self._held:
                self._held = data
                return
            data, self._held = self._held + data, None
        if not self.is_closing():
            self._transport.write(data)

    def close(self) -> None:
        self.release()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)
