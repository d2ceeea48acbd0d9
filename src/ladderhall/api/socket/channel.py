"""An open socket, as a session uses it.

ASGI carries only the handshake. A task and a dozen awaits for each push would cost more than the move does,
so the server hands the session a channel, and messages go straight through that.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")

EXTENSION = "ladderhall.channel"
"""Its key among the extensions of a socket's ASGI scope."""


class Channel(Protocol):
    @property
    def stalled(self) -> bool:
        """The client has fallen behind with reading."""

    @property
    def lag(self) -> int:
        """The round trip to the client in milliseconds, or 0 until it has been measured."""

    def measure_lag(self, now: Callable[[], int]) -> None:
        """Times another round trip by that clock, unless one was timed lately."""

    async def drained(self) -> None:
        """Returns once it is not stalled. A client that stays behind is dropped."""

    async def read(self, take: Callable[[bytes], T | None]) -> T | None:
        """Passes each message to `take` as it arrives, until that returns something or raises.

        None once it has closed. Nothing is read while it is stalled.
        """

    def write(self, text: bytes) -> None: ...

    def hang_up(self, code: int) -> None: ...
