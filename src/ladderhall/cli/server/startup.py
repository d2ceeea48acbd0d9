"""Starts a server: opens its port, builds its node and app, and serves until it is interrupted."""

import asyncio
import errno
import gc
import logging
import os
import shlex
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from typing import Any, TypeAlias

import typer

from ladderhall.api.app import create_app
from ladderhall.api.middleware.settings import Admission
from ladderhall.api.server.web_server import WebServer
from ladderhall.cli.server.clock_choice import ServerParts
from ladderhall.node.node import Node
from ladderhall.services.accounts import keys
from ladderhall.services.hall import Hall

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

Companion: TypeAlias = Callable[[Node], Coroutine[Any, Any, None]]

_BACKLOG = 2048
# With the defaults, collections pause a server with thousands of sockets for hundreds of milliseconds.
# Only the first is raised: a closed socket is cyclic garbage, and old enough to need the later generations.
GC_THRESHOLDS = (50_000, 1, 2)
# The writer waits this long for a busy event loop after each statement, while it holds its locks.
_THREAD_SWITCH_SECONDS = 0.0005


class CannotListen(Exception):
    pass


def reserve(host: str, port: int, flag: str = "--port") -> socket.socket:
    """Callers are refused until it listens, so that a balancer does not wait for a starting node."""
    with _explaining(host, port, flag), ExitStack() as on_failure:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = on_failure.enter_context(socket.socket(family))
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        listener.bind((str(address[0]), port))
        on_failure.pop_all()
        return listener


def listen(listener: socket.socket, flag: str = "--port") -> socket.socket:
    host, port = listener.getsockname()[:2]
    with _explaining(host, port, flag):
        listener.listen(_BACKLOG)
    return listener


@contextmanager
def _explaining(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} on {host} is taken. Stop what uses it, or choose another with {flag}."
            ) from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error}") from None


def announce(hall: Hall, listener: socket.socket) -> None:
    """Callers can connect from here on."""
    listen(listener)
    # A container's terminal is logged too, and a server in a container does not listen on loopback.
    if sys.stdout.isatty() and is_local(listener):
        if key := hall.write(keys.create_first).result:
            typer.echo(f"Admin key, shown only this once: {key}")
    elif hall.read(keys.lacks_admin):
        command = f"ladderhall new-key --database {shlex.quote(hall.database.name)}"
        typer.echo(f"There is no admin key yet. Set LADDERHALL_ADMIN_KEY, or make one with: {command}")
    typer.echo(f"Ladderhall is serving at {address(listener)}\nThe console is at {address(listener)}/console")


def is_local(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(
    hall: Hall,
    listener: socket.socket,
    admission: Admission,
    parts: ServerParts,
    companion: Companion | None = None,
    worker: bool = False,
) -> None:
    """Serves until interrupted. `companion` runs beside it. A `worker` leaves the announcing to others."""
    gc.set_threshold(*GC_THRESHOLDS)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # uvicorn stops on either signal and then raises it again. This way both unwind, and close the database.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_serve(hall, listener, admission, parts, companion, worker))


async def _serve(
    hall: Hall,
    listener: socket.socket,
    admission: Admission,
    parts: ServerParts,
    companion: Companion | None,
    worker: bool,
) -> None:
    # The app is built first, since a node that has joined must not be too busy for its heartbeat.
    node = parts.node(hall)
    server = WebServer(create_app(node, admission, parts.routers), admission, node.drain)
    server.config.load()
    # What has been loaded so far is never garbage, and would lengthen every full collection.
    gc.freeze()
    async with node:
        if not worker:
            announce(hall, listener)
        log.info("Serving", extra={"address": address(listener), "database": hall.database.name})
        async with asyncio.TaskGroup() as tasks:
            beside = tasks.create_task(companion(node)) if companion else None
            await server.serve([listener])
            if beside:
                beside.cancel()
