"""An OpenID provider, as the operator has set it up."""

from dataclasses import dataclass, field

from ladderhall.rulebook.shop import Method

GOOGLE = "https://accounts.google.com"


@dataclass(frozen=True, slots=True)
class AppleKey:
    """Apple gives out no client secret, but a key with which to sign one."""

    team: str
    id: str
    pem: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Provider:
    id: str
    title: str
    method: Method
    issuer: str
    client_id: str
    secret: str | AppleKey = field(repr=False)
    callback: str
