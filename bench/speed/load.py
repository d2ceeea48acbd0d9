"""Drives the load, a Node program on a core of its own, and measures a server under it."""

import json
import select
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import sleep
from typing import Any

from bench.speed.processes import LOAD_CORE, Broken, cpu_seconds, started
from bench.speed.servers import Server, node

_ANSWER_SECONDS = 900


@dataclass(frozen=True, slots=True)
class Window:
    """Some seconds of play. The percentiles are milliseconds from a move to the opponent's update."""

    moves: int
    seconds: float
    p50: float
    p99: float
    server_cpu: float
    load_cpu: float
    database_cpu: float

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    @property
    def cost(self) -> float:
        """The server's microseconds for a move."""
        return self.server_cpu / self.moves * 1e6

    @property
    def database_cost(self) -> float:
        return self.database_cpu / self.moves * 1e6

    def __str__(self) -> str:
        return (
            f"{self.cost:.0f} µs a move, {self.rate:.0f} moves/s, "
            f"p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms, "
            f"server {self.server_cpu / self.seconds:.0%} busy, load {self.load_cpu / self.seconds:.0%}"
        )


class Load:
    def __init__(self, process: subprocess.Popen[bytes], server: Server) -> None:
        self._process = process
        self.server = server

    def ask(self, command: str, **order: object) -> Any:
        """bench/peers/load/main.js has the commands."""
        commands, answers = self._process.stdin, self._process.stdout
        assert commands
        assert answers
        order |= {"protocol": self.server.protocol, "port": self.server.port, "key": self.server.key}
        with suppress(BrokenPipeError):
            commands.write(json.dumps({"command": command, **order}).encode() + b"\n")
        if not select.select([answers], [], [], _ANSWER_SECONDS)[0]:
            raise Broken(f"The load did not finish {command!r} in {_ANSWER_SECONDS} s.")
        if not (answer := answers.readline()):
            raise Broken("The load has stopped, for the reason above.")
        return json.loads(answer)

    def seat(self, tables: int, mode: str = "noughts", people: int = 2) -> None:
        self.ask("seat", tables=tables, mode=mode, people=people)

    def advance(self, least: int, most: int | None = None) -> None:
        """The tables make from `least` to `most` moves each, evenly spread."""
        self.ask("advance", least=least, most=most or least)

    def window(self, seconds: float, rate: int | None = None) -> Window:
        """Without a `rate` of moves a second, each player moves as soon as it is their turn."""
        # From rest to rest, so that every move that cost something is counted, and the slowest too.
        before = self._cpu()
        self.ask("measured")
        self.ask("play", rate=rate)
        sleep(seconds)
        self.ask("rest")
        measured = self.ask("measured")
        server, load, database = (after - first for after, first in zip(self._cpu(), before, strict=True))
        if not measured["moves"]:
            raise Broken(f"No move was answered in {seconds:g} s.")
        return Window(**measured, server_cpu=server, load_cpu=load, database_cpu=database)

    def _cpu(self) -> list[float]:
        pids = (self.server.pid, self._process.pid, self.server.database_pid)
        return [cpu_seconds(pid) if pid else 0.0 for pid in pids]


@contextmanager
def load_on(server: Server) -> Iterator[Load]:
    command = node("load/main.js")
    with started(command, LOAD_CORE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        yield Load(process, server)
