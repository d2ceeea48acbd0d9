"""The flags for rate limits, trusted proxies and allowed origins."""

import os
import re
from ipaddress import ip_network
from math import nan
from typing import Annotated

import typer

from ladderhall.api.middleware.settings import NO_RATES, Admission
from ladderhall.cli.options import BadSetting

RateLimits = Annotated[
    str | None,
    typer.Option(
        envvar="LADDERHALL_RATE_LIMITS",
        metavar="on|off|TIMES",
        help="Switch the rate limits off, or multiply them all. They are on, except on the test clock.",
    ),
]
TrustedProxies = Annotated[
    list[str] | None,
    typer.Option(
        envvar="LADDERHALL_TRUSTED_PROXIES",
        metavar="ADDRESSES",
        help="Addresses or networks, separated by commas, whose X-Forwarded-For is believed.",
    ),
]
AllowedOrigins = Annotated[
    list[str] | None,
    typer.Option(
        envvar="LADDERHALL_ALLOWED_ORIGINS",
        metavar="ORIGINS",
        help="Other sites whose pages may use the API, separated by commas, or * for all.",
    ),
]

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9_.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


def read_admission(
    rates: str | None, proxies: list[str] | None, origins: list[str] | None, default_rates: str = "on"
) -> Admission:
    times = _rates((rates or "").strip() or default_rates)
    # The overload limits keep a node from failing, so `off` leaves them. Only the test clock, where they are
    # off by default, does without, since a test must not depend on the speed of its machine.
    keeps_capacity = times == NO_RATES and default_rates != "off"
    return Admission(
        rates=times,
        capacity=1 if keeps_capacity else max(1, times),
        trusted_proxies=tuple(map(_proxy, _items(proxies))),
        allowed_origins=tuple(map(_allowed_origin, _items(origins))),
        public_origin=_origin(os.environ.get("LADDERHALL_PUBLIC_URL", "").strip()),
    )


def _items(given: list[str] | None) -> list[str]:
    return " ".join(given or ()).replace(",", " ").split()


def _rates(text: str) -> float:
    if (word := text.lower()) in ("on", "off"):
        return 1.0 if word == "on" else NO_RATES
    try:
        times = float(text)
    except ValueError:
        times = nan
    if not 0.001 <= times <= 1_000_000:
        raise BadSetting(f"--rate-limits takes on, off, or a multiplier from 0.001 to 1000000, not {text!r}.")
    return times


def _proxy(text: str) -> str:
    try:
        network = ip_network(text, strict=False)
    except ValueError:
        raise BadSetting(
            f"--trusted-proxies takes addresses or networks, like 127.0.0.1,10.0.0.0/8, not {text!r}."
        ) from None
    if network.prefixlen == 0:
        raise BadSetting(
            f"--trusted-proxies {text} would let anyone choose their own address. Name the proxies."
        )
    return str(network)


def _allowed_origin(text: str) -> str:
    if origin := text if text == "*" else _origin(text):
        return origin
    raise BadSetting(
        "--allowed-origins takes * or origins, each a scheme and a host in ASCII with no path or wildcard, "
        f"like https://play.example.com, not {text!r}."
    )


def _origin(text: str) -> str | None:
    """As a browser would send it."""
    if not (found := _ORIGIN.fullmatch(text.lower())):
        return None
    scheme, host, port = found.groups()
    return f"{scheme}://{host}" if port in (None, _USUAL_PORTS.get(scheme)) else f"{scheme}://{host}:{port}"
