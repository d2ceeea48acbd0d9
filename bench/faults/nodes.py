"""`ladderhall serve` processes, each of which keeps its port through a restart."""

import asyncio
import os
import resource
import secrets
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from http import HTTPStatus
from pathlib import Path

import aiohttp

from bench.postgres import free_port

ADMIN_KEY = secrets.token_hex(16)
REQUEST_SECONDS = 4.0
_START_SECONDS = 120


class Node:
    def __init__(self, database: str, rulebook: Path, log: Path) -> None:
        self.port = free_port()
        self._flags = ["--port", str(self.port), "--database", database, "--rulebook", str(rulebook)]
        self._log = log
        self._process: subprocess.Popen[bytes] | None = None

    @cached_property
    def http(self) -> aiohttp.ClientSession:
        """httpx's pool cannot keep up with hundreds of callers who retry at once."""
        return aiohttp.ClientSession(
            f"http://127.0.0.1:{self.port}",
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=REQUEST_SECONDS),
        )

    async def start(self) -> None:
        settings = {name: value for name, value in os.environ.items() if not name.startswith("LADDERHALL_")}
        with self._log.open("a") as log:
            self._process = subprocess.Popen(  # noqa: ASYNC220 - it returns at once
                [sys.executable, "-m", "ladderhall.cli", "serve", "--rate-limits", "off", *self._flags],
                env=settings | {"LADDERHALL_ADMIN_KEY": ADMIN_KEY},
                stdout=subprocess.DEVNULL,
                stderr=log,
            )
        async with asyncio.timeout(_START_SECONDS):
            while await self.health() != HTTPStatus.OK:
                if self.process.poll() is not None:
                    raise RuntimeError(f"A node has ended:\n{self._log.read_text()[-2000:]}")
                await asyncio.sleep(0.1)

    async def health(self) -> int | None:
        with suppress(aiohttp.ClientError, TimeoutError):
            async with self.http.get("/healthz") as reply:
                return reply.status
        return None

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process
        return self._process

    async def end(self, how: signal.Signals) -> None:
        if self._process:
            self._process.send_signal(how)
            await asyncio.to_thread(self._process.wait, _START_SECONDS)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @contextmanager
    def disk_full(self) -> Iterator[None]:
        """No write to any file succeeds."""
        allowed = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (0, allowed[1]))
        try:
            yield
        finally:
            resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, allowed)
