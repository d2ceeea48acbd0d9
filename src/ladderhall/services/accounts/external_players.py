"""Players whose accounts are on the game's own server, which also chooses their ids."""

from collections.abc import Collection

from ladderhall.core import ids
from ladderhall.core.accounts.names import LONGEST_NAME, clean_name
from ladderhall.core.refusal import Refusal
from ladderhall.services.accounts import access, tokens
from ladderhall.services.hall import Work
from ladderhall.store.accounts import players
from ladderhall.store.accounts.players import Player


def meet(work: Work, named: Collection[str]) -> None:
    """Creates those who are new. Until they are given a name, their id serves as one."""
    for player in sorted(set(named) - players.find(work.db, named).keys()):
        ids.require_theirs(player, "player")
        players.add(work.db, Player(player, player[:LONGEST_NAME], False, avatar=player), work.now)


def theirs(work: Work, player: str) -> Player:
    if ids.ours((found := access.living_player(work, player)).id):
        raise Refusal("forbidden.own_account")
    return found


def name(work: Work, player: str, typed: str) -> Player:
    meet(work, [player])
    players.change(work.db, theirs(work, player).id, name=clean_name(typed))
    return access.known_player(work, player)


def mint_token(work: Work, player: str, lasts: int | None) -> tuple[str, int]:
    """Returns the token and its expiry. Using it does not extend it."""
    meet(work, [player])
    expires_at = work.now + (lasts or work.hall.rulebook.accounts.minted_token_lasts)
    return tokens.issue(work, theirs(work, player).id, expires_at), expires_at


def sign_out(work: Work, player: str) -> None:
    tokens.revoke_all(work, theirs(work, player).id)
