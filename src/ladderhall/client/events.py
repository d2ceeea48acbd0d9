"""Events, from the feed or a webhook. Testing `event.type` tells a type checker what `event.data` is."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, TypeAlias, get_args

import msgspec
from msgspec import Struct

from ladderhall.client.errors import BadWebhook


class SeatData(Struct, frozen=True):
    seat: int
    side: int
    player: str | None
    bot: bool
    level: str | None
    presence: str


class MatchData(Struct, frozen=True):
    match: str
    mode: str
    external: bool
    ladder: str | None
    origin: str
    room: str | None
    tournament: str | None
    state: str
    seats: list[SeatData]
    totals: list[int]
    places: list[int] | None
    ended_by: str | None


class TicketData(Struct, frozen=True):
    ticket: str
    player: str
    mode: str


class EntryData(Struct, frozen=True):
    match: str
    round: int | None
    reason: str
    change: int


class StandingData(Struct, frozen=True):
    ladder: str
    season: str | None
    player: str
    score: int
    rounds: int
    matches: int
    change: int
    entries: list[EntryData]


class SeasonData(Struct, frozen=True):
    ladder: str
    season: str


class PrizeData(SeasonData, frozen=True):
    player: str
    place: int
    coins: int


class PlayerData(Struct, frozen=True):
    player: str


class RestrictionData(PlayerData, frozen=True):
    restriction: str
    kind: str
    seconds: int
    reason: str


class _InFeed(Struct, frozen=True, kw_only=True):
    cursor: str = ""
    """Its place in the feed. Cursors sort as text in that order. A hall of the first release sends none."""


class _Event(_InFeed, frozen=True):
    id: str
    at: datetime


class MatchEvent(_Event, frozen=True):
    type: Literal["match.found", "match.started", "match.ended", "match.voided"]
    data: MatchData


class TicketEvent(_Event, frozen=True):
    type: Literal["ticket.expired", "ticket.cancelled"]
    data: TicketData


class StandingEvent(_Event, frozen=True):
    type: Literal["standing.changed"]
    data: StandingData


class SeasonEvent(_Event, frozen=True):
    type: Literal["season.closed"]
    data: SeasonData


class PrizeEvent(_Event, frozen=True):
    type: Literal["prize.granted"]
    data: PrizeData


class RestrictionEvent(_Event, frozen=True):
    type: Literal["restriction.created", "restriction.lifted"]
    data: RestrictionData


class PlayerEvent(_Event, frozen=True):
    type: Literal["player.deleted"]
    data: PlayerData


class UnknownEvent(_Event, frozen=True):
    """From a hall that is newer than this client. `name` is its real type."""

    type: Literal["unknown"]
    name: str
    data: Any


Event: TypeAlias = (
    MatchEvent
    | TicketEvent
    | StandingEvent
    | SeasonEvent
    | PrizeEvent
    | RestrictionEvent
    | PlayerEvent
    | UnknownEvent
)
_SHAPES = {kind: shape for shape in get_args(Event) for kind in get_args(shape.__annotations__["type"])}


class Page(Struct, frozen=True):
    events: list[dict[str, Any]]
    next: str


def read_event(sent: dict[str, Any]) -> Event:
    if sent["type"] not in _SHAPES:
        sent = sent | {"type": "unknown", "name": sent["type"]}
    event: Event = msgspec.convert(sent, _SHAPES[sent["type"]])
    return event


def verify_webhook(secret: str, body: bytes | str, headers: Mapping[str, str]) -> Event:
    """Gives the event in a request, or raises BadWebhook. `body` must be as it came, and not parsed."""
    from standardwebhooks import Webhook, WebhookVerificationError

    if not re.fullmatch(r"whsec_[A-Za-z0-9+/]+=*", secret := secret.strip()):
        raise ValueError("secret must be the one that came with the webhook, which starts with whsec_.")
    if not isinstance(body, bytes | str):
        raise TypeError("body must be the request's bytes as they came, and not parsed JSON.")
    try:
        return read_event(Webhook(secret).verify(body, dict(headers.items())))
    except WebhookVerificationError as error:
        hint = " Check the secret, and pass the body as it came." if "signature" in str(error) else ""
        raise BadWebhook(f"{error}.{hint}") from None
