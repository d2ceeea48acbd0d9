"""Subscriptions to Web Push."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(slots=True)
class PushKey:
    """The `applicationServerKey` with which a browser subscribes, in base64url."""

    public_key: str


@dataclass(slots=True)
class PushSubscription:
    """`service` is the origin of its address. The rest of that is never shown."""

    id: str
    service: str
    renewed_at: datetime


@dataclass(slots=True)
class PushSubscriptions:
    subscriptions: list[PushSubscription]
