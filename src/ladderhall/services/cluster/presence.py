"""Records sockets opening and closing, and tells their players' tables, queues, rooms and parties.

Each socket has a row of its own, so closing an old one does not disconnect a player who has a new one.
Thousands may open or close at once when a node dies, so each function takes a few queries for a whole batch.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ladderhall.core.matches.table.inputs import Connected, Disconnected, Dropped
from ladderhall.services.accounts import invitations
from ladderhall.services.accounts.notices import unread
from ladderhall.services.cluster.outages import SHORTEST_OUTAGE
from ladderhall.services.hall import Hall, Work
from ladderhall.services.matches import play, seating
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matches.play import Answer
from ladderhall.services.matchmaking import challenges, party_members, queues, room_members
from ladderhall.services.tournaments import director
from ladderhall.services.updates import Snapshot, VoiceChanged
from ladderhall.store.accounts import notices
from ladderhall.store.cluster import connections, grace_periods
from ladderhall.store.cluster.connections import Closed


class Opening(NamedTuple):
    connection: str
    player: str


class Visibility(NamedTuple):
    connection: str
    player: str
    visible: bool
    match: str | None


class Closing(NamedTuple):
    """`kept_waiting` is how long it took to open, if so long that the close is the server's fault."""

    connection: str
    kept_waiting: int = 0


Change: TypeAlias = Opening | Visibility | Closing


def closing(hall: Hall, connection: str, asked_at: int, opened_at: int | None) -> Closing:
    """A client gives up on a socket that is slow to open, although it may open after all."""
    now = hall.clock.now()
    slow = (opened_at or now) - asked_at >= SHORTEST_OUTAGE
    # In whole seconds, so that a crowd falls into few groups.
    return Closing(
        connection, round(now - asked_at, -3) if slow and now - (opened_at or now) < SHORTEST_OUTAGE else 0
    )


def follow(work: Work, changes: Sequence[Change]) -> str:
    """Gives the node's id. A player with a new socket is sent the current state of all that they are in."""
    assert work.node
    if opened := {change.connection: change.player for change in changes if isinstance(change, Opening)}:
        connections.add(work.db, opened, work.node)
        _come_online(work, sorted(set(opened.values())))
    if shown := [change for change in changes if isinstance(change, Visibility)]:
        for visibility in shown:
            connections.set_visible(work.db, visibility.connection, visibility.visible, visibility.match)
        _tell_tables(work, _by_last(visibility.player for visibility in shown))
    if waits := {change.connection: change.kept_waiting for change in changes if isinstance(change, Closing)}:
        # One from before this node was marked dead is not found here. `nodes.release` closes it.
        _close(work, connections.remove(work.db, list(waits), work.node), waits)
    return work.node


def grant_grace(work: Work, closed: Sequence[Closed], lasted: int) -> None:
    """For connections that the server lost, `lasted` ago: the players get that time back, and more."""
    grace, table_inputs = work.hall.rulebook.outages.grace, []
    players = sorted({connection.player for connection in closed})
    _go_offline(work, closed, dict.fromkeys(players, grace))
    for match, attention in seating.attention(work, players):
        back = isinstance(attention, Connected) and attention.looking
        table_inputs += [
            TableInput(match, Dropped(attention.player, lasted, 0 if back else grace)),
            TableInput(match, attention),
        ]
    play.apply(work, table_inputs)


def _come_online(work: Work, players: Collection[str]) -> None:
    grace_periods.remove(work.db, players)
    queues.follow_sockets(work, players, online=True)
    answers = _tell_tables(work, players)
    told = {item for item in work.updates if isinstance(item, Snapshot)}
    current = dict.fromkeys(answer.snapshot for answer in answers if not answer.refusal)
    work.updates.extend(snapshot for snapshot in current if snapshot and snapshot not in told)
    room_members.follow_sockets(work, players, online=True)
    party_members.follow_sockets(work, players, online=True)
    work.updates.extend(invitations.received(work, players))
    work.updates.extend(challenges.open_for(work, players))
    director.tell(work, "free", players)
    work.updates.extend(unread(work, notices.owed(work.db, players)))


def _close(work: Work, closed: Sequence[Closed], waits: Mapping[str, int]) -> None:
    longest: defaultdict[str, int] = defaultdict(int)
    for connection in closed:
        longest[connection.player] = max(longest[connection.player], waits[connection.id])
    for waited in sorted(set(longest.values()) - {0}):
        grant_grace(work, [each for each in closed if longest[each.player] == waited], lasted=waited)
    if left := [each for each in closed if not longest[each.player]]:
        players = _by_last(connection.player for connection in left)
        # A socket that an outage broke is only found to be closed afterwards.
        graces = {p: until - work.now for p, until in grace_periods.of(work.db, players, work.now).items()}
        _go_offline(work, left, graces)
        _tell_tables(work, players, graces)


def _by_last(players: Iterable[str]) -> list[str]:
    """Each once, where they last appear: who went first decides who pays."""
    places = {player: place for place, player in enumerate(players)}
    return sorted(places, key=places.__getitem__)


def _go_offline(work: Work, closed: Sequence[Closed], graces: Mapping[str, int]) -> None:
    work.updates.extend(VoiceChanged(connection.voice) for connection in closed if connection.voice)
    players = {connection.player for connection in closed}
    by_grace: defaultdict[int, list[str]] = defaultdict(list)
    for player in sorted(players - connections.online(work.db, players)):
        by_grace[graces.get(player, 0)].append(player)
    for grace, offline in by_grace.items():
        queues.follow_sockets(work, offline, online=False, grace=grace)
        room_members.follow_sockets(work, offline, online=False, grace=grace)
        party_members.follow_sockets(work, offline, online=False, grace=grace)
        if grace:
            grace_periods.add(work.db, offline, until=work.now + grace)
            director.tell(work, "excused", offline, work.now + grace)
        else:
            director.tell(work, "dropped", offline)


def _tell_tables(
    work: Work, players: Collection[str], graces: Mapping[str, int] | None = None
) -> list[Answer]:
    table_inputs = []
    for match, attention in seating.attention(work, players):
        if graces and isinstance(attention, Disconnected):
            attention = Disconnected(attention.player, graces.get(attention.player, 0))
        table_inputs.append(TableInput(match, attention))
    return play.apply(work, table_inputs)
