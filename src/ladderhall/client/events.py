"""Events, from the feed or a webhook. Testing `event.type` tells a type checker what `event.data` is."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, TypeAlias, get_args

import msgspec
from msgspec import Struct

from ladderhall.client.errors import BadWebhook
from ladderhall.client.models import KnownEvent


class UnknownEvent(Struct, frozen=True):
    """An event from a server that is newer than this client. `name` is its real type."""

    id: str
    at: datetime
    type: Literal["unknown"]
    name: str
    data: Any
    cursor: str = ""


Event: TypeAlias = KnownEvent | UnknownEvent
_MODELS = {kind: model for model in get_args(Event) for kind in get_args(model.__annotations__["type"])}


def read_event(sent: dict[str, Any]) -> Event:
    if sent["type"] not in _MODELS:
        sent = sent | {"type": "unknown", "name": sent["type"]}
    event: Event = msgspec.convert(sent, _MODELS[sent["type"]])
    return event


def verify_webhook(secret: str, body: bytes | str, headers: Mapping[str, str]) -> Event:
    """Gives the event in a request, or raises BadWebhook. `body` must be as it came, and not parsed."""
    from standardwebhooks import Webhook, WebhookVerificationError

    if not re.fullmatch(r"whsec_[A-Za-z0-9+/]+=*", secret := secret.strip()):
        raise ValueError("secret must be the one that came with the webhook, which starts with whsec_.")
    if not isinstance(body, bytes | str):
        raise TypeError("body must be the request's bytes as they came, and not parsed JSON.")
    try:
        return read_event(Webhook(secret).verify(body, dict(headers.items())))
    except WebhookVerificationError as error:
        hint = " Check the secret, and pass the body as it came." if "signature" in str(error) else ""
        raise BadWebhook(f"{error}.{hint}") from None
