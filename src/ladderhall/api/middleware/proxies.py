"""Where a request comes from, and which address it is counted against."""

import logging
import re
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ladderhall.api.headers import header

log = logging.getLogger(__name__)

_UNKNOWN = "unknown"
_LONGEST = 64
_LOOPBACK = re.compile(r"(localhost|(::ffff:)?127(\.[0-9]+){3}|::1|\[::1\])(:[0-9]+)?")
_OF_A_PROXY = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def address_of(scope: Scope, prefix: int = 64) -> str:
    """One IPv6 subscriber has a whole /64, and often a /48."""
    client = scope.get("client")
    return _network(client[0][:_LONGEST], prefix) if client else _UNKNOWN


def is_page_on_this_machine(scope: Scope) -> bool:
    """Behind a proxy on loopback everyone has a local address, but a browser tells where its page is from."""
    client, headers = scope.get("client"), Headers(scope=scope)
    host = headers.get("host", "")
    return bool(
        client
        and _LOOPBACK.fullmatch(client[0])
        and _LOOPBACK.fullmatch(host)
        and headers.get("origin") == f"http://{host}"
        and not any(name in headers for name in _OF_A_PROXY)
    )


@lru_cache(maxsize=4096)
def _network(host: str, prefix: int) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        return _UNKNOWN
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), prefix), strict=False))
    return host


class Forwarded:
    """Middleware that believes `X-Forwarded-For` and `X-Forwarded-Proto` from the trusted proxies alone."""

    def __init__(self, app: ASGIApp, trusted: tuple[str, ...]) -> None:
        self._app = app
        self._believing = ProxyHeadersMiddleware(app, list(trusted))  # type: ignore[arg-type]
        self._warned = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        forwarded = header(scope, b"x-forwarded-for") is not None
        if not forwarded and header(scope, b"x-forwarded-proto") is None:
            return await self._app(scope, receive, send)
        if forwarded and not self._warned:
            self._warn_of_stranger(scope)
        return await self._believing(scope, receive, send)  # type: ignore[arg-type]

    def _warn_of_stranger(self, scope: Scope) -> None:
        client = scope.get("client")
        if client and client[0] not in self._believing.trusted_hosts:
            self._warned = True
            log.warning(
                "X-Forwarded-For from %s was ignored. If that is your proxy, name it in --trusted-proxies, "
                "or all its players share the limits of one address.",
                client[0],
            )
