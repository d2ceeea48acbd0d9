"""Posts webhooks and notifications, on a thread of its own, so that slow DNS or TLS delays no move."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from math import ceil
from threading import Thread
from typing import NamedTuple, TypeAlias

import httpx

from ladderhall.core.notifications.addresses import is_public

# Half a lease.
TIMEOUT_SECONDS = 15.0
_BODY_BYTES, _BODY_SECONDS = 16_384, 0.25
_MOST_KEPT_ALIVE, _MOST_ADDRESSES_TRIED = 32, 3

Prepare: TypeAlias = Callable[[], tuple[dict[str, str], bytes]]
"""Gives the headers and the body. It runs on the sender's thread."""


class Reply(NamedTuple):
    """Without a reply there is no `status`. `error` is None for a success. `retry_after` is in seconds."""

    status: int | None
    error: str | None
    retry_after: int = 0


class _NotPublic(Exception):
    pass


class Sender:
    def __init__(self, name: str, most_at_once: int) -> None:
        self._loop = asyncio.SelectorEventLoop()
        # Names are looked up in these threads. With one for every attempt, a dead name delays no other.
        self._loop.set_default_executor(ThreadPoolExecutor(most_at_once, "lookup"))
        self._thread = Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    async def post(self, url: str, prepare: Prepare, public_only: bool = False) -> Reply:
        """`public_only` is for a URL that the operator did not choose."""
        trying = asyncio.run_coroutine_threadsafe(self._try(url, prepare, public_only), self._loop)
        return await asyncio.wrap_future(trying)

    async def close(self) -> None:
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._close_connections(), self._loop))
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    @cached_property
    def _transport(self) -> httpx.AsyncHTTPTransport:
        # Unlike a client, a bare transport follows no redirect, keeps no cookie and logs no URL.
        limits = httpx.Limits(
            max_connections=None, max_keepalive_connections=_MOST_KEPT_ALIVE, keepalive_expiry=2
        )
        return httpx.AsyncHTTPTransport(limits=limits)

    async def _close_connections(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._transport.aclose()

    async def _try(self, url: str, prepare: Prepare, public_only: bool) -> Reply:
        try:
            # One deadline for it all, since a very slow reply would pass a timeout on each read.
            async with asyncio.timeout(TIMEOUT_SECONDS):
                headers, body = prepare()
                headers["user-agent"] = "Ladderhall"
                request = httpx.Request("POST", url, headers=headers, content=body)
                send = self._to_public_address if public_only else self._transport.handle_async_request
                reply = await send(request)
        except TimeoutError:
            return Reply(None, f"No reply in {TIMEOUT_SECONDS:g} s")
        except Exception as error:
            # Whatever a URL or its receiver can cause is that attempt's failure, and no more.
            return Reply(None, _cause(error))
        await _discard_body(reply)
        status = reply.status_code
        if reply.is_success:
            return Reply(status, None)
        cause = f"HTTP {status}" + (", and redirects are not followed" if reply.is_redirect else "")
        return Reply(status, cause, seconds_to_wait(reply.headers.get("Retry-After", ""), datetime.now(UTC)))

    async def _to_public_address(self, request: httpx.Request) -> httpx.Response:
        """It connects to an address that it has checked. The certificate must still be the name's."""
        name = request.url.raw_host.decode()
        addresses = await look_up(name)
        if request.url.scheme != "https" or not all(map(is_public, addresses)):
            raise _NotPublic
        request.extensions["sni_hostname"] = name
        # Connections are pooled by address, and another name at this one must not get this connection.
        request.headers["connection"] = "close"
        *earlier, last = (request.url.copy_with(host=each) for each in addresses[:_MOST_ADDRESSES_TRIED])
        for url in earlier:
            request.url = url
            with suppress(httpx.ConnectError):
                return await self._transport.handle_async_request(request)
        request.url = last
        return await self._transport.handle_async_request(request)


async def look_up(name: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


def seconds_to_wait(retry_after: str, now: datetime) -> int:
    """The header holds seconds or a date. One that cannot be read asks for nothing."""
    try:
        if retry_after.isascii() and retry_after.isdigit():
            return int(retry_after)
        until = parsedate_to_datetime(retry_after)
        # The oldest form of date names no zone, and is in GMT like the others.
        return max(0, ceil((until.replace(tzinfo=until.tzinfo or UTC) - now).total_seconds()))
    except (ValueError, OverflowError):
        return 0


async def _discard_body(reply: httpx.Response) -> None:
    """The status is the answer. Reading a short body only lets the connection be used again."""
    with suppress(TimeoutError, httpx.HTTPError):
        async with asyncio.timeout(_BODY_SECONDS):
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _BODY_BYTES:
                    break
    await reply.aclose()


def _cause(error: BaseException) -> str:
    """In our own words, since the error's may quote what the receiver sent."""
    if isinstance(error, _NotPublic):
        return "Its address is not public"
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, socket.gaierror):
            return "The host's name was not found"
        if isinstance(inner, ssl.SSLCertVerificationError):
            return "Its certificate is not trusted"
        if isinstance(inner, ssl.SSLError):
            return "The TLS handshake failed"
        inner = inner.__cause__ or inner.__context__
    if isinstance(error, httpx.ConnectError):
        return "Could not connect"
    return (
        "The reply was cut off, or was not HTTP"
        if isinstance(error, httpx.TransportError)
        else "The URL cannot be used"
    )
