"""Blocks. Two players are never matched if either has blocked the other."""

from ladderhall.core.refusal import Refusal
from ladderhall.services.accounts import access, external_players, friends
from ladderhall.services.hall import Work
from ladderhall.services.matchmaking import challenges, matching, parties
from ladderhall.store.accounts import blocks, players
from ladderhall.store.accounts.players import Player
from ladderhall.store.database import locks
from ladderhall.store.matchmaking import tickets


def listed(work: Work, player: str) -> list[tuple[Player, int]]:
    """Each with when, the newest first."""
    access.known_player(work, player)
    own = blocks.of_player(work.db, player)
    with locks.only_to_show(work.db):
        found = players.find(work.db, own)
    return [(found[other], at) for other, at in own.items()]


def add(work: Work, player: str, other: str, by_server: bool) -> list[tuple[Player, int]]:
    """It also ends their friendship and challenges, and parts them if they share a party.

    The limit keeps anyone from blocking everyone who beats them.
    """
    if other == player:
        raise Refusal("invalid_request.own_block")
    if by_server:
        external_players.meet(work, [player, other])
    for each in (player, other):
        access.living_player(work, each)
    own, most = blocks.of_player(work.db, player), work.hall.rulebook.accounts.max_blocks
    if other not in own and len(own) >= most:
        raise Refusal("blocks_full.limit", most=most)
    blocks.add(work.db, player, other, work.now)
    friends.remove(work, player, other)
    challenges.withdraw(work, player, other)
    parties.separate(work, player, other)
    matching.in_pools_of(work, tickets.all_among(work.db, [player]))
    return listed(work, player)


def remove(work: Work, player: str, other: str) -> list[tuple[Player, int]]:
    blocks.remove(work.db, player, other)
    matching.again(work, tickets.all_among(work.db, [player]))
    return listed(work, player)
