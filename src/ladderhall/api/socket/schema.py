"""Adds the socket's messages to the OpenAPI document."""

from functools import cache
from typing import Any

import msgspec
from fastapi import FastAPI

from ladderhall.api import wire

_REFERENCE = "#/components/schemas/{name}"
_UNIONS = {"ClientMessage": wire.ClientMessage, "ServerMessage": wire.ServerMessage}


def publish_socket_schema(app: FastAPI) -> None:
    of_routes = app.openapi

    @cache
    def document() -> dict[str, Any]:
        described = of_routes()
        unions, models = msgspec.json.schema_components(list(_UNIONS.values()), ref_template=_REFERENCE)
        # A model that a route also returns, such as Match, keeps the route's description.
        schemas = models | dict(zip(_UNIONS, unions, strict=True)) | described["components"]["schemas"]
        described["components"]["schemas"] = dict(sorted(schemas.items()))
        # OpenAPI has no keyword for a WebSocket.
        described["x-websockets"] = {
            "/v1/socket": {
                "description": "Each message is one JSON object with a `type`. Begin with a hello.",
                "client": {"$ref": _REFERENCE.format(name="ClientMessage")},
                "server": {"$ref": _REFERENCE.format(name="ServerMessage")},
            }
        }
        return described

    app.openapi = document  # type: ignore[method-assign]
