"""Reads a query, and refuses one that its route would ignore in part, since the reply would mislead."""

from urllib.parse import parse_qs

from fastapi.dependencies.models import Dependant

from ladderhall.api.routing.plans import Query, is_list
from ladderhall.core.refusal import Refusal

_LONGEST_NAME = 50


class KnownQuery:
    def __init__(self, route: Dependant) -> None:
        declared = (each for part in (route, *route.dependencies) for each in part.query_params)
        self._repeats = {each.alias: is_list(each.field_info) for each in declared}

    def read(self, sent: bytes) -> Query:
        query = parse_qs(sent.decode("latin-1"), keep_blank_values=True)
        for name, values in query.items():
            if name not in self._repeats:
                known = list(self._repeats)
                raise Refusal(
                    "invalid_request.unknown_query_parameter", name=name[:_LONGEST_NAME], known=known
                )
            if len(values) > 1 and not self._repeats[name]:
                raise Refusal("invalid_request.repeated_query_parameter", name=name)
        return query
