"""A push address comes from a player, so it must not be able to point the hall at its own network.

Its form is checked when it is given. Its name is looked up for each attempt, which then connects to the very
address that was checked, so a name that changes its answer gains nothing.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from ladderhall.core.refusal import Refusal

_CONTACT, _TRUSTED = "LADDERHALL_PUSH_CONTACT", "LADDERHALL_PUSH_TRUSTED_ORIGINS"
_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
# The last label starts with a letter, which rules out every way of writing an IP address.
_PUBLIC_ORIGIN = re.compile(r"https://([a-z0-9-]{1,63}\.)+[a-z][a-z0-9-]{1,62}")
_LOCAL_NAMES = (".localhost", ".local", ".internal", ".home.arpa")
_URL = re.compile(r"[!\"$-\[\]-~]+")

_GLOBAL_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
# Older Pythons take the first three for global. The last is how an Azure machine reaches its host.
_NOT_PUBLIC = [ip_network(n) for n in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "168.63.129.16/32")]


class BadPushSetting(Exception):
    """Its text is for the operator."""


@dataclass(frozen=True, slots=True)
class PushSettings:
    """`contact` is how a push service can reach the operator. `trusted` origins are not checked."""

    contact: str | None = None
    trusted: frozenset[str] = frozenset()

    def trusts(self, endpoint: str) -> bool:
        return origin_of(endpoint) in self.trusted

    def require_allowed(self, endpoint: str) -> None:
        try:
            origin = origin_of(endpoint) if _URL.fullmatch(endpoint) else ""
        except ValueError:
            origin = ""
        public = _PUBLIC_ORIGIN.fullmatch(origin) and not origin.endswith(_LOCAL_NAMES)
        if not public and origin not in self.trusted:
            raise Refusal("invalid_request.push_endpoint")


USUAL_SETTINGS = PushSettings()


def read_push_settings(environment: Mapping[str, str]) -> PushSettings:
    contact = environment.get(_CONTACT, "").strip()
    if contact and not re.fullmatch(r"(mailto:|https://)[!-~]+", contact):
        raise BadPushSetting(f"{_CONTACT} must begin with mailto: or https://.")
    page = environment.get("LADDERHALL_PUBLIC_URL", "").strip()
    trusted = [each.rstrip("/") for each in environment.get(_TRUSTED, "").lower().replace(",", " ").split()]
    if not all(map(_ORIGIN.fullmatch, trusted)):
        raise BadPushSetting(f"{_TRUSTED} takes origins with no path, like https://push.example.com:8443.")
    return PushSettings(
        contact or (page if page.startswith("https://") else None), frozenset(map(origin_of, trusted))
    )


def origin_of(endpoint: str) -> str:
    parts = urlsplit(endpoint)
    return f"{parts.scheme}://{parts.netloc.lower()}".removesuffix(
        ":443" if parts.scheme == "https" else ":80"
    )


def is_public(written: str) -> bool:
    """Of an IP address."""
    address = ip_address(written)
    if isinstance(address, IPv6Address) and address not in _GLOBAL_UNICAST:
        # A network without IPv4 reaches it through this prefix.
        return address in _NAT64 and is_public(str(IPv4Address(address.packed[-4:])))
    return address.is_global and not address.is_multicast and not any(address in n for n in _NOT_PUBLIC)
