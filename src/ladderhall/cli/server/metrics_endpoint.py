"""Serves the metrics on a port and threads of their own, so that they answer when the hall cannot."""

import asyncio
import hmac
import logging
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from importlib.metadata import version
from threading import Lock, Thread
from time import monotonic
from typing import Any

import prometheus_client
from prometheus_client import CollectorRegistry, MetricsHandler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ladderhall.node import metrics
from ladderhall.node.node import Node
from ladderhall.services.hall import Hall
from ladderhall.store import hall_metrics
from ladderhall.store.database.errors import DatabaseError
from ladderhall.store.hall_metrics import HallMetrics

log = logging.getLogger(__name__)

# Well inside Prometheus's default timeout of 10 s.
_PATIENCE_SECONDS = 2.0
_POLL_SECONDS = 0.25


class HallFigures(Collector):
    """Asks the database at each scrape. One that hangs holds a single thread, and no scrape for long."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._lock = Lock()
        self._reading: Future[HallMetrics] | None = None

    def collect(self) -> Iterator[Metric]:
        found = self._metrics()
        yield _gauge("database_up", "1 if this scrape could read the database.", found is not None)
        if found is None:
            return
        yield _gauge("hall_nodes", "Nodes that have neither left nor been marked dead.", found.nodes)
        yield _gauge("hall_live_tables", "Matches in play.", found.live_tables)
        yield _gauge("hall_online_players", "Players with a socket.", found.online_players)
        yield _gauge("hall_timer_lag_seconds", "How overdue the oldest deadline is.", found.timer_lag / 1000)
        yield _gauge("hall_failing_webhooks", "Webhooks whose deliveries fail.", found.failing_webhooks)
        yield CounterMetricFamily("ladderhall_hall_outages", "Outages, restarts included.", found.outages)
        yield CounterMetricFamily("ladderhall_hall_outage_seconds", "Their length.", found.out_for / 1000)
        waiting = GaugeMetricFamily("ladderhall_hall_waiting_tickets", "Tickets that wait.", labels=["mode"])
        for name, mode in self._hall.rulebook.modes.items():
            if mode.queue:
                waiting.add_metric([name], found.waiting_tickets.get(name, 0))
        yield waiting

    def _metrics(self) -> HallMetrics | None:
        with self._lock:
            if self._reading is None or self._reading.done():
                self._reading = Future()
                # An executor's thread would be waited for at exit.
                Thread(target=self._read, args=[self._reading], name="hall-metrics", daemon=True).start()
            reading = self._reading
        with suppress(DatabaseError, TimeoutError):
            return reading.result(_PATIENCE_SECONDS)
        return None

    def _read(self, result: Future[HallMetrics]) -> None:
        try:
            result.set_result(self._hall.read(lambda work: hall_metrics.read(work.db, work.now)))
        except Exception as error:
            result.set_exception(error)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"ladderhall_{name}", meaning, float(value))


class _Handler(MetricsHandler):
    server: "_Server"
    timeout = 10

    def do_GET(self) -> None:  # noqa: N802
        scheme, _, given = self.headers.get("Authorization", "").partition(" ")
        token = self.server.token
        if token and not (scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode())):
            self._refuse(HTTPStatus.UNAUTHORIZED, "Send the metrics token as `Authorization: Bearer ...`.")
        elif self.path.partition("?")[0] != "/metrics":
            self._refuse(HTTPStatus.NOT_FOUND, "The metrics are at /metrics.")
        else:
            self.registry = self.server.registry
            super().do_GET()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/plain")
        if status == HTTPStatus.UNAUTHORIZED:
            self.send_header("WWW-Authenticate", "Bearer")
        self.end_headers()
        self.wfile.write(f"{reason}\n".encode())


class _Server(ThreadingHTTPServer):
    def __init__(self, listener: socket.socket, registry: CollectorRegistry, token: str | None) -> None:
        super().__init__(listener.getsockname(), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket, self.registry, self.token = listener, registry, token

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.exception("A scrape failed")


@contextmanager
def scraped(hall: Hall, listener: socket.socket, token: str | None) -> Iterator[None]:
    """While inside, Prometheus is answered."""
    # Each would add a series that says only when the first came.
    prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    for collector in (metrics.REGISTRY, HallFigures(hall)):
        registry.register(collector)
    prometheus_client.ProcessCollector(registry=registry)
    prometheus_client.PlatformCollector(registry=registry)
    prometheus_client.GCCollector(registry=registry)
    release = prometheus_client.Info("ladderhall", "The release that is running.", registry=registry)
    release.info({"version": version("ladderhall")})
    server = _Server(listener, registry, token)
    Thread(target=server.serve_forever, args=[_POLL_SECONDS], name="metrics", daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()


async def time_the_loop(_: Node) -> None:
    while True:
        due = monotonic() + _POLL_SECONDS
        await asyncio.sleep(_POLL_SECONDS)
        metrics.loop_lag.observe(max(0, monotonic() - due))
