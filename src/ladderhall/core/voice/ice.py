"""The STUN and TURN servers through which players' browsers find each other."""

import hmac
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

# A relay checks the credential at each renewal, so it has to outlast the longest match.
CREDENTIAL_SECONDS = 12 * 60 * 60
MOST_SERVERS = 8

_SERVERS = "LADDERHALL_ICE_SERVERS"
_SECRET = "LADDERHALL_TURN_SECRET"
_USERNAME = "LADDERHALL_TURN_USERNAME"
_PASSWORD = "LADDERHALL_TURN_PASSWORD"
_RELAY_ONLY = "LADDERHALL_RELAY_ONLY"

# RFC 7064 and RFC 7065. One URL that a browser cannot parse fails its whole connection.
_ADDRESS = r"(?:[A-Za-z0-9][A-Za-z0-9.-]{0,252}|\[[0-9A-Fa-f:.]{2,45}\])(?::([0-9]{1,5}))?"
_STUN = re.compile(f"stuns?:{_ADDRESS}")
_TURN = re.compile(rf"turns?:{_ADDRESS}(?:\?transport=(?:udp|tcp))?")
_LONGEST_USERNAME = 509


Route: TypeAlias = Literal["relayed", "direct", "local", "none"]
"""How a player's audio may travel. `local` is between pages on the hall's own machine."""


class BadIceSetting(Exception):
    pass


@dataclass(frozen=True, slots=True)
class IceSettings:
    stun: tuple[str, ...] = ()
    turn: tuple[str, ...] = ()
    secret: str = field(default="", repr=False)
    username: str = ""
    password: str = field(default="", repr=False)
    direct: bool = False
    """The operator has chosen to let players learn each other's addresses."""

    def route(self, on_this_machine: bool) -> Route:
        if self.direct:
            return "direct"
        if self.turn:
            return "relayed"
        return "local" if on_this_machine else "none"

    def configuration(self, player: str, now: int) -> dict[str, object]:
        """What a browser hands to `RTCPeerConnection`."""
        servers: list[dict[str, object]] = [{"urls": self.stun}] if self.stun and self.direct else []
        if self.turn:
            username, credential = self._credentials(player, now)
            servers.append({"urls": self.turn, "username": username, "credential": credential})
        policy = "relay" if self.turn and not self.direct else "all"
        return {"iceServers": servers, "iceTransportPolicy": policy}

    def _credentials(self, player: str, now: int) -> tuple[str, str]:
        if not self.secret:
            return self.username, self.password
        # The scheme of draft-uberti-behave-turn-rest, which coturn calls `use-auth-secret`.
        username = f"{now // 1000 + CREDENTIAL_SECONDS}:{player}"
        return username, b64encode(hmac.digest(self.secret.encode(), username.encode(), "sha1")).decode()


NO_SERVERS = IceSettings()


def read_ice_settings(environment: Mapping[str, str]) -> IceSettings:
    urls = environment.get(_SERVERS, "").replace(",", " ").split()
    if len(urls) > MOST_SERVERS:
        raise BadIceSetting(f"{_SERVERS} takes at most {MOST_SERVERS} URLs.")
    for number, url in enumerate(urls, 1):
        found = _STUN.fullmatch(url) or _TURN.fullmatch(url)
        if found is None or not 0 < int(found[1] or 1) < 2**16:
            # The URL is not repeated, since a common mistake is to put a password in it.
            raise BadIceSetting(
                f"{_SERVERS}: URL {number} must look like stun:host:3478 or turn:host:3478?transport=udp."
            )
    relay_only = environment.get(_RELAY_ONLY, "").strip().lower()
    if relay_only not in ("", "true", "false"):
        raise BadIceSetting(f"{_RELAY_ONLY} takes true or false.")
    settings = IceSettings(
        tuple(url for url in urls if url.startswith("stun")),
        tuple(url for url in urls if url.startswith("turn")),
        _text(environment, _SECRET),
        _text(environment, _USERNAME),
        _text(environment, _PASSWORD),
        direct=relay_only == "false",
    )
    _check_relay(settings, relay_only == "true")
    return settings


def _text(environment: Mapping[str, str], name: str) -> str:
    text = environment.get(name, "").strip()
    if not text.isprintable() or len(text.encode()) > _LONGEST_USERNAME:
        raise BadIceSetting(f"{name} must be printable, and at most {_LONGEST_USERNAME} bytes.")
    return text


def _check_relay(settings: IceSettings, demanded: bool) -> None:
    values = {_SECRET: settings.secret, _USERNAME: settings.username, _PASSWORD: settings.password}
    given = [name for name, value in {**values, _RELAY_ONLY: demanded}.items() if value]
    if not settings.turn and given:
        raise BadIceSetting(f"{given[0]} needs a turn: or turns: URL in {_SERVERS}.")
    if settings.turn and [name for name in given if name in values] not in (
        [_SECRET],
        [_USERNAME, _PASSWORD],
    ):
        raise BadIceSetting(f"A TURN server needs either {_SECRET}, or both {_USERNAME} and {_PASSWORD}.")
