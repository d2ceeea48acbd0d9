"""Pairs of writes that want the same thing. However they overlap, they end as if one had come first."""

import pytest

from ladderhall.core.matches.table.inputs import Leave
from ladderhall.services import coins, privacy, voice
from ladderhall.services.accounts import external_players
from ladderhall.services.accounts.access import KEY_FROM_SETTINGS as ADMIN
from ladderhall.services.clock import Timing
from ladderhall.services.cluster import nodes
from ladderhall.services.ladders import rank_counts, seasons
from ladderhall.services.matchmaking import queues, rooms
from ladderhall.services.moderation import actions
from ladderhall.store.accounts import players
from ladderhall.store.ladders import editions, imported_players
from ladderhall.store.ladders.buckets import UNCOUNTED
from tests.fixtures.races import call, step
from tests.hall.races.scenes import DUEL, adjust, count, duel, guests

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def test_a_player_who_searches_in_two_tabs_gets_one_seat(cluster, node, races):
    for race in races:
        ann, *others = (player.id for player in guests(node, 5))
        node.write(queues.join, others[:1], DUEL)
        for other in others[1:]:
            node.write(queues.join, [other], "court-ranked")
        outcomes = race(call(queues.join, [ann], DUEL), call(queues.join, [ann], "court-ranked"))
        assert outcomes.count("already_playing") == 1
        assert count(cluster, "seats", player=ann) == 1
        assert count(cluster, "searchers") == (3 if outcomes[1] == "already_playing" else 1)
        node.write(queues.withdraw_all, others)


def test_a_cancel_that_races_the_start_either_holds_or_is_refused(cluster, node, races):
    for race in races:
        ann, bob = guests(node, 2)
        ticket = node.write(queues.join, [ann.id], DUEL)
        cancel, bobs = race(call(queues.cancel, ann, ticket.id), call(queues.join, [bob.id], DUEL))
        refused = cancel == "already_matched"
        assert (bobs.state, count(cluster, "seats", player=ann.id)) == (
            ("matched", 1) if refused else ("waiting", 0)
        )
        node.write(queues.withdraw_all, [bob.id])


def test_nobody_both_searches_and_sits_in_a_room(cluster, node, races):
    for race in races:
        ann, host = guests(node, 2)
        room = node.write(rooms.create, host, "tiles-room")
        race(call(queues.join, [ann.id], DUEL), call(rooms.join, ann, room.code))
        assert count(cluster, "searchers") + count(cluster, "members", player=ann.id) == 1
        node.write(queues.withdraw_all, [ann.id])


def test_a_match_that_ends_twice_at_once_is_rated_once(cluster, node, races):
    for race in races:
        match, ann, bob = duel(node)
        race(step(match, Leave(ann)), step(match, Leave(bob)))
        assert (count(cluster, "results", id=match), count(cluster, "entries", match=match)) == (1, 2)


def test_a_void_that_races_the_end_leaves_no_points(cluster, node, races):
    for race in races:
        match, ann, _ = duel(node)
        race(step(match, Leave(ann)), call(actions.void, ADMIN, match, "Test"))
        assert cluster.table(match).match.state == "void"
        assert cluster.sql("SELECT player FROM standings WHERE score <> start") == []


def test_two_changes_of_one_score_both_apply(cluster, node, races):
    for race in races:
        match, ann, bob = duel(node)
        race(step(match, Leave(ann)), call(adjust, bob, 100))
        assert count(cluster, "entries", player=bob) == 2
        assert cluster.sql(f"SELECT score > 1300 FROM standings WHERE player = '{bob}'") == [(True,)]


def test_a_season_that_two_nodes_close_pays_each_winner_once(cluster, node, races):
    for member in cluster.members:
        member.hall.timing = Timing(detects_outages=False)
    for closed, race in enumerate(races, 1):
        match, ann, _ = duel(node)
        node.step(match, Leave(ann))
        ((season, cluster.clock.at),) = cluster.sql("SELECT id, wake_at FROM seasons WHERE closed_at IS NULL")
        race(*[call(seasons.close_due, season)] * 2)
        assert (count(cluster, "coin_entries"), count(cluster, "notices", kind="prize")) == (closed, closed)


def test_a_recount_misses_no_score_that_changes_meanwhile(cluster, node, races):
    for race in races:
        match, ann, _ = duel(node)
        with cluster.database.write() as db:
            db.exec_driver_sql(f"UPDATE rank_counts SET min_rounds = {UNCOUNTED}")
        race(step(match, Leave(ann)), call(rank_counts.recount_due, "tiles"))
        assert cluster.faults() == []


def test_a_player_whose_score_changes_as_they_are_deleted_stays_off_the_board(cluster, node, races):
    for race in races:
        (ann,) = guests(node, 1)
        race(call(privacy.delete, ann), call(adjust, ann.id, 100))
        assert count(cluster, "standings", placed=True) == 0


def test_two_deletions_both_erase_their_names_from_a_match(cluster, node, races):
    for race in races:
        match, ann, bob = duel(node)
        node.step(match, Leave(ann))
        race(call(privacy.erase, ann), call(privacy.erase, bob))
        assert {seat.name for seat in cluster.table(match).match.seats} == {privacy.DELETED}


def test_coins_are_spent_once(cluster, node, races):
    for race in races:
        node.write(external_players.meet, names := [f"{name}{count(cluster, 'players')}" for name in "abc"])
        ann, bob, cat = names
        node.write(coins.credit_purchase, ADMIN, ann, ann, 100)
        outcomes = race(call(coins.give, ann, "1", bob, 100), call(coins.give, ann, "2", cat, 100))
        assert outcomes.count("not_enough_coins") == 1


def test_a_purchase_that_is_sent_for_two_players_is_credited_to_one(node, races):
    for race in races:
        ann, bob = guests(node, 2)
        outcomes = race(*(call(coins.credit_purchase, ADMIN, each.id, ann.id, 100) for each in (ann, bob)))
        assert outcomes.count("id_reused") == 1


def test_whoever_leaves_a_table_is_not_in_its_voice_chat(cluster, node, races):
    for race in races:
        match, ann, _ = duel(node)
        race(call(voice.enter, node.connect(ann), match, ann, True), step(match, Leave(ann)))
        assert count(cluster, "connections", voice=match) == 0


@pytest.mark.parametrize("dropped", [False, True])
def test_an_import_neither_hides_nor_deletes_a_player_who_has_just_come(cluster, node, races, dropped):
    with cluster.database.write() as db:
        edition = editions.begin(db, "tiles", "", 0)
    for race in races:
        ann = f"ann{count(cluster, 'players')}"

        def importing(work, ann=ann):
            imported_players.reserve(work.db, edition, [(ann, "Imported", False)], work.now)

        def dropping(work, ann=ann):
            imported_players.remove(work.db, edition, [ann])

        if dropped:
            node.write(importing)
        race(dropping if dropped else importing, call(privacy.name_for_server, [privacy.Naming(ann, "Ann")]))
        assert node.hall.read(lambda work, ann=ann: players.find(work.db, [ann]))[ann].name == "Ann"


def test_two_nodes_that_release_a_dead_one_leave_none_of_its_sockets(cluster, node, races, monkeypatch):
    monkeypatch.setattr(nodes, "MOST_RELEASED_AT_ONCE", 1)
    for race in races:
        dying = cluster.start()
        for _ in range(3):
            dying.guest()
        dying.lease.leave()
        race(nodes.release, nodes.release)
        while node.write(nodes.release):
            pass
        assert count(cluster, "connections") == 0
