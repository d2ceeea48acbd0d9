"""Friends and friend requests. A request is accepted by sending one back."""

from dataclasses import dataclass

from ladderhall.core.refusal import Refusal
from ladderhall.services.accounts import access, invitations
from ladderhall.services.hall import Work
from ladderhall.store.accounts import blocks, friends, players
from ladderhall.store.accounts.friends import State
from ladderhall.store.accounts.players import Player
from ladderhall.store.cluster import connections
from ladderhall.store.database import locks


@dataclass(frozen=True, slots=True)
class Friend:
    player: Player
    state: State
    since: int
    online: bool | None


def listed(work: Work, player: str) -> list[Friend]:
    ties = friends.of_player(work.db, player)
    with locks.only_to_show(work.db):
        found, online = players.find(work.db, ties), connections.online(work.db, ties)
    # A request that was never accepted must not reveal when someone is online.
    return [
        Friend(found[other], state, since, other in online if state == "friend" else None)
        for other, (state, since) in ties.items()
    ]


def add(work: Work, player: str, other: str) -> list[Friend]:
    if other == player:
        raise Refusal("invalid_request.own_friend")
    access.living_player(work, player)
    simulated = access.living_player(work, other).simulated
    if other in blocks.of_player(work.db, player):
        raise Refusal("blocked.friend")
    unwanted = player in blocks.of_player(work.db, other)
    tie = friends.of_player(work.db, player).get(other)
    if tie is None or tie.state == "received":
        rules = work.hall.rulebook.accounts
        if _count(work, player, "friend") >= rules.max_friends:
            raise Refusal("friends_full.your_friends", most=rules.max_friends)
        if _count(work, other, "friend") >= rules.max_friends:
            raise Refusal("friends_full.their_friends", most=rules.max_friends)
        # A simulated player would never answer.
        if (tie or simulated) and not unwanted:
            friends.save(work.db, player, other, "friend", work.now)
        else:
            most = rules.max_friend_requests
            if _count(work, player, "sent") >= most:
                raise Refusal("friends_full.your_requests", most=most)
            if _count(work, other, "received") >= most:
                raise Refusal("friends_full.their_requests", most=most)
            # To someone who is blocked, it looks like a request that is never answered.
            friends.save(work.db, player, other, "sent", work.now, mirrored=not unwanted)
    return listed(work, player)


def remove(work: Work, player: str, other: str) -> list[Friend]:
    """Also declines a request, or takes one back."""
    friends.remove(work.db, player, other)
    invitations.close_between(work, player, other)
    return listed(work, player)


def _count(work: Work, player: str, state: State) -> int:
    return sum(tie.state == state for tie in friends.of_player(work.db, player).values())
