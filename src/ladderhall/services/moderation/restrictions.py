"""Saving and acknowledging restrictions. `actions` creates and lifts them."""

from dataclasses import replace

from ladderhall.core.refusal import Refusal
from ladderhall.services.hall import Work
from ladderhall.store.moderation import restrictions
from ladderhall.store.moderation.restrictions import Restriction


def acknowledge(work: Work, player: str, restriction: str) -> Restriction:
    """The restriction's time starts when it is first acknowledged."""
    found = restrictions.find(work.db, restriction)
    if found is None or found.player != player:
        raise Refusal("not_found.own_restriction")
    if found.ends_at is not None:
        return found
    return save(work, replace(found, ends_at=work.now + found.seconds * 1000))


def save(work: Work, restriction: Restriction) -> Restriction:
    restrictions.save(work.db, restriction)
    work.updates.append(restriction)
    return restriction
