"""Prints the OpenAPI document, from which the client's types are made."""

import json

from ladderhall.api.app import describe_app
from ladderhall.api.routes import clock

if __name__ == "__main__":
    print(json.dumps(describe_app([clock.router]).openapi(), indent=2))
