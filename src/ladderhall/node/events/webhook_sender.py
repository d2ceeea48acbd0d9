"""Signs and posts webhooks, on a thread of its own, so that slow DNS or TLS delays no move."""

import asyncio
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from math import ceil
from threading import Thread

import httpx
from standardwebhooks import Webhook

from ladderhall.services.events.deliveries import AT_ONCE, Attempt, Outcome
from ladderhall.services.events.webhooks import MOST_WEBHOOKS

# Half a lease.
TIMEOUT_SECONDS = 15.0
_BODY_BYTES, _BODY_SECONDS = 16_384, 0.25
_OVERLOADED = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.BAD_GATEWAY, httpx.codes.GATEWAY_TIMEOUT)


class WebhookSender:
    def __init__(self) -> None:
        self._loop = asyncio.SelectorEventLoop()
        # Names are looked up in these threads. With one for every attempt, a dead name delays no other.
        self._loop.set_default_executor(ThreadPoolExecutor(MOST_WEBHOOKS * AT_ONCE, "lookup"))
        self._thread = Thread(target=self._run, name="webhooks", daemon=True)
        self._thread.start()

    async def send(self, attempt: Attempt) -> Outcome:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._try(attempt), self._loop))

    async def close(self) -> None:
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self._close_connections(), self._loop))
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    @cached_property
    def _transport(self) -> httpx.AsyncHTTPTransport:
        # Unlike a client, a bare transport follows no redirect, keeps no cookie and logs no URL.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=2 * AT_ONCE, keepalive_expiry=2)
        return httpx.AsyncHTTPTransport(limits=limits)

    async def _close_connections(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._transport.aclose()

    async def _try(self, attempt: Attempt) -> Outcome:
        try:
            # One deadline for it all, since a very slow reply would pass a timeout on each read.
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reply = await self._transport.handle_async_request(_signed(attempt))
        except TimeoutError:
            return Outcome(attempt.delivery, f"No reply in {TIMEOUT_SECONDS:g} s")
        except Exception as error:
            # Whatever a URL or its receiver can cause is that attempt's failure, and no more.
            return Outcome(attempt.delivery, _cause(error))
        await _discard_body(reply)
        status = reply.status_code
        if reply.is_success:
            return Outcome(attempt.delivery, None)
        cause = f"HTTP {status}" + (", and redirects are not followed" if reply.is_redirect else "")
        wait = seconds_to_wait(reply.headers.get("Retry-After", ""), datetime.now(UTC))
        overloaded = status in _OVERLOADED or (status == httpx.codes.SERVICE_UNAVAILABLE and wait > 0)
        return Outcome(attempt.delivery, cause, status == httpx.codes.GONE, wait, overloaded)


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


def _signed(attempt: Attempt) -> httpx.Request:
    # Never the test clock's time: a receiver checks this against its own clock.
    now = datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "user-agent": "Ladderhall",
        "webhook-id": attempt.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(
            Webhook(secret).sign(attempt.id, now, attempt.body) for secret in attempt.secrets
        ),
    }
    return httpx.Request("POST", attempt.url, headers=headers, content=attempt.body)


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
