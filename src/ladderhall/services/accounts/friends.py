"""One player asks, and the other accepts by asking back."""

from dataclasses import dataclass

from ladderhall.core.refusal import Refusal
from ladderhall.services.accounts import access
from ladderhall.services.hall import Work
from ladderhall.store.accounts import friends, players
from ladderhall.store.accounts.friends import State
from ladderhall.store.accounts.players import Player
from ladderhall.store.cluster import connections


@dataclass(frozen=True, slots=True)
class Friend:
    player: Player
    state: State
    since: int
    online: bool | None


def listed(work: Work, player: str) -> list[Friend]:
    ties = friends.of_player(work.db, player)
    found, online = players.find(work.db, ties), connections.online(work.db, ties)
    # A request that was never accepted must not show when someone is around.
    return [
        Friend(found[other], state, since, other in online if state == "friend" else None)
        for other, (state, since) in ties.items()
    ]


def add(work: Work, player: str, other: str) -> list[Friend]:
    if other == player:
        raise Refusal("invalid_request", "You cannot add yourself as a friend.")
    access.living_player(work, player)
    simulated = access.living_player(work, other).simulated
    tie = friends.of_player(work.db, player).get(other)
    if tie is None or tie.state == "received":
        rules = work.hall.rulebook.accounts
        _require_room(work, player, "friend", rules.max_friends, "You have {}, the most friends allowed.")
        _require_room(work, other, "friend", rules.max_friends, "They have {}, the most friends allowed.")
        # A simulated player would never answer.
        if tie or simulated:
            friends.save(work.db, player, other, "friend", work.now)
        else:
            most = rules.max_friend_requests
            _require_room(work, player, "sent", most, "You have {} requests waiting. Take one back first.")
            _require_room(work, other, "received", most, "They already have {} requests to answer.")
            friends.save(work.db, player, other, "sent", work.now)
    return listed(work, player)


def remove(work: Work, player: str, other: str) -> list[Friend]:
    """Also declines a request, or takes one back."""
    friends.remove(work.db, player, other)
    return listed(work, player)


def _require_room(work: Work, player: str, state: State, most: int, refusal: str) -> None:
    if sum(tie.state == state for tie in friends.of_player(work.db, player).values()) >= most:
        raise Refusal("friends_full", refusal.format(most))
