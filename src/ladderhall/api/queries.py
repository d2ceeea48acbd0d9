"""Refuses a query that its route would ignore in part, since the reply would look like the answer to it."""

from collections import Counter

from fastapi.requests import HTTPConnection

from ladderhall.core.refusal import Refusal

_LONGEST_NAME = 50


async def refuse_unknown_query(connection: HTTPConnection) -> None:
    scope = connection.scope
    # A route outside the OpenAPI document, such as a provider's callback, reads its own query.
    if not scope["query_string"] or scope["type"] != "http" or not scope["route"].include_in_schema:
        return
    known = [parameter.alias for parameter in scope["route"].dependant.query_params]
    for name, count in Counter(name for name, _ in connection.query_params.multi_items()).items():
        if name not in known:
            raise Refusal("invalid_request.unknown_query_parameter", name=name[:_LONGEST_NAME], known=known)
        if count > 1:
            raise Refusal("invalid_request.repeated_query_parameter", name=name)
