"""What nodes that share a database do for each other, and for the players of one that fails."""

from contextlib import contextmanager
from functools import partial

import pytest

from ladderhall.core.matches.table.inputs import Leave
from ladderhall.core.refusal import Refusal
from ladderhall.game import Upgrade
from ladderhall.rulebook.tournaments import TournamentRules
from ladderhall.services.accounts import access, friends
from ladderhall.services.cluster import presence
from ladderhall.services.cluster.nodes import MOST_RELEASED_AT_ONCE
from ladderhall.services.cluster.outbox import KEPT_FOR
from ladderhall.services.matchmaking import parties, queues, rooms
from ladderhall.services.tournaments import creation, director, registration
from ladderhall.services.updates import InvitationUpdate, PartyUpdate, Reconnect, Snapshot
from ladderhall.store.database.errors import CommitUnknown, DatabaseError, DiskFull
from ladderhall.store.matchmaking import tickets
from tests.fixtures.cluster import Cluster
from tests.fixtures.harness import RULEBOOK
from tests.fixtures.scripted import Scripted

pytestmark = pytest.mark.both_databases


@pytest.fixture
def cluster(database):
    return Cluster(database)


@pytest.fixture
def split(cluster):
    """A table with two players on each of two nodes: its id, its players, and the nodes of seat 0 and not."""
    first, second = cluster.start(), cluster.start()
    match, seated = cluster.seat(first, first, second, second)
    home = seated[0][1]
    return match, seated, home, second if home is first else first


def failing(database, monkeypatch, error, committed=False):
    write = database.write

    @contextmanager
    def once(*how):
        with write(*how) as db:
            yield db
            monkeypatch.undo()
            if not committed:
                raise error
        raise error

    monkeypatch.setattr(database, "write", once)


def test_a_node_that_joins_disturbs_nobody(cluster, split):
    match, _, home, other = split
    cluster.run(2, home, other)
    before = cluster.table(match)
    cluster.start()
    assert (cluster.table(match), len(cluster.sql("SELECT * FROM connections"))) == (before, 4)


def test_a_party_and_an_invitation_reach_the_other_node(cluster):
    home, other = cluster.start(), cluster.start()
    ann, bob = (home.write(access.create_guest, name)[0].id for name in ("Ann", "Bob"))
    home.write(friends.add, ann, bob)
    home.write(friends.add, bob, ann)
    sent = home.write(parties.invite, ann, bob)
    party, invitation = (u for u in other.read_updates() if isinstance(u, PartyUpdate | InvitationUpdate))
    assert (party, invitation) == (home.write(parties.of_player, ann), sent)


def test_a_timeout_waits_for_a_silent_node_whose_players_then_get_their_time_back(cluster, split):
    match, seated, home, other = split
    cluster.run(29, home, other)
    cluster.run(2.5, other)
    assert (cluster.time_left(match, 0), cluster.presences(match)) == (-1.5, ["present"] * 4)
    cluster.run(0.5, other)
    assert (cluster.time_left(match, 0), len(cluster.sql("SELECT * FROM nodes"))) == (1 + 30, 1)
    cluster.run(29, other)
    for player, member in seated:
        if member is home:
            other.connect(player)
    assert cluster.move(match, 0, other) is None
    cluster.run(9, other)
    assert (cluster.presences(match), cluster.sql("SELECT * FROM outages")) == (["present"] * 4, [])


def test_players_of_a_healthy_node_get_no_extra_time(cluster, split):
    match, _, home, _ = split
    cluster.run(5, home)
    assert cluster.time_left(match, 0) == 25


def test_a_turn_that_comes_during_the_grace_starts_when_the_grace_ends(cluster):
    staying, dying = cluster.start(), cluster.start()
    match, seated = cluster.seat(staying, dying, dying, dying)
    cluster.run(3, staying)
    cluster.move(match, 0, staying)
    seat = 1 if seated[1][1] is dying else 2
    if seat == 2:
        cluster.move(match, 1, staying)
    assert cluster.time_left(match, seat) == 30 + 30


def test_whoever_is_back_before_the_node_is_missed_just_gets_the_lost_time(cluster, split):
    match, seated, _, other = split
    other.connect(seated[0][0])
    cluster.run(3, other)
    assert (cluster.time_left(match, 0), cluster.table(match).chairs[0].offline) == (30, None)


def test_whoever_never_returns_from_a_dead_node_is_refunded(cluster):
    staying, dying = cluster.start(), cluster.start()
    match, seated = cluster.seat(staying, staying, staying, dying)
    cluster.run(3, staying)
    cluster.run(35, staying)
    (lost,) = (seat for seat, (_, member) in enumerate(seated) if member is dying)
    assert cluster.presences(match)[lost] == "left"
    assert cluster.sql("SELECT player, excused FROM drops") == [(seated[lost][0], True)]


def test_a_match_found_for_a_player_whose_node_has_died_waits_for_them(cluster):
    staying, dying = cluster.start(), cluster.start()
    lost = dying.guest()
    # A player's own ticket is not seated without its socket, but a server's is.
    dying.write(partial(queues.join, by_server=True), [lost], "court-ranked")
    cluster.run(3, staying)
    cluster.run(5, staying)
    for _ in range(3):
        staying.write(queues.join, [staying.guest()], "court-ranked")
    match = cluster.match_of(lost)
    cluster.run(24, staying)
    assert cluster.presences(match) == ["present"] * 4
    assert cluster.sql("SELECT player, excused FROM drops") == [(lost, True)]


def test_tickets_rooms_and_knockouts_wait_for_them_too(cluster):
    cluster.rulebook = RULEBOOK.replace('no_show = "5m"', 'no_show = "10s"').replace(
        'after = "2m" }', 'after = "5s" }'
    )
    staying, dying = cluster.start(), cluster.start()
    searcher, guest, rival = (staying.write(access.create_guest, None)[0] for _ in range(3))
    host, entrant = (staying.write(access.create_guest, None)[0] for _ in range(2))
    for player in (searcher, guest, entrant):
        dying.connect(player.id)
    staying.connect(host.id)
    ticket = staying.write(queues.join, [searcher.id], "court-ranked")
    code = staying.write(rooms.create, host, "court-room").code
    staying.write(rooms.join, guest, code)
    knockout = staying.write(
        creation.create, TournamentRules(title="Cup", mode="tiles-knockout"), cluster.clock.at + 500
    ).id
    for player in (rival, entrant):
        staying.write(registration.register, player, knockout)

    def kept():
        return staying.hall.read(
            lambda work: (
                tickets.find(work.db, ticket.id).state == "waiting",
                guest.id in rooms.show(work, code).players,
                director.show(work, knockout).state == "running",
            )
        )

    cluster.run(3, staying)
    cluster.run(29, staying)
    assert kept() == (True, True, True)
    cluster.run(20, staying)
    assert kept() == (False, False, False)


def test_a_node_that_was_given_up_sends_its_sockets_away_and_blames_nobody_for_that(cluster, split):
    match, seated, home, other = split
    old, connection = home.lease.node, home.connect(seated[0][0])
    cluster.run(5, other)
    before = cluster.table(match)
    home.write(presence.follow, [presence.Closing(connection)])
    assert (home.told.count(Reconnect(old)), cluster.table(match)) == (1, before)
    assert {node for (node,) in cluster.sql("SELECT id FROM nodes")} == {
        home.lease.node,
        other.lease.node,
    } - {old}
    assert cluster.move(match, 0, home) is None


def test_a_node_that_leaves_hands_its_players_over_at_once_however_many(cluster, split):
    match, _, home, other = split
    for _ in range(MOST_RELEASED_AT_ONCE):
        home.guest()
    home.lease.leave()
    cluster.run(0.5, other)
    assert (cluster.time_left(match, 0), len(cluster.sql("SELECT * FROM connections"))) == (30 + 30, 2)


def test_a_draining_node_fires_no_timeout_on_the_players_that_it_is_sending_away(cluster, split):
    match, _, home, other = split
    cluster.run(29, home, other)
    home.lease.leaving_since = cluster.clock.at
    cluster.run(2, home, other)
    assert cluster.presences(match) == ["present"] * 4
    with pytest.raises(Refusal, match="stopping"):
        home.hall.read(home.lease.check_health)


def test_an_outage_of_all_is_made_up_for_once_and_costs_no_node_its_place(cluster, split):
    match, _, home, other = split
    cluster.clock.at += 8_000
    cluster.run(1.5, home)
    cluster.run(3, other, home)
    assert (cluster.time_left(match, 0), len(cluster.sql("SELECT * FROM outages"))) == (30 + 30 - 4, 1)
    assert len(cluster.sql("SELECT * FROM connections")) == 4


def test_the_first_node_after_all_have_died_starts_afresh(cluster, split):
    cluster.clock.at += 90_000
    cluster.start()
    assert (cluster.time_left(split[0], 0), cluster.sql("SELECT * FROM connections")) == (30 + 30, [])
    assert len(cluster.sql("SELECT * FROM nodes")) == 1


def test_a_node_that_is_cut_off_for_10_seconds_sends_its_players_elsewhere(cluster, monkeypatch):
    member = cluster.start()
    node = member.lease.node
    for waited, sent_away in ((9_000, []), (1_000, [Reconnect(node)])):
        cluster.clock.at += waited
        member.told.clear()
        failing(cluster.database, monkeypatch, DatabaseError("Cut off"))
        with pytest.raises(DatabaseError):
            member.lease.heartbeat()
        assert member.told == sent_away


def test_a_full_disk_is_an_outage_even_if_beats_still_fit(cluster, split, monkeypatch):
    match, _, home, other = split
    failing(cluster.database, monkeypatch, DiskFull("Full"))
    with pytest.raises(DiskFull):
        cluster.move(match, 0, home)
    cluster.run(0.5, home, other)
    assert cluster.time_left(match, 0) == 30 + 30


def test_news_reaches_another_node_once_with_or_without_a_ring(cluster, split):
    match, seated, home, other = split
    other.read_updates()
    for seat, notified in ((0, [home.lease.node]), (1, None)):
        cluster.move(match, seat, home)
        (snapshot,) = other.read_updates(notified=notified)
        assert (snapshot.table, set(snapshot.views)) == (cluster.table(match), {0, 1, 2, 3})
        assert other.read_updates() == []
    home.step(match, Leave(seated[2][0]))
    assert other.read_updates(wanted=lambda _: False) == []


def test_the_news_of_a_commit_that_was_never_answered_is_told_after_all(cluster, split, monkeypatch):
    match, _, home, _ = split
    home.told.clear()
    failing(cluster.database, monkeypatch, CommitUnknown("No answer"), committed=True)
    with pytest.raises(CommitUnknown):
        cluster.move(match, 0, home)
    home.lease.heartbeat()
    assert [updates.table for updates in home.told if isinstance(updates, Snapshot)] == [cluster.table(match)]
    assert cluster.table(match).moves == 1


def test_old_bulletins_are_deleted(cluster):
    member = cluster.start()
    member.write(queues.join, [member.guest()], "court-ranked")
    cluster.run(KEPT_FOR / 2000, member)
    assert cluster.sql("SELECT * FROM outbox")
    cluster.run(KEPT_FOR / 1000, member)
    assert cluster.sql("SELECT * FROM outbox") == []


class Rewritten(Scripted):
    version = 2


def test_a_node_with_another_version_of_a_game_leaves_its_tables_to_the_others(cluster):
    old = cluster.start()
    match, _ = cluster.seat(old, old, old, old)
    new = cluster.start(court=Rewritten())
    cluster.run(29, new, old)
    cluster.run(2, new, old)
    assert cluster.presences(match) == ["away", "present", "present", "present"]


@pytest.mark.parametrize("cause", ["a player comes to the new node", "the old node goes"])
def test_a_table_that_only_an_old_node_can_play_ends_before_that_costs_anyone(cluster, cause):
    old = cluster.start()
    match, seated = cluster.seat(old, old, old, old)
    new = cluster.start(court=Rewritten())
    assert new.step(match, Leave("stranger")).refusal.code == "forbidden"
    assert cluster.table(match).live
    if cause == "the old node goes":
        cluster.run(4, new)
    else:
        new.connect(seated[0][0])
    assert (cluster.table(match).match.state, cluster.sql("SELECT * FROM entries")) == ("void", [])
    assert new.write(queues.join, [seated[0][0]], "court-ranked").state == "waiting"


class Upgrading(Rewritten):
    upgrades = {1: Upgrade()}  # noqa: RUF012


def test_an_old_node_plays_a_table_until_a_new_one_has_moved_and_then_does_it_no_harm(cluster):
    old = cluster.start()
    match, seated = cluster.seat(old, old, old, old)
    new = cluster.start(court=Upgrading())
    new.connect(seated[1][0])
    assert (cluster.move(match, 0, old), cluster.move(match, 1, new)) == (None, None)
    state, left = cluster.table(match).state, cluster.time_left(match, 2)
    assert cluster.move(match, 2, old).code == "table_unreadable"
    old.connect(seated[2][0])
    cluster.run(5, old, new)
    assert (cluster.table(match).state, cluster.table(match).held_at) == (state, None)
    assert cluster.time_left(match, 2) == left
    assert cluster.move(match, 2, new) is None


def test_a_socket_that_is_found_closed_just_after_an_outage_gets_the_grace_everywhere(cluster):
    member = cluster.start()
    lost = member.write(access.create_guest, None)[0].id
    connection = member.connect(lost)
    member.write(queues.join, [lost], "court-ranked")
    cluster.clock.at += 15_000
    member.write(presence.follow, [presence.Closing(connection)])
    cluster.run(20, member)
    for _ in range(3):
        member.write(queues.join, [member.guest()], "court-ranked")
    cluster.run(9, member)
    assert cluster.sql("SELECT state FROM tickets") == [("waiting",)] * 4
    member.connect(lost)
    assert cluster.presences(cluster.match_of(lost)) == ["present"] * 4


@pytest.mark.parametrize(
    ("opened_after", "closed_after", "given"), [(None, 4, 34), (4, 4, 34), (None, 1, 0), (1, 4, 0), (4, 8, 0)]
)
def test_a_socket_that_the_server_was_slow_to_open_is_not_its_players_fault(
    cluster, split, opened_after, closed_after, given
):
    match, seated, home, other = split
    player, asked_at = seated[0][0], cluster.clock.at
    [(first,)] = cluster.sql(f"SELECT id FROM connections WHERE player = '{player}'")
    second = home.connect(player)
    home.write(presence.follow, [presence.Closing(first)])
    cluster.run(closed_after, home, other)
    opened_at = opened_after and asked_at + opened_after * 1000
    home.write(presence.follow, [presence.closing(home.hall, second, asked_at, opened_at)])
    assert cluster.time_left(match, 0) == 30 - closed_after + given


@pytest.mark.parametrize("first", [0, 1])
def test_of_two_whose_closes_share_a_commit_the_first_pays(cluster, first):
    member = cluster.start()
    pair = [member.guest(), member.guest()]
    for player in pair:
        member.write(queues.join, [player], "court-ranked")
    cluster.run(31, member)
    match = cluster.match_of(pair[0])
    sides = {seat.player: seat.side for seat in cluster.table(match).match.seats}
    assert sides[pair[0]] != sides[pair[1]]
    sockets = dict(cluster.sql("SELECT player, id FROM connections"))
    member.write(presence.follow, [presence.Closing(sockets[pair[i]]) for i in (first, 1 - first)])
    cluster.run(6, member)
    waived = {seat.player: seat.departure.waived for seat in cluster.table(match).match.seats if seat.player}
    assert waived == {pair[first]: False, pair[1 - first]: True}


def test_two_slow_sockets_of_one_player_give_back_the_longer_wait_once(cluster, split):
    match, seated, home, other = split
    home.connect(player := seated[0][0])
    sockets = cluster.sql(f"SELECT id FROM connections WHERE player = '{player}'")
    cluster.run(5, home, other)
    home.write(
        presence.follow, [presence.Closing(sockets[0].id, 3000), presence.Closing(sockets[1].id, 4000)]
    )
    assert cluster.time_left(match, 0) == 30 - 5 + 4 + 30
