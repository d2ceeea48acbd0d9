"""Calls a route with its parameters and dependencies, by a plan that is made once.

FastAPI works all this out again for each request, which costs more than most routes do. A plan keeps its
order, and so its refusals: a function's dependencies come first, each only once, and then its path, query
and body. What no route of ours declares, such as a form or a dependency that yields, is not supported.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutinefunction
from typing import Annotated, Any, NamedTuple, TypeAlias, get_origin

from fastapi import Request
from fastapi.dependencies.models import Dependant
from pydantic import Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from ladderhall.api.limits import JSON_BODY
from ladderhall.core.refusal import Refusal

_Source: TypeAlias = Callable[[str, Request], Any]

_ABSENT, _INVALID = object(), object()
_REQUEST = 0


class _Parameter:
    def __init__(self, source: _Source, name: str, declared: FieldInfo) -> None:
        self._read = partial(source, name)
        self._name = name
        self._in_body = source is _from_body
        self._declared = declared
        shape: Any = declared.annotation, *declared.metadata, Field(discriminator=declared.discriminator)
        self._validate = TypeAdapter(Annotated[shape]).validator.validate_python

    def value(self, request: Request, faults: list[Refusal]) -> Any:
        if (given := self._read(request)) is not _ABSENT:
            try:
                return self._validate(given, from_attributes=True)
            except ValidationError as error:
                first = error.errors()[0]
                within, reason = first["loc"], first["msg"].removeprefix("Value error, ")
        elif self._declared.is_required():
            within, reason = (), "Field required"
        else:
            return self._declared.get_default(call_default_factory=True)
        field = ".".join(map(str, within if within and self._in_body else (self._name, *within)))
        faults.append(Refusal("invalid_request.field", field=field[:100], reason=reason))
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

    async def run(self, request: Request) -> Any:
        """An invalid parameter is refused last, so that a caller without the right learns nothing."""
        results: list[Any] = [request]
        faults: list[Refusal] = []
        for call, needs, given, parameters in self._steps:
            values = {}
            for name, place in given:
                values[name] = results[place]
            for name, parameter in parameters:
                values[name] = parameter.value(request, faults)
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


def _from_path(name: str, request: Request) -> Any:
    return request.scope["path_params"][name]


def _from_query(name: str, request: Request) -> Any:
    return request.query_params.get(name, _ABSENT) if request.scope["query_string"] else _ABSENT


def _all_from_query(name: str, request: Request) -> Any:
    return request.query_params.getlist(name) or _ABSENT


def _from_body(_: str, request: Request) -> Any:
    return request.scope.get(JSON_BODY, _ABSENT)
