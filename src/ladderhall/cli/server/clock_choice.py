"""What a server is built from on the real clock, and under `--test-clock`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from fastapi import APIRouter

from ladderhall.api.routes import clock as clock_routes
from ladderhall.cli.options import BadSetting
from ladderhall.node.node import Node
from ladderhall.node.test_clock import ManualClockNode
from ladderhall.services.clock import Clock, ManualClock, SystemClock


@dataclass(frozen=True, slots=True)
class ServerParts:
    clock: Clock = field(default_factory=SystemClock)
    node: type[Node] = Node
    routers: Sequence[APIRouter] = ()
    """Served as well as the usual routes."""
    default_rate_limits: str = "on"
    allows_weak_keys: bool = False
    """Only while no other machine can reach it, and only for a hall that has never run in real time."""


def parts_for(test_clock: str | None) -> ServerParts:
    if test_clock is None:
        return ServerParts()
    return ServerParts(
        ManualClock(_instant(test_clock)),
        ManualClockNode,
        [clock_routes.router],
        default_rate_limits="off",
        allows_weak_keys=True,
    )


def _instant(text: str) -> int:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or not 1971 <= moment.year < 9000:
        raise BadSetting(
            f"--test-clock takes an instant after 1970 with a zone, like 2026-10-01T12:00:00Z, not {text!r}."
        )
    return round(moment.astimezone(UTC).timestamp() * 1000)
