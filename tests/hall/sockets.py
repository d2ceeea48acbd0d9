"""A person's socket, served by the real handler on the venue's loop."""

import asyncio
import json

from ladderhall.api.socket.session import converse
from tests.venue import APP


class Socket:
    def __init__(self, person, on_this_machine=True):
        self.venue = person.venue
        self.reading = asyncio.Event()
        self.reading.set()
        self._up, self._down = asyncio.Queue(), asyncio.Queue()
        self._session = self.venue.runner.get_loop().create_task(
            converse(self, self.venue.node, APP.state.quotas, on_this_machine)
        )
        self.send(type="hello", token=person.token)
        self.take("welcome")

    @property
    def stalled(self):
        return not self.reading.is_set()

    async def drained(self):
        await self.reading.wait()

    async def read(self):
        return await self._up.get()

    def write(self, text):
        self._down.put_nowait(json.loads(text))

    def send(self, **message):
        self._up.put_nowait(json.dumps(message).encode())

    def take(self, kind, condition=lambda message: True):
        """The next such message. Others before it are skipped."""
        while (message := self._next())["type"] != kind or not condition(message):
            pass
        return message

    def drain(self, kind):
        """Every such message that is on its way."""
        found = []
        # The first pong can overtake a push that is already due.
        for _ in range(2):
            self.send(type="ping")
            while (message := self._next())["type"] != "pong":
                found.append(message)
        return [message for message in found if message["type"] == kind]

    def hang_up(self, code):
        self._up.put_nowait(None)

    def close(self):
        self.reading.set()
        self._up.put_nowait(None)
        self.venue.run(asyncio.wait([self._session]))
        self._session.result()

    def _next(self):
        return self.venue.run(asyncio.wait_for(self._down.get(), 20))
