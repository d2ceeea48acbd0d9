"""Calls a route with its parameters and dependencies, by a plan that is made once.

FastAPI works all this out again for each request, which costs more than most routes do. A plan keeps its
order, and so its refusals: a function's dependencies come first, each only once, and then its path, query
and body. What no route of ours declares, such as a form or a dependency that yields, is not supported.
"""

from collections.abc import Awaitable, Callable, Mapping
from inspect import iscoroutinefunction
from typing import Annotated, Any, NamedTuple, TypeAlias, get_origin

from fastapi import Request
from fastapi.dependencies.models import Dependant
from pydantic import Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from starlette.types import Scope

from ladderhall.api.limits import JSON_BODY
from ladderhall.core.refusal import Refusal

Query: TypeAlias = Mapping[str, list[str]]
_Source: TypeAlias = Callable[[str, Scope, Query], Any]

_ABSENT, _INVALID = object(), object()
_REQUEST = 0


class _Parameter:
    def __init__(self, source: _Source, name: str, declared: FieldInfo) -> None:
        self._source = source
        self._name = name
        self._required = declared.is_required()
        self._default, self._make_default = declared.default, declared.default_factory
        shape: Any = declared.annotation, *declared.metadata, Field(discriminator=declared.discriminator)
        self._validate = TypeAdapter(Annotated[shape]).validator.validate_python

    def value(self, scope: Scope, query: Query, faults: list[Refusal]) -> Any:
        if (given := self._source(self._name, scope, query)) is not _ABSENT:
            try:
                return self._validate(given, from_attributes=True)
            except ValidationError as error:
                first = error.errors()[0]
                within, reason = first["loc"], first["msg"].removeprefix("Value error, ")
        elif self._required:
            within, reason = (), "Field required"
        else:
            return self._make_default() if self._make_default else self._default  # type: ignore[call-arg]
        place = within if within and self._source is _from_body else (self._name, *within)
        faults.append(Refusal("invalid_request.field", field=".".join(map(str, place))[:100], reason=reason))
        return _INVALID


class _Step(NamedTuple):
    """One function's call. `needs` and `given` are places among the results of the steps before it."""

    call: Callable[..., Awaitable[Any]]
    needs: list[int]
    given: list[tuple[str, int]]
    parameters: list[tuple[str, _Parameter]]


class Plan:
    def __init__(self, route: Dependant) -> None:
        self._steps: list[_Step] = []
        self._add(route, {})

    async def run(self, request: Request, query: Query) -> Any:
        """An invalid parameter is refused last, so that a caller without the right learns nothing."""
        results: list[Any] = [request]
        faults: list[Refusal] = []
        for call, needs, given, parameters in self._steps:
            values = {}
            for name, place in given:
                values[name] = results[place]
            for name, parameter in parameters:
                values[name] = parameter.value(request.scope, query, faults)
            if faults and any(each is _INVALID for each in (*values.values(), *(results[n] for n in needs))):
                results.append(_INVALID)
            else:
                results.append(await call(**values))
        if faults:
            raise faults[0]
        return results[-1]

    def _add(self, own: Dependant, places: dict[object, int]) -> int:
        if own.call in places:
            return places[own.call]
        call = _supported(own)
        needs = [self._add(each, places) for each in own.dependencies]
        given = [(each.name, place) for each, place in zip(own.dependencies, needs, strict=True) if each.name]
        given += [
            (name, _REQUEST) for name in (own.request_param_name, own.http_connection_param_name) if name
        ]
        sources: list[tuple[Any, _Source, str]] = [
            *((each, _from_path, each.alias) for each in own.path_params),
            *(
                (each, _all_from_query if is_list(each.field_info) else _from_query, each.alias)
                for each in own.query_params
            ),
            *((each, _from_body, "body") for each in own.body_params),
        ]
        parameters = [
            (each.name, _Parameter(source, name, each.field_info)) for each, source, name in sources
        ]
        self._steps.append(_Step(call, needs, given, parameters))
        places[own.call] = len(self._steps)
        return len(self._steps)


def is_list(declared: FieldInfo) -> bool:
    return get_origin(declared.annotation) is list


def _supported(own: Dependant) -> Callable[..., Awaitable[Any]]:
    call: Any = own.call
    if (
        not (iscoroutinefunction(call) or iscoroutinefunction(type(call).__call__))
        or any((own.header_params, own.cookie_params, own.body_params[1:], not own.use_cache))
        or any((own.response_param_name, own.background_tasks_param_name, own.security_scopes_param_name))
    ):
        raise TypeError(f"{call} declares something that a plan does not support")
    supported: Callable[..., Awaitable[Any]] = call
    return supported


def _from_path(name: str, scope: Scope, query: Query) -> Any:
    return scope["path_params"][name]


def _from_query(name: str, scope: Scope, query: Query) -> Any:
    return query[name][0] if name in query else _ABSENT


def _all_from_query(name: str, scope: Scope, query: Query) -> Any:
    return query.get(name, _ABSENT)


def _from_body(name: str, scope: Scope, query: Query) -> Any:
    return scope.get(JSON_BODY, _ABSENT)
