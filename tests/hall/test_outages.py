import asyncio
import threading

import pytest

from ladderhall.services.cluster import presence
from ladderhall.store.database.errors import DatabaseError, Unavailable
from tests.hall.test_changed_rulebook import edited
from tests.hall.test_recordings import Case, wav
from tests.scripted import Scripted
from tests.venue import seconds_until


def reconnect(people):
    for person in people:
        person.connect()


def test_a_restart_keeps_the_moves_and_the_time_left_and_adds_time_to_reconnect(venue):
    table = venue.table()
    table[0].move_if_asked()
    venue.advance(24)
    venue.restart(after=90)
    match = table[1].match()
    assert (match["view"]["played"], seconds_until(match["you"]["deadline"], match)) == (["person"], 6 + 30)
    venue.advance(34)
    reconnect(table)
    assert {seat["presence"] for seat in table[0].match()["seats"]} == {"present"}
    venue.play_match(table)
    assert [person.cups() for person in table] == [1008, 997, 1008, 997]
    assert [person.me()["notices"] for person in table] == [[]] * 4


def test_each_outage_is_stored_and_moves_deadlines_once(venue):
    person = venue.table()[0]
    venue.restart(after=90)
    venue.restart(after=0)
    venue.restart(after=10)
    assert seconds_until(person.match()["you"]["deadline"], person.match()) == 30 + 30 + 30
    assert venue.sql("SELECT ended_at - began_at FROM outages ORDER BY id") == [(90_000,), (10_000,)]


def test_restarting_at_an_earlier_instant_resumes_the_stored_time(venue):
    now = venue.advance(3600)
    venue.restart(after=-3600)
    assert (venue.advance(0), venue.sql("SELECT * FROM outages")) == (now, [])


def test_whoever_never_comes_back_from_an_outage_is_refunded(venue):
    table = venue.table()
    venue.restart(after=90)
    reconnect(table[:3])
    venue.advance(35)
    assert table[3].seat()["presence"] == "left"
    venue.play_match(table)
    assert table[3].changes() == [("round", -1), ("leave", -2), ("refund", 2)]


def test_a_countdown_and_its_tickets_outlast_an_outage(venue):
    first, second = venue.searching(2)
    venue.advance(20)
    venue.restart(after=600)
    assert seconds_until(first.ticket()["starts_at"], first.ticket()) == 10 + 30
    venue.advance(39)
    reconnect([first, second])
    venue.advance(1)
    assert first.ticket()["state"] == "matched"


def test_a_ticket_whose_player_does_not_reconnect_goes(venue):
    (person,) = venue.searching(1)
    venue.restart(after=600)
    venue.advance(44.999)
    assert person.ticket()["state"] == "waiting"
    venue.advance(0.001)
    assert person.ticket()["state"] == "cancelled"


def test_an_empty_table_does_not_wait_through_an_outage(venue):
    table = venue.table()
    for person in table:
        person.leave()
    venue.advance(150)
    venue.restart(after=3 * 3600)
    venue.advance(39)
    table[0].connect()
    assert table[0].come_back()["round"] == 2


class Rewritten(Scripted):
    version = 2


def test_a_table_of_another_version_ends_without_penalty_and_frees_its_players(venue, caplog):
    person, *_ = table = venue.table()
    venue.play_rounds(table, 1)
    bystander, _ = venue.duel()
    venue.games["court"] = Rewritten()
    venue.restart(after=0)
    assert "needs version 1 of court" in caplog.text
    assert (person.match()["state"], person.match()["view"]) == ("void", None)
    assert [each.cups() for each in table] == [1000] * 4
    assert (person.leave()["state"], person.search()["state"]) == ("void", "waiting")
    assert bystander.match()["state"] == "playing"


def test_a_paused_game_goes_on_by_its_own_rules_when_its_mode_no_longer_pauses(open_venue):
    pausing = 'game = "court"\nsides = [[0, 2], [1, 3]]\nmatch = { first_to = 3 }\nclock = { move = "10s" }\n'
    venue = open_venue(rulebook=f'[modes.solo]\n{pausing}absence = {{ deserted = "pause" }}')
    person = venue.guest()
    paused = person.practise("solo")["id"]
    venue.rulebook = f"[modes.solo]\n{pausing}"
    venue.restart(after=0)
    assert person.practise("solo")["id"] == paused
    venue.games["court"] = Rewritten()
    venue.restart(after=0)
    assert person.practise("solo")["id"] != paused


def test_a_forfeit_that_an_outage_caused_is_void(venue):
    stayed, lost = venue.duel()
    venue.restart(after=60)
    stayed.connect()
    venue.advance(119)
    assert lost.match()["state"] == "playing"
    venue.advance(1)
    assert (lost.match()["state"], lost.match()["ended_by"]) == ("void", "outage")
    assert (stayed.entries(), lost.entries()) == ([], [])


def test_whoever_came_back_from_an_outage_and_then_goes_forfeits_as_usual(venue):
    stayed, gone = venue.duel()
    venue.restart(after=60)
    reconnect([stayed, gone])
    gone.disconnect()
    venue.advance(90)
    assert (gone.match()["ended_by"], gone.changes()) == ("forfeit", [("match", -32)])


@pytest.mark.parametrize(
    ("tables", "forfeit_after", "ended"), [(4, "90s", "forfeit"), (5, "90s", "outage"), (5, "6s", "outage")]
)
def test_nor_does_a_forfeit_stand_after_a_mass_failure(open_venue, tables, forfeit_after, ended):
    changes = {'forfeit_after = "90s"': f'forfeit_after = "{forfeit_after}"', 'move = "15s"': 'move = "5m"'}
    venue = open_venue(rulebook=edited(changes))
    lost = [venue.duel()[1] for _ in range(tables)]
    for person in lost:
        person.disconnect()
        venue.advance(2)
    venue.advance(90)
    assert {(person.match()["ended_by"], person.standing("tiles")["score"]) for person in lost} == {
        (ended, 1200 if ended == "outage" else 1168)
    }


def test_a_reports_recording_may_follow_an_outage(venue):
    case = Case(venue)
    venue.advance(290)
    venue.restart(after=3600)
    venue.advance(39)
    assert case.put(wav()).is_success


def test_a_socket_closes_while_the_database_is_down_and_that_is_stored_later(venue, monkeypatch):
    def down(*_):
        raise DatabaseError("Down")

    person = venue.guest()
    with monkeypatch.context() as patched:
        patched.setattr(venue.database, "write", down)
        person.disconnect()
    assert len(venue.sql("SELECT * FROM connections")) == 1
    venue.advance(0)
    assert venue.sql("SELECT * FROM connections") == []


def test_a_write_that_hangs_is_named_and_then_no_longer_queued_for(venue, monkeypatch):
    hung, released, late = threading.Event(), threading.Event(), venue.guest(online=False)
    monkeypatch.setattr("ladderhall.node.threads.LONGEST_WAIT_SECONDS", 0.05)

    def hang(_):
        hung.set()
        released.wait(60)

    async def while_hung():
        writing = asyncio.create_task(venue.node.write(hang))
        await asyncio.sleep(0)
        hung.wait(60)
        # The second wait is as long again, so the first has certainly been stuck for long enough.
        for waiting in (writing, venue.node.write(lambda _: None)):
            with pytest.raises(DatabaseError):
                await waiting
        with pytest.raises(DatabaseError) as refused:
            await venue.node._writer.follow(presence.Opening("late", late.id))
        return refused.value

    error = venue.run(while_hung())
    assert (type(error), "database" in str(error), "threading.py, line" in str(error)) == (
        Unavailable,
        False,
        True,
    )
    released.set()
    monkeypatch.undo()
    venue.guest()
    assert venue.sql("SELECT * FROM connections WHERE id = 'late'") == []


def test_the_database_is_blamed_when_it_is_what_hangs(venue, monkeypatch):
    monkeypatch.setattr("ladderhall.node.threads.LONGEST_WAIT_SECONDS", 0.2)
    with venue.database.write(), pytest.raises(DatabaseError, match="The database has not answered"):
        venue.run(venue.node.write(lambda _: None))
