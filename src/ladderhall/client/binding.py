"""Makes a function that returns a Call into a method of both clients, so each route is written once."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from ladderhall.client.calls import Call

if TYPE_CHECKING:
    from ladderhall.client.awaiting import AsyncClient
    from ladderhall.client.blocking import Client

P = ParamSpec("P")
T = TypeVar("T")


class Route(Generic[P, T]):
    def __init__(self, describe: Callable[Concatenate[Any, P], Call[T]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: "Client", owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: "AsyncClient", owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        @wraps(self._describe)
        def method(own: Any, /, *args: P.args, **kwargs: P.kwargs) -> Any:
            return own._send(self._describe(own, *args, **kwargs))

        return method.__get__(client, owner)
