"""A real `ladderhall` process on a free loopback port."""

import os
import re
import subprocess
import sys

import httpx

from tests.forked import ForkedCommand

LADDERHALL = [sys.executable, "-m", "ladderhall.cli"]
ADMIN_KEY = "tests-5f1c9a7be3d04862a9c7e1f0b6d83a54"
# Making a client is slow, and a kept connection would not survive a restart.
_HTTP = httpx.Client(timeout=60, limits=httpx.Limits(max_keepalive_connections=0))


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LADDERHALL_")}
    return inherited | settings


class Server:
    def __init__(
        self,
        folder,
        *arguments,
        database=None,
        admin_key=ADMIN_KEY,
        command=None,
        **settings,
    ):
        self.folder = folder
        self.arguments = list(arguments)
        self.database = database or str(folder / "hall.db")
        self.admin_key = admin_key
        self.settings = settings
        self.command = command
        self.port = 0
        self.process = None
        self.printed = ""

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        return (self.folder / "server.log").read_text()

    def start(self):
        """Returns once it answers. A restart keeps the port and the database."""
        self.process = self._launch()
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if found := re.search(r"serving at http://127.0.0.1:(\d+)", line):
                self.port = int(found[1])
                _HTTP.get(f"{self.url}/healthz").raise_for_status()
                return
        raise AssertionError(f"The server did not start:\n{self.errors}")

    def _launch(self):
        serve = ["serve", "--database", self.database]
        flags = ["--port", str(self.port), *map(str, self.arguments)]
        settings = environment(LADDERHALL_ADMIN_KEY=self.admin_key or "", **self.settings)
        log = self.folder / "server.log"
        # Only a new interpreter reads PYTHONPATH.
        if self.command is None and "PYTHONPATH" not in self.settings:
            return ForkedCommand([*serve, *flags], self.folder, settings, log)
        command = [*(self.command or [*LADDERHALL, *serve]), *flags]
        with log.open("a") as errors:
            return subprocess.Popen(
                command, cwd=self.folder, env=settings, stdout=subprocess.PIPE, stderr=errors, text=True
            )

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def advance(self, seconds):
        headers = {"Authorization": f"Bearer {self.admin_key}"}
        reply = _HTTP.post(f"{self.url}/v1/test-clock", json={"advance": seconds}, headers=headers)
        return reply.raise_for_status().json()["now"]
