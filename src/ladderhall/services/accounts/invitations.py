"""Invitations from a friend to a party or a room. One is accepted by joining with its code."""

from collections.abc import Collection, Sequence

from ladderhall.core.refusal import Refusal
from ladderhall.rulebook.durations import MINUTE
from ladderhall.services.accounts import access, attempts
from ladderhall.services.hall import Work
from ladderhall.services.updates import Alarm, InvitationUpdate
from ladderhall.store.accounts import blocks, friends, invitations, players
from ladderhall.store.accounts.invitations import Invitation, InvitationKind
from ladderhall.store.database import locks

LASTS = 10 * MINUTE
# In any `LASTS`.
MOST_SENT = 30
MOST_RECEIVED = 10


def send(
    work: Work,
    sender: str,
    player: str,
    kind: InvitationKind,
    code: str,
    company: Collection[str],
    mode: str | None = None,
) -> InvitationUpdate:
    """It replaces the sender's last one to this friend. `company` are those whom the friend would join.

    Across a block with any of them it is answered as usual, but not delivered.
    """
    access.living_player(work, player)
    tie = friends.of_player(work.db, sender).get(player)
    if tie is None or tie.state != "friend":
        raise Refusal("not_friends.invitation")
    if player in company:
        raise Refusal("already_joined.invitation", kind=kind)
    attempts.count_invitation(work, sender, MOST_SENT, LASTS)
    made = Invitation(work.new_id(), player, sender, kind, code, mode, work.now + LASTS)
    (update,) = _updates(work, [made])
    if not any(player in pair for pair in blocks.among(work.db, [player, *company])):
        earlier = invitations.to_players(work.db, [player])
        kept = [each for each in earlier if each.sender != sender][1 - MOST_RECEIVED :]
        _close(work, [each for each in earlier if each not in kept])
        invitations.add(work.db, made)
        work.updates.extend([update, Alarm(made.wake_at)])
    return update


def received(work: Work, recipients: Collection[str]) -> list[InvitationUpdate]:
    return _updates(work, invitations.to_players(work.db, recipients))


def dismiss(work: Work, player: str, invitation: str) -> None:
    """Its recipient declines it, or its sender takes it back. The sender is never told what became of it."""
    _close(work, [i for i in invitations.where(work.db, id=invitation) if player in (i.player, i.sender)])


def expire(work: Work, invitation: str) -> None:
    _close(work, invitations.where(work.db, id=invitation))


def follow_members(
    work: Work, kind: InvitationKind, code: str, came: Collection[str], gone: Collection[str]
) -> None:
    """An invitation ends when its recipient comes in, or its sender goes."""
    if came or gone:
        found = invitations.where(work.db, kind=kind, code=code)
        _close(work, [each for each in found if each.player in came or each.sender in gone])


def close_between(work: Work, one: str, other: str) -> None:
    found = invitations.to_players(work.db, [one, other])
    _close(work, [each for each in found if each.sender in (one, other)])


def _close(work: Work, ended: Sequence[Invitation]) -> None:
    if ended:
        invitations.remove(work.db, [each.id for each in ended])
        work.updates.extend(_updates(work, ended, is_open=False))


def _updates(work: Work, found: Sequence[Invitation], is_open: bool = True) -> list[InvitationUpdate]:
    with locks.only_to_show(work.db):
        senders = players.find(work.db, {each.sender for each in found}) if found else {}
    return [InvitationUpdate(each, senders[each.sender], is_open) for each in found]
