"""Refuses a query that its route would ignore in part, since the reply would look like the answer to it."""

from fastapi.dependencies.models import Dependant
from starlette.datastructures import QueryParams

from ladderhall.api.routing.plans import is_list
from ladderhall.core.refusal import Refusal

_LONGEST_NAME = 50


class KnownQuery:
    def __init__(self, route: Dependant) -> None:
        declared = (each for part in (route, *route.dependencies) for each in part.query_params)
        self._repeats = {each.alias: is_list(each.field_info) for each in declared}

    def check(self, query: QueryParams) -> None:
        for name in query:
            if name not in self._repeats:
                known = list(self._repeats)
                raise Refusal(
                    "invalid_request.unknown_query_parameter", name=name[:_LONGEST_NAME], known=known
                )
            if not self._repeats[name] and len(query.getlist(name)) > 1:
                raise Refusal("invalid_request.repeated_query_parameter", name=name)
