"""Limits on signing in, new guests and invitations, which hold across all nodes.

An attempt is counted before it is judged, so many at once gain nothing.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ladderhall.core.accounts.credentials import folded_name
from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import HOUR
from ladderhall.services.accounts.tokens import digest_of
from ladderhall.services.hall import Work
from ladderhall.store.accounts import attempts
from ladderhall.store.accounts.attempts import Count


class _Limit(NamedTuple):
    digest: str
    most: int
    within: int
    kind: Literal["address", "name", "guests", "invitations"]


def check(work: Work, address: str, name: str | None = None) -> None:
    for limit in _on_signing_in(work, address, name):
        _counted(work, limit)


def count(work: Work, address: str, name: str | None = None) -> None:
    """Attempts are counted for a name whether or not it exists."""
    _count(work, _on_signing_in(work, address, name))


def forgive(work: Work, name: str) -> None:
    attempts.remove(work.db, _of_name(name))


def check_guests(work: Work, shares: Mapping[str, int]) -> None:
    for limit in _on_guests(shares):
        _counted(work, limit)


def count_guest(work: Work, shares: Mapping[str, int]) -> None:
    """`shares` has each network that the caller is in, and how many guests it may make in an hour."""
    if shares:
        _count(work, _on_guests(shares))


def count_invitation(work: Work, sender: str, most: int, within: int) -> None:
    _count(work, [_Limit(digest_of(f"invitations {sender}"), most, within, "invitations")])


def _on_signing_in(work: Work, address: str, name: str | None) -> list[_Limit]:
    rules = work.hall.rulebook.accounts.attempts
    limits = [_Limit(digest_of(f"address {address}"), rules.per_address, rules.within, "address")]
    if name is not None:
        limits.append(_Limit(_of_name(name), rules.per_name, rules.within, "name"))
    return limits


def _on_guests(shares: Mapping[str, int]) -> list[_Limit]:
    return [_Limit(digest_of(f"guests {network}"), most, HOUR, "guests") for network, most in shares.items()]


def _of_name(name: str) -> str:
    return digest_of(f"name {folded_name(name)}")


def _count(work: Work, limits: list[_Limit]) -> None:
    attempts.remove_lapsed(work.db, work.now)
    # None is counted unless all have room, since a batch of guests goes on after a refusal.
    for limit, (tries, until) in [(limit, _counted(work, limit)) for limit in limits]:
        attempts.save(work.db, limit.digest, Count(tries + 1, until))


def _counted(work: Work, limit: _Limit) -> Count:
    """The count so far, or a refusal if it has no room for one more."""
    counted = attempts.find(work.db, limit.digest)
    if counted is None or counted.until <= work.now:
        return Count(0, work.now + limit.within)
    if counted.tries >= limit.most:
        seconds = -((work.now - counted.until) // 1000)
        raise Refusal(
            "too_many_requests.attempts", limit=limit.kind, minutes=-(-seconds // 60), retry_after=seconds
        )
    return counted
