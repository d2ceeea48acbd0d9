"""What nodes that share a database do for each other, and for the players of one that fails."""

from contextlib import contextmanager

import pytest

from ladderhall.core.refusal import Refusal
from ladderhall.core.table.inputs import Leave
from ladderhall.services import access, presence, queues, rooms, tournaments
from ladderhall.services.bulletins import KEPT_FOR
from ladderhall.services.news import Reconnect, Snapshot
from ladderhall.services.nodes import MOST_RELEASED_AT_ONCE
from ladderhall.store import tickets
from ladderhall.store.errors import DatabaseError, DiskFull, Doubtful
from tests.hall.ring import Ring
from tests.scripted import Scripted
from tests.venue import RULEBOOK


@pytest.fixture
def ring(database):
    return Ring(database)


@pytest.fixture
def split(ring):
    """A table with two players on each of two nodes: its id, its players, and the nodes of seat 0 and not."""
    first, second = ring.start(), ring.start()
    match, seated = ring.seat(first, first, second, second)
    home = seated[0][1]
    return match, seated, home, second if home is first else first


def failing(database, monkeypatch, error, committed=False):
    write = database.write

    @contextmanager
    def once(optimistic=False):
        monkeypatch.undo()
        with write(optimistic) as db:
            yield db
            if not committed:
                raise error
        raise error

    monkeypatch.setattr(database, "write", once)


def test_a_node_that_joins_disturbs_nobody(ring, split):
    match, _, home, other = split
    ring.run(2, home, other)
    before = ring.table(match)
    ring.start()
    assert (ring.table(match), len(ring.sql("SELECT * FROM connections"))) == (before, 4)


def test_a_timeout_waits_for_a_silent_node_whose_players_then_get_their_time_back(ring, split):
    match, seated, home, other = split
    ring.run(29, home, other)
    ring.run(2.5, other)
    assert (ring.time_left(match, 0), ring.presences(match)) == (-1.5, ["present"] * 4)
    ring.run(0.5, other)
    assert (ring.time_left(match, 0), len(ring.sql("SELECT * FROM nodes"))) == (1 + 30, 1)
    ring.run(29, other)
    for player, member in seated:
        if member is home:
            other.connect(player)
    assert ring.move(match, 0, other) is None
    ring.run(9, other)
    assert (ring.presences(match), ring.sql("SELECT * FROM outages")) == (["present"] * 4, [])


def test_players_of_a_healthy_node_get_no_extra_time(ring, split):
    match, _, home, _ = split
    ring.run(5, home)
    assert ring.time_left(match, 0) == 25


def test_a_turn_that_comes_during_the_grace_starts_when_the_grace_ends(ring):
    staying, dying = ring.start(), ring.start()
    match, seated = ring.seat(staying, dying, dying, dying)
    ring.run(3, staying)
    ring.move(match, 0, staying)
    seat = 1 if seated[1][1] is dying else 2
    if seat == 2:
        ring.move(match, 1, staying)
    assert ring.time_left(match, seat) == 30 + 30


def test_whoever_is_back_before_the_node_is_missed_just_gets_the_lost_time(ring, split):
    match, seated, _, other = split
    other.connect(seated[0][0])
    ring.run(3, other)
    assert (ring.time_left(match, 0), ring.table(match).chairs[0].offline) == (30, None)


def test_whoever_never_returns_from_a_dead_node_is_refunded(ring):
    staying, dying = ring.start(), ring.start()
    match, seated = ring.seat(staying, staying, staying, dying)
    ring.run(3, staying)
    ring.run(35, staying)
    (lost,) = (seat for seat, (_, member) in enumerate(seated) if member is dying)
    assert ring.presences(match)[lost] == "left"
    assert ring.sql("SELECT player, excused FROM drops") == [(seated[lost][0], True)]


def test_a_match_found_for_a_player_whose_node_has_died_waits_for_them(ring):
    staying, dying = ring.start(), ring.start()
    lost = dying.guest()
    dying.write(queues.join, lost, "court-ranked")
    ring.run(3, staying)
    ring.run(5, staying)
    for _ in range(3):
        staying.write(queues.join, staying.guest(), "court-ranked")
    match = ring.match_of(lost)
    ring.run(24, staying)
    assert ring.presences(match) == ["present"] * 4
    assert ring.sql("SELECT player, excused FROM drops") == [(lost, True)]


def test_tickets_rooms_and_knockouts_wait_for_them_too(ring):
    ring.rulebook = RULEBOOK.replace('no_show = "5m"', 'no_show = "10s"').replace(
        'after = "2m" }', 'after = "5s" }'
    )
    staying, dying = ring.start(), ring.start()
    searcher, guest, rival = (staying.write(access.create_guest, None)[0] for _ in range(3))
    host, entrant = (staying.write(access.create_guest, None)[0] for _ in range(2))
    for player in (searcher, guest, entrant):
        dying.connect(player.id)
    staying.connect(host.id)
    ticket = staying.write(queues.join, searcher.id, "court-ranked")
    code = staying.write(rooms.create, host, "court-room").code
    staying.write(rooms.join, guest, code)
    knockout = staying.write(tournaments.create, "tiles-knockout", "Cup", ring.clock.at + 500).id
    for player in (rival, entrant):
        staying.write(tournaments.register, player, knockout)

    def kept():
        return staying.hall.read(
            lambda work: (
                tickets.find(work.db, ticket.id).state == "waiting",
                guest.id in rooms.show(work, code).players,
                tournaments.show(work, knockout).state == "running",
            )
        )

    ring.run(3, staying)
    ring.run(29, staying)
    assert kept() == (True, True, True)
    ring.run(20, staying)
    assert kept() == (False, False, False)


def test_a_node_that_was_given_up_sends_its_sockets_away_and_blames_nobody_for_that(ring, split):
    match, seated, home, other = split
    old, connection = home.duty.node, home.connect(seated[0][0])
    ring.run(5, other)
    before = ring.table(match)
    home.write(presence.follow, [presence.Closing(connection)])
    assert (home.told.count(Reconnect(old)), ring.table(match)) == (1, before)
    assert {node for (node,) in ring.sql("SELECT id FROM nodes")} == {home.duty.node, other.duty.node} - {old}
    assert ring.move(match, 0, home) is None


def test_a_node_that_leaves_hands_its_players_over_at_once_however_many(ring, split):
    match, _, home, other = split
    for _ in range(MOST_RELEASED_AT_ONCE):
        home.guest()
    home.duty.leave()
    ring.run(0.5, other)
    assert (ring.time_left(match, 0), len(ring.sql("SELECT * FROM connections"))) == (30 + 30, 2)


def test_a_draining_node_fires_no_timeout_on_the_players_that_it_is_sending_away(ring, split):
    match, _, home, other = split
    ring.run(29, home, other)
    home.duty.leaving_since = ring.clock.at
    ring.run(2, home, other)
    assert ring.presences(match) == ["present"] * 4
    with pytest.raises(Refusal, match="stopping"):
        home.hall.read(home.duty.check_health)


def test_an_outage_of_all_is_made_up_for_once_and_costs_no_node_its_place(ring, split):
    match, _, home, other = split
    ring.clock.at += 8_000
    ring.run(1.5, home)
    ring.run(3, other, home)
    assert (ring.time_left(match, 0), len(ring.sql("SELECT * FROM outages"))) == (30 + 30 - 4, 1)
    assert len(ring.sql("SELECT * FROM connections")) == 4


def test_the_first_node_after_all_have_died_starts_afresh(ring, split):
    ring.clock.at += 90_000
    ring.start()
    assert (ring.time_left(split[0], 0), ring.sql("SELECT * FROM connections")) == (30 + 30, [])
    assert len(ring.sql("SELECT * FROM nodes")) == 1


def test_a_node_that_is_cut_off_for_10_seconds_sends_its_players_elsewhere(ring, monkeypatch):
    member = ring.start()
    node = member.duty.node
    for waited, sent_away in ((9_000, []), (1_000, [Reconnect(node)])):
        ring.clock.at += waited
        member.told.clear()
        failing(ring.database, monkeypatch, DatabaseError("Cut off"))
        with pytest.raises(DatabaseError):
            member.duty.beat()
        assert member.told == sent_away


def test_a_full_disk_is_an_outage_even_if_beats_still_fit(ring, split, monkeypatch):
    match, _, home, other = split
    failing(ring.database, monkeypatch, DiskFull("Full"))
    with pytest.raises(DiskFull):
        ring.move(match, 0, home)
    ring.run(0.5, home, other)
    assert ring.time_left(match, 0) == 30 + 30


def test_news_reaches_another_node_once_with_or_without_a_ring(ring, split):
    match, seated, home, other = split
    other.read_news()
    for seat, rang in ((0, [home.duty.node]), (1, None)):
        ring.move(match, seat, home)
        (snapshot,) = other.read_news(rang=rang)
        assert (snapshot.table, set(snapshot.sights)) == (ring.table(match), {0, 1, 2, 3})
        assert other.read_news() == []
    home.step(match, Leave(seated[2][0]))
    assert other.read_news(wanted=lambda _: False) == []


def test_the_news_of_a_commit_that_was_never_answered_is_told_after_all(ring, split, monkeypatch):
    match, _, home, _ = split
    home.told.clear()
    failing(ring.database, monkeypatch, Doubtful("No answer"), committed=True)
    with pytest.raises(Doubtful):
        ring.move(match, 0, home)
    home.duty.beat()
    assert [news.table for news in home.told if isinstance(news, Snapshot)] == [ring.table(match)]
    assert ring.table(match).moves == 1


def test_old_bulletins_are_deleted(ring):
    member = ring.start()
    member.write(queues.join, member.guest(), "court-ranked")
    ring.run(KEPT_FOR / 2000, member)
    assert ring.sql("SELECT * FROM bulletins")
    ring.run(KEPT_FOR / 1000, member)
    assert ring.sql("SELECT * FROM bulletins") == []


class Rewritten(Scripted):
    version = 2


def test_a_node_with_another_version_of_a_game_leaves_its_tables_to_the_others(ring):
    old = ring.start()
    match, _ = ring.seat(old, old, old, old)
    new = ring.start(court=Rewritten())
    ring.run(29, new, old)
    ring.run(2, new, old)
    assert ring.presences(match) == ["away", "present", "present", "present"]


@pytest.mark.parametrize("cause", ["a player comes to the new node", "the old node goes"])
def test_a_table_that_only_an_old_node_can_play_ends_before_that_costs_anyone(ring, cause):
    old = ring.start()
    match, seated = ring.seat(old, old, old, old)
    new = ring.start(court=Rewritten())
    assert new.step(match, Leave("stranger")).refusal.code == "forbidden"
    assert ring.table(match).live
    if cause == "the old node goes":
        ring.run(4, new)
    else:
        new.connect(seated[0][0])
    assert (ring.table(match).match.state, ring.sql("SELECT * FROM entries")) == ("void", [])
    assert new.write(queues.join, seated[0][0], "court-ranked").state == "waiting"


def test_a_socket_that_is_found_closed_just_after_an_outage_gets_the_grace_everywhere(ring):
    member = ring.start()
    lost = member.write(access.create_guest, None)[0].id
    connection = member.connect(lost)
    member.write(queues.join, lost, "court-ranked")
    ring.clock.at += 15_000
    member.write(presence.follow, [presence.Closing(connection)])
    ring.run(20, member)
    for _ in range(3):
        member.write(queues.join, member.guest(), "court-ranked")
    ring.run(9, member)
    assert ring.presences(ring.match_of(lost)) == ["present"] * 4


@pytest.mark.parametrize(
    ("opened_after", "closed_after", "given"), [(None, 4, 34), (4, 4, 34), (None, 1, 0), (1, 4, 0), (4, 8, 0)]
)
def test_a_socket_that_the_server_was_slow_to_open_is_not_its_players_fault(
    ring, split, opened_after, closed_after, given
):
    match, seated, home, other = split
    player, asked_at = seated[0][0], ring.clock.at
    [(first,)] = ring.sql(f"SELECT id FROM connections WHERE player = '{player}'")
    second = home.connect(player)
    home.write(presence.follow, [presence.Closing(first)])
    ring.run(closed_after, home, other)
    opened_at = opened_after and asked_at + opened_after * 1000
    home.write(presence.follow, [presence.closing(home.hall, second, asked_at, opened_at)])
    assert ring.time_left(match, 0) == 30 - closed_after + given


@pytest.mark.parametrize("first", [0, 1])
def test_of_two_whose_closes_share_a_commit_the_first_pays(ring, first):
    member = ring.start()
    pair = [member.guest(), member.guest()]
    for player in pair:
        member.write(queues.join, player, "court-ranked")
    ring.run(31, member)
    match = ring.match_of(pair[0])
    sides = {seat.player: seat.side for seat in ring.table(match).match.seats}
    assert sides[pair[0]] != sides[pair[1]]
    sockets = dict(ring.sql("SELECT player, id FROM connections"))
    member.write(presence.follow, [presence.Closing(sockets[pair[i]]) for i in (first, 1 - first)])
    ring.run(6, member)
    waived = {seat.player: seat.departure.waived for seat in ring.table(match).match.seats if seat.player}
    assert waived == {pair[first]: False, pair[1 - first]: True}


def test_two_slow_sockets_of_one_player_give_back_the_longer_wait_once(ring, split):
    match, seated, home, other = split
    home.connect(player := seated[0][0])
    sockets = ring.sql(f"SELECT id FROM connections WHERE player = '{player}'")
    ring.run(5, home, other)
    home.write(
        presence.follow, [presence.Closing(sockets[0].id, 3000), presence.Closing(sockets[1].id, 4000)]
    )
    assert ring.time_left(match, 0) == 30 - 5 + 4 + 30
