import asyncio
import threading

import pytest

from ladderhall.services.cluster import presence
from ladderhall.store.database.errors import DatabaseError, Unavailable
from tests.fixtures.harness import seconds_until
from tests.fixtures.scripted import Scripted
from tests.hall.moderation.test_recordings import Case, wav
from tests.hall.rulebook.test_changed_rulebook import edited


def reconnect(people):
    for person in people:
        person.connect()


def test_a_restart_keeps_the_moves_and_the_time_left_and_adds_time_to_reconnect(harness):
    table = harness.table()
    table[0].move_if_asked()
    harness.advance(24)
    harness.restart(after=90)
    match = table[1].match()
    assert (match["view"]["played"], seconds_until(match["you"]["deadline"], match)) == (["person"], 6 + 30)
    harness.advance(34)
    reconnect(table)
    assert {seat["presence"] for seat in table[0].match()["seats"]} == {"present"}
    harness.play_match(table)
    assert [person.cups() for person in table] == [1008, 997, 1008, 997]
    assert [person.me()["notices"] for person in table] == [[]] * 4


def test_each_outage_is_stored_and_moves_deadlines_once(harness):
    person = harness.table()[0]
    harness.restart(after=90)
    harness.restart(after=0)
    harness.restart(after=10)
    assert seconds_until(person.match()["you"]["deadline"], person.match()) == 30 + 30 + 30
    assert harness.sql("SELECT ended_at - began_at FROM outages ORDER BY id") == [(90_000,), (10_000,)]


def test_restarting_at_an_earlier_instant_resumes_the_stored_time(harness):
    now = harness.advance(3600)
    harness.restart(after=-3600)
    assert (harness.advance(0), harness.sql("SELECT * FROM outages")) == (now, [])


def test_whoever_never_comes_back_from_an_outage_is_refunded(harness):
    table = harness.table()
    harness.restart(after=90)
    reconnect(table[:3])
    harness.advance(35)
    assert table[3].seat()["presence"] == "left"
    harness.play_match(table)
    assert table[3].changes() == [("round", -1), ("leave", -2), ("refund", 2)]


def test_a_countdown_and_its_tickets_outlast_an_outage(harness):
    first, second = harness.searching(2)
    harness.advance(20)
    harness.restart(after=600)
    assert seconds_until(first.ticket()["starts_at"], first.ticket()) == 10 + 30
    harness.advance(39)
    reconnect([first, second])
    harness.advance(1)
    assert first.ticket()["state"] == "matched"


def test_a_ticket_whose_player_does_not_reconnect_goes(harness):
    (person,) = harness.searching(1)
    harness.restart(after=600)
    harness.advance(44.999)
    assert person.ticket()["state"] == "waiting"
    harness.advance(0.001)
    assert person.ticket()["state"] == "cancelled"


def test_an_empty_table_does_not_wait_through_an_outage(harness):
    table = harness.table()
    for person in table:
        person.leave()
    harness.advance(150)
    harness.restart(after=3 * 3600)
    harness.advance(39)
    table[0].connect()
    assert table[0].come_back()["round"] == 2


class Rewritten(Scripted):
    version = 2


def test_a_table_of_another_version_ends_without_penalty_and_frees_its_players(harness, caplog):
    person, *_ = table = harness.table()
    harness.play_rounds(table, 1)
    bystander, _ = harness.duel()
    harness.games["court"] = Rewritten()
    harness.restart(after=0)
    assert "needs version 1 of court" in caplog.text
    assert (person.match()["state"], person.match()["view"]) == ("void", None)
    assert [each.cups() for each in table] == [1000] * 4
    assert [[notice["kind"] for notice in each.me()["notices"]] for each in table] == [["void"]] * 4
    assert (person.leave()["state"], person.search()["state"]) == ("void", "waiting")
    assert bystander.match()["state"] == "playing"


def test_a_paused_game_goes_on_by_its_own_rules_when_its_mode_is_no_longer_rated(open_harness):
    pausing = 'game = "court"\nsides = [[0, 2], [1, 3]]\nmatch = { first_to = 3 }\nclock = { move = "10s" }\n'
    rated = 'ladder = "own"\nbots.ratings.standard = 1200\n[ladders.own]\nmodel.kind = "elo"'
    harness = open_harness(rulebook=f"[modes.solo]\n{pausing}{rated}")
    person = harness.guest()
    paused = person.practise("solo")["id"]
    harness.rulebook = f"[modes.solo]\n{pausing}"
    harness.restart(after=0)
    assert person.practise("solo")["id"] == paused
    harness.games["court"] = Rewritten()
    harness.restart(after=0)
    assert person.practise("solo")["id"] != paused


def test_a_forfeit_that_an_outage_caused_is_void(harness):
    stayed, lost = harness.duel()
    harness.restart(after=60)
    stayed.connect()
    harness.advance(119)
    assert lost.match()["state"] == "playing"
    harness.advance(1)
    assert (lost.match()["state"], lost.match()["ended_by"]) == ("void", "outage")
    assert (stayed.entries(), lost.entries()) == ([], [])


def test_whoever_came_back_from_an_outage_and_then_goes_forfeits_as_usual(harness):
    stayed, gone = harness.duel()
    harness.restart(after=60)
    reconnect([stayed, gone])
    gone.disconnect()
    harness.advance(90)
    assert (gone.match()["ended_by"], gone.changes()) == ("forfeit", [("match", -32)])


@pytest.mark.parametrize(
    ("tables", "forfeit_after", "ended"), [(4, "90s", "forfeit"), (5, "90s", "outage"), (5, "6s", "outage")]
)
def test_nor_does_a_forfeit_stand_after_a_mass_failure(open_harness, tables, forfeit_after, ended):
    changes = {'forfeit_after = "90s"': f'forfeit_after = "{forfeit_after}"', 'move = "15s"': 'move = "5m"'}
    harness = open_harness(rulebook=edited(changes))
    lost = [harness.duel()[1] for _ in range(tables)]
    for person in lost:
        person.disconnect()
        harness.advance(2)
    harness.advance(90)
    assert {(person.match()["ended_by"], person.standing("tiles")["score"]) for person in lost} == {
        (ended, 1200 if ended == "outage" else 1168)
    }


def test_a_reports_recording_may_follow_an_outage(harness):
    case = Case(harness)
    harness.advance(290)
    harness.restart(after=3600)
    harness.advance(39)
    assert case.put(wav()).is_success


def test_a_socket_closes_while_the_database_is_down_and_that_is_stored_later(harness, monkeypatch):
    def down(*_):
        raise DatabaseError("Down")

    person = harness.guest()
    with monkeypatch.context() as patched:
        patched.setattr(harness.database, "write", down)
        person.disconnect()
    assert len(harness.sql("SELECT * FROM connections")) == 1
    harness.advance(0)
    assert harness.sql("SELECT * FROM connections") == []


def test_a_write_that_hangs_is_named_and_then_no_longer_queued_for(harness, monkeypatch):
    hung, released, late = threading.Event(), threading.Event(), harness.guest(online=False)
    monkeypatch.setattr("ladderhall.node.threads.LONGEST_WAIT_SECONDS", 0.05)

    def hang(_):
        hung.set()
        released.wait(60)

    async def while_hung():
        # Its timer was set under the usual limit.
        harness.node._writer._replies._expire()
        writing = asyncio.create_task(harness.node.write(hang))
        await asyncio.to_thread(hung.wait, 60)
        # The second wait is as long again, so the first has certainly been stuck for long enough.
        for waiting in (writing, harness.node.write(lambda _: None)):
            with pytest.raises(DatabaseError):
                await waiting
        with pytest.raises(DatabaseError) as refused:
            await harness.node._writer.follow(presence.Opening("late", late.id))
        return refused.value

    error = harness.run(while_hung())
    assert (type(error), "database" in str(error), "threading.py, line" in str(error)) == (
        Unavailable,
        False,
        True,
    )
    released.set()
    monkeypatch.undo()
    harness.advance(0)
    assert harness.sql("SELECT * FROM connections WHERE id = 'late'") == []


def test_the_database_is_blamed_when_it_is_what_hangs(harness, monkeypatch):
    monkeypatch.setattr("ladderhall.node.threads.LONGEST_WAIT_SECONDS", 0.2)
    with harness.database.write(), pytest.raises(DatabaseError, match="The database has not answered"):
        harness.run(harness.node.write(lambda _: None))
