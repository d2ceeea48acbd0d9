"""Events, and the webhooks that carry them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from ladderhall.core.events import (
    BracketData,
    ChallengeData,
    EventType,
    LadderData,
    MatchData,
    PlayerData,
    PrizeChangeData,
    PrizeData,
    RestrictionData,
    RoundData,
    SeasonData,
    StandingData,
    TicketData,
    TournamentData,
    TournamentPrizeData,
    TurnData,
)
from ladderhall.store.events.webhooks import Stop


@dataclass(slots=True)
class _Event:
    id: str
    cursor: str
    at: datetime


@dataclass(slots=True)
class MatchEvent(_Event):
    """A match is `voided` after it has ended. One that is cut short has `ended`, with the state `void`."""

    type: Literal["match.found", "match.started", "match.ended", "match.voided", "match.amended"]
    data: MatchData


@dataclass(slots=True)
class TurnEvent(_Event):
    """Only in correspondence. Time is low when a quarter of the turn's is left, or a day if that is less."""

    type: Literal["turn.started", "turn.low_time"]
    data: TurnData


@dataclass(slots=True)
class TicketEvent(_Event):
    type: Literal["ticket.expired", "ticket.cancelled"]
    data: TicketData


@dataclass(slots=True)
class ReadyCheckEvent(_Event):
    """A ticket is `requeued` when its ready check or its match's start fails through another's fault."""

    type: Literal["ticket.proposed", "ticket.requeued"]
    data: TicketData


@dataclass(slots=True)
class ChallengeEvent(_Event):
    type: Literal[
        "challenge.created",
        "challenge.accepted",
        "challenge.declined",
        "challenge.cancelled",
        "challenge.expired",
    ]
    data: ChallengeData


@dataclass(slots=True)
class RoundEvent(_Event):
    type: Literal["tournament.match_due"]
    data: RoundData


@dataclass(slots=True)
class StandingEvent(_Event):
    type: Literal["standing.changed"]
    data: StandingData


@dataclass(slots=True)
class SeasonEvent(_Event):
    type: Literal["season.closed"]
    data: SeasonData


@dataclass(slots=True)
class SeasonCorrectionEvent(_Event):
    type: Literal["season.corrected"]
    data: SeasonData


@dataclass(slots=True)
class PrizeEvent(_Event):
    type: Literal["prize.granted"]
    data: PrizeData


@dataclass(slots=True)
class PrizeHoldEvent(_Event):
    type: Literal["prize.held"]
    data: PrizeData


@dataclass(slots=True)
class PrizeChangeEvent(_Event):
    type: Literal["prize.changed"]
    data: PrizeChangeData


@dataclass(slots=True)
class LadderEvent(_Event):
    type: Literal["ladder.rerated"]
    data: LadderData


@dataclass(slots=True)
class RestrictionEvent(_Event):
    type: Literal["restriction.created", "restriction.lifted"]
    data: RestrictionData


@dataclass(slots=True)
class PlayerEvent(_Event):
    type: Literal["player.deleted"]
    data: PlayerData


@dataclass(slots=True)
class TournamentEvent(_Event):
    type: Literal["tournament.started", "tournament.ended"]
    data: TournamentData


@dataclass(slots=True)
class TournamentPrizeEvent(_Event):
    type: Literal["tournament.prize"]
    data: TournamentPrizeData


@dataclass(slots=True)
class BracketEvent(_Event):
    type: Literal["tournament.corrected"]
    data: BracketData


Event: TypeAlias = (
    MatchEvent
    | TurnEvent
    | TicketEvent
    | ReadyCheckEvent
    | ChallengeEvent
    | RoundEvent
    | StandingEvent
    | SeasonEvent
    | PrizeEvent
    | SeasonCorrectionEvent
    | PrizeHoldEvent
    | PrizeChangeEvent
    | LadderEvent
    | RestrictionEvent
    | PlayerEvent
    | TournamentEvent
    | TournamentPrizeEvent
    | BracketEvent
)


@dataclass(slots=True)
class Events:
    """`next` is never null: at the end of the feed, it gives whatever happens later."""

    events: list[Event]
    next: str


@dataclass(slots=True)
class Webhook:
    """Empty `types` means all. `waiting` counts untried events, and `failures` those that last failed."""

    id: str
    url: str
    types: list[EventType]
    created_at: datetime
    enabled: bool
    stopped_by: Stop | None
    delivered_at: datetime | None
    failing_since: datetime | None
    throttled_until: datetime | None
    waiting: int
    failures: int
    replaying: bool


@dataclass(slots=True)
class WebhookWithSecret(Webhook):
    secret: str


@dataclass(slots=True)
class Webhooks:
    webhooks: list[Webhook]


@dataclass(slots=True)
class WebhookFailure:
    """`at` is the event's time. `retry_at` is null once the server has stopped trying."""

    event: str
    type: EventType
    at: datetime
    attempts: int
    error: str
    tried_at: datetime
    retry_at: datetime | None


@dataclass(slots=True)
class WebhookFailures:
    failures: list[WebhookFailure]
    next: str | None
