"""Players, their sign-ins, friends and notices, and keys."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ladderhall.api.wire.messages import Message
from ladderhall.rulebook.shop import Method
from ladderhall.store.accounts.friends import State as FriendState
from ladderhall.store.accounts.keys import Role
from ladderhall.store.accounts.notices import NoticeKind
from ladderhall.store.moderation.restrictions import RestrictionKind


@dataclass(slots=True)
class Player:
    """`avatar` is a seed from which clients draw it, and `plate` the shop's plate that is worn."""

    id: str
    name: str
    simulated: bool
    avatar: str
    plate: str | None


@dataclass(slots=True)
class SignedIn:
    """A player and a new token of theirs."""

    player: Player
    token: str


@dataclass(slots=True)
class Notice:
    """Something that the menu tells a player until they acknowledge it. `change` is in score or coins.

    `cause` is what made a `correction`, or `correspondence` for the end of such a match.
    `message` is its headline in English, made from `message_code` and `parameters`.
    """

    id: str
    kind: NoticeKind
    at: datetime
    match: str | None
    tournament: str | None
    ladder: str | None
    season: str | None
    place: int | None
    change: int | None
    cause: str | None
    message_code: str
    parameters: dict[str, Any]
    message: str
    explanation: Message


@dataclass(slots=True)
class Restriction:
    """It `holds` from its making. `ends_at` is null until it is acknowledged.

    For a player whose id a game's server chose, its time starts at once.
    One that `disqualifies` lasts until it is lifted.
    """

    id: str
    player: str
    kind: RestrictionKind
    disqualifies: bool
    seconds: int
    reason: str
    report: str | None
    created_at: datetime
    ends_at: datetime | None
    lifted_at: datetime | None
    holds: bool


@dataclass(slots=True)
class Me:
    """`matches` are those that are on, and `match` is the first live one: among people, or else the newest.

    They end with those in `correspondence`, where the player's own turns come first. `ticket` is their live
    search, and `correspondence_tickets` are the others.

    `locked` are the modes whose queue the player has yet to unlock. `cooldowns` has each mode in which they
    must wait before they search again, with the end of the wait. `room` and `party` are codes.
    """

    player: Player
    ticket: str | None
    match: str | None
    matches: list[str]
    room: str | None
    party: str | None
    tournaments: list[str]
    locked: list[str]
    notices: list[Notice]
    restrictions: list[Restriction]
    cooldowns: dict[str, datetime]
    correspondence: list[str]
    correspondence_tickets: list[str]


@dataclass(slots=True)
class Provider:
    id: str
    title: str
    method: Method


@dataclass(slots=True)
class Providers:
    """What there is beside the password, which is always on offer."""

    providers: list[Provider]
    min_password_length: int


@dataclass(slots=True)
class Authorization:
    """Send the browser to `url`, and keep `secret` in it for the way back."""

    url: str
    secret: str


@dataclass(slots=True)
class LinkedSignIn:
    """`provider` is "password", a provider's id, or null for one that is no longer set up."""

    provider: str | None
    method: Method
    label: str | None


@dataclass(slots=True)
class SignIns:
    sign_ins: list[LinkedSignIn]


@dataclass(slots=True)
class RecoveryCode:
    code: str
    expires_at: datetime


@dataclass(slots=True)
class RecoverableAccount:
    """`account_name` is null if it has no password."""

    player: Player
    account_name: str | None


@dataclass(slots=True)
class Friend:
    """`sent` and `received` are requests, for which `online` is null."""

    player: Player
    state: FriendState
    since: datetime
    online: bool | None


@dataclass(slots=True)
class Friends:
    friends: list[Friend]
    max_friends: int


@dataclass(slots=True)
class Key:
    id: str
    name: str
    role: Role
    created_at: datetime
    expires_at: datetime | None


@dataclass(slots=True)
class NewKey(Key):
    """The only time that `key` is shown."""

    key: str


@dataclass(slots=True)
class ListedKey(Key):
    """`last_admin` is true if no other admin key works, counting the one in the server's settings."""

    expired: bool
    last_admin: bool


@dataclass(slots=True)
class Keys:
    keys: list[ListedKey]
    next: str | None
