"""Challenges, as wire models."""

from ladderhall.api import wire
from ladderhall.api.serializers.accounts import player
from ladderhall.core.instants import instant
from ladderhall.services.updates import ChallengeUpdate


def challenge(update: ChallengeUpdate, now: int, outsider: bool = False) -> wire.Challenge:
    """An `outsider` has only its link, and does not learn who took it."""
    found = update.challenge
    return wire.Challenge(
        id=found.id,
        mode=found.mode,
        challenger=player(update.challenger),
        to=player(update.opponent) if update.opponent and not outsider else None,
        link=found.link,
        rated=found.rated,
        seat=found.seat,
        state=found.state_at(now),
        match=None if outsider else found.match,
        created_at=instant(found.created_at),
        expires_at=instant(found.expires_at),
    )
