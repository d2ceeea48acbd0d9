"""Destinations for events, and the deliveries to them that have not yet succeeded."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Row, Update, delete, func, select, update

from ladderhall.core.events import EventType
from ladderhall.store.database import locks
from ladderhall.store.database.statements import put, upsert
from ladderhall.store.database.transactions import Db
from ladderhall.store.schema import deliveries, events, webhooks

Stop: TypeAlias = Literal["admin", "gone", "failing"]


@dataclass(frozen=True, slots=True)
class Webhook:
    """It has taken up the events until `position`. A replay has a range of its own, and holds up none."""

    id: str
    url: str
    types: tuple[EventType, ...]
    secret: str
    created_at: int
    position: int
    old_secret: str | None = None
    old_secret_until: int | None = None
    stopped_by: Stop | None = None
    replay_after: int = 0
    replay_until: int = 0
    replay_of: Literal["events", "failures"] = "events"
    delivered_at: int | None = None
    failing_since: int | None = None
    throttled_until: int | None = None
    probes_left: int = 0
    rotation: str | None = None


@dataclass(frozen=True, slots=True)
class Delivery:
    webhook: str
    event: int
    attempts: int
    tried_at: int
    wake_at: int | None
    error: str | None = None


def save(db: Db, webhook: Webhook) -> None:
    locks.take_one(db, "feature", "webhooks")
    put(db, webhooks, asdict(webhook) | {"types": " ".join(webhook.types)})


def every(db: Db) -> list[Webhook]:
    locks.take_one(db, "feature", "webhooks")
    return [
        _webhook(row) for row in db.execute(select(webhooks).order_by(webhooks.c.created_at, webhooks.c.id))
    ]


def remove(db: Db, webhook: str) -> None:
    locks.take_one(db, "feature", "webhooks")
    db.execute(delete(webhooks).filter_by(id=webhook))


def wanted(db: Db, webhook: Webhook, after: int, until: int, limit: int) -> list[int]:
    """The numbers of the events of its types in a range."""
    query = select(events.c.number).where(*_wanted(webhook, after), events.c.number <= until)
    return list(db.scalars(query.order_by(events.c.number).limit(limit)))


def failed(db: Db, webhook: Webhook, after: int, until: int, limit: int) -> list[int]:
    """Likewise, of those whose last attempt failed."""
    query = select(deliveries.c.event).where(
        *_failed(webhook.id), deliveries.c.event.between(after + 1, until)
    )
    return list(db.scalars(query.order_by(deliveries.c.event).limit(limit)))


def due(db: Db, webhook: str, now: int, but: Collection[int], limit: int) -> list[Delivery]:
    query = (
        select(deliveries)
        .filter_by(webhook=webhook)
        .where(deliveries.c.wake_at <= now, deliveries.c.event.not_in(but))
    )
    return [
        Delivery(*row)
        for row in db.execute(query.order_by(deliveries.c.wake_at, deliveries.c.event).limit(limit))
    ]


def next_due(db: Db, webhook: str, now: int) -> int | None:
    query = select(func.min(deliveries.c.wake_at)).filter_by(webhook=webhook)
    at: int | None = db.scalar(query.where(deliveries.c.wake_at > now))
    return at


def schedule(db: Db, planned: Sequence[Delivery]) -> None:
    """An earlier attempt's error stays on show until the next has an outcome."""
    if planned:
        adding = upsert(db, deliveries)
        changed = {name: adding.excluded[name] for name in ("attempts", "tried_at", "wake_at")}
        either = adding.on_conflict_do_update(index_elements=deliveries.primary_key, set_=changed)
        db.execute(either, [asdict(delivery) for delivery in planned])


def succeed(db: Db, webhook: str, numbers: Collection[int]) -> None:
    db.execute(delete(deliveries).filter_by(webhook=webhook).where(deliveries.c.event.in_(numbers)))


def fail(db: Db, attempt: Delivery, error: str, retry_at: int | None, counted: bool) -> None:
    db.execute(
        _leased(attempt).values(error=error, wake_at=retry_at, attempts=attempt.attempts - (not counted))
    )


def give_back(db: Db, attempt: Delivery) -> None:
    """For one that was leased and never sent."""
    db.execute(_leased(attempt).values(wake_at=attempt.tried_at, attempts=attempt.attempts - 1))


def failures(db: Db, webhook: str, before: int | None, limit: int) -> list[Delivery]:
    """Newest event first."""
    query = select(deliveries).where(*_failed(webhook)).order_by(deliveries.c.event.desc()).limit(limit)
    if before is not None:
        query = query.where(deliveries.c.event < before)
    return [Delivery(*row) for row in db.execute(query)]


def count_failures(db: Db, webhook: str) -> int:
    return db.execute(select(func.count()).where(*_failed(webhook))).scalar_one()


def count_waiting(db: Db, webhook: Webhook) -> int:
    return db.execute(select(func.count()).where(*_wanted(webhook, webhook.position))).scalar_one()


def _leased(attempt: Delivery) -> Update:
    """Changes nothing if somebody has taken the lease over."""
    return update(deliveries).filter_by(
        webhook=attempt.webhook, event=attempt.event, attempts=attempt.attempts, tried_at=attempt.tried_at
    )


def _wanted(webhook: Webhook, after: int) -> list[ColumnElement[bool]]:
    return [events.c.number > after, *([events.c.type.in_(webhook.types)] if webhook.types else [])]


def _failed(webhook: str) -> list[ColumnElement[bool]]:
    return [deliveries.c.webhook == webhook, deliveries.c.error.is_not(None)]


def _webhook(row: Row[Any]) -> Webhook:
    values: dict[str, Any] = {**row._asdict(), "types": tuple(row.types.split())}
    return Webhook(**values)
