"""Prints the OpenAPI document, from which the clients' types are generated."""

import json
from typing import Any

from ladderhall.api.app import describe_app
from ladderhall.api.routes import clock


def document() -> dict[str, Any]:
    """Includes the routes that exist only with a test clock."""
    return describe_app([clock.router]).openapi()


if __name__ == "__main__":
    print(json.dumps(document(), indent=2))
