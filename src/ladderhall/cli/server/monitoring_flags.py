"""The flags by which an operator watches a server: its log and its metrics."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import typer

from ladderhall.api.middleware.settings import Admission
from ladderhall.cli.options import BadSetting, secret_setting
from ladderhall.cli.server import metrics_endpoint, startup
from ladderhall.cli.server.clock_choice import ServerParts
from ladderhall.cli.server.logs import Format, Level
from ladderhall.services.hall import Hall

LogFormat = Annotated[
    Format,
    typer.Option(
        envvar="LADDERHALL_LOG_FORMAT", case_sensitive=False, help="How the log's lines are written."
    ),
]
LogLevel = Annotated[
    Level,
    typer.Option(envvar="LADDERHALL_LOG_LEVEL", case_sensitive=False, help="info adds a line per request."),
]
MetricsHost = Annotated[
    str, typer.Option(envvar="LADDERHALL_METRICS_HOST", help="The address that Prometheus scrapes.")
]
MetricsPort = Annotated[
    int | None,
    typer.Option(
        envvar="LADDERHALL_METRICS_PORT",
        min=0,
        max=65535,
        help="Serve /metrics on this port. Further workers take the ports after it.",
    ),
]

METRICS_TOKEN = "LADDERHALL_METRICS_TOKEN"
_LAST_PORT = 65535


@dataclass(frozen=True, slots=True)
class MetricsPorts:
    """One for each worker, or none if the metrics are off."""

    listeners: list[socket.socket]
    token: str | None

    def announce(self) -> None:
        for listener in self.listeners:
            typer.echo(f"Metrics are at {startup.address(listener)}/metrics")

    def run(
        self,
        hall: Hall,
        listener: socket.socket,
        admission: Admission,
        parts: ServerParts,
        worker: int | None = None,
    ) -> None:
        """Runs the server, with its metrics if they are on."""
        run = partial(startup.run, hall, listener, admission, parts, worker=worker is not None)
        if not self.listeners:
            return run()
        with metrics_endpoint.scraped(hall, self.listeners[worker or 0], self.token):
            return run(metrics_endpoint.time_the_loop)


@contextmanager
def metrics_ports(host: str, first: int | None, workers: int) -> Iterator[MetricsPorts]:
    """All are taken before any worker starts, so that one that is in use stops the start."""
    token = secret_setting(METRICS_TOKEN)
    ports = [] if first is None else [first + worker if first else 0 for worker in range(workers)]
    if ports and ports[-1] > _LAST_PORT:
        raise BadSetting(f"--metrics-port needs {workers} ports in a row, and the last is {_LAST_PORT}.")
    with ExitStack() as taken:
        reserved = [taken.enter_context(startup.reserve(host, port, "--metrics-port")) for port in ports]
        yield MetricsPorts([startup.listen(listener, "--metrics-port") for listener in reserved], token)
