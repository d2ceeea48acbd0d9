"""Hands voice chat's news to this node's sockets."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ladderhall.services.updates import VoiceUpdate


class VoiceListeners:
    def __init__(self) -> None:
        self.lines: dict[str, list[Callable[[VoiceUpdate], bool]]] = {}

    @contextmanager
    def listening(self, match: str, hear: Callable[[VoiceUpdate], bool]) -> Iterator[None]:
        """While inside, `hear` is offered the news of a match's chat, and says whether it took it."""
        self.lines.setdefault(match, []).append(hear)
        try:
            yield
        finally:
            self.lines[match].remove(hear)
            if not self.lines[match]:
                del self.lines[match]

    def tell(self, updates: VoiceUpdate) -> bool:
        """Whether a line here took it."""
        return sum(hear(updates) for hear in self.lines.get(updates.match, ())) > 0
