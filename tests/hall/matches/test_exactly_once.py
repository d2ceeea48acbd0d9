import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from msgspec import Raw
from sqlalchemy.exc import IntegrityError

from ladderhall.core.matches.table import inputs
from ladderhall.services.cluster import presence
from ladderhall.services.matches import play
from ladderhall.services.matches.batch import TableInput
from ladderhall.services.matchmaking import queues
from ladderhall.store.database.errors import Conflict, DatabaseError
from ladderhall.store.ladders import ledger
from ladderhall.store.matches import tables
from tests.fixtures.scripted import Scripted
from tests.fixtures.sockets import Socket
from tests.hall.ladders.test_boards import fill

pytestmark = pytest.mark.both_databases


@pytest.fixture
def harness(open_harness):
    return open_harness(Scripted((5, 0)))


def before_the_last_move(harness):
    table = harness.table()
    for person in table + table[:3]:
        person.move_if_asked()
    return table


def last_move(table):
    return inputs.Move(table[3].id, table[3].match()["you"]["ask"], Raw(b'"person"'))


@contextmanager
def refusing(harness, table, when="1 = 1"):
    """The database fails at such rows. A broken constraint would be taken for a bug."""
    if harness.database.file:
        fails = "BEGIN SELECT json('unreadable'); END"
    else:
        harness.sql(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE system_error; END'"
        )
        fails = "EXECUTE FUNCTION refuse()"
    when = when.replace("place", "NEW.place")
    harness.sql(f"CREATE TRIGGER refuse BEFORE INSERT ON {table} FOR EACH ROW WHEN ({when}) {fails}")
    yield
    harness.sql("DROP TRIGGER refuse" if harness.database.file else "DROP FUNCTION refuse CASCADE")


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        return [done.result() for done in [threads.submit(job) for job in jobs]]


def test_a_last_move_sent_again_with_a_timeout_and_a_disconnect_scores_once(harness):
    table = before_the_last_move(harness)
    move = last_move(table)
    happenings = [move, inputs.Tick(), inputs.Disconnected(table[3].id), move, move]

    def writer(happening):
        return lambda: harness.hall.write(
            lambda work: play.apply(work, [TableInput(table[0].match_id, happening)])
        )

    answers = [committed.result[0] for committed in together(*map(writer, happenings))]
    assert [answer.refusal.code for answer in answers if answer.refusal] == ["stale_move"] * 2
    harness.advance(600)
    assert [person.cups() for person in table] == [1010, 995, 1010, 995]
    seqs = [seq for (seq,) in harness.sql("SELECT seq FROM log ORDER BY seq")]
    assert seqs == list(range(1, table[0].match()["seq"] + 1))


def test_a_write_from_a_stale_read_is_fenced_out(harness):
    person = harness.table()[0]
    with harness.database.read() as db:
        stale = tables.load(db, [person.match_id])[person.match_id].table
    person.move_if_asked()
    with pytest.raises(Conflict), harness.database.write() as db:
        tables.save(db, [tables.Changed(stale, stale, None)])
    assert person.match()["view"]["played"] == ["person"]


def test_a_result_that_cannot_be_stored_is_not_announced_and_applies_once_later(harness):
    table = before_the_last_move(harness)
    before, heard = table[3].match(), len(table[0].heard)
    with refusing(harness, "entries"):
        move = {"ask": before["you"]["ask"], "move": "person"}
        assert table[3].refused("POST", f"/matches/{before['id']}/moves", **move) == (503, "unavailable")
    assert (table[3].match(), len(table[0].heard)) == (before, heard)
    table[3].move_if_asked()
    assert [person.cups() for person in table] == [1010, 995, 1010, 995]
    assert table[0].heard[-1].table.match.state == "finished"


def test_a_bots_deciding_move_is_made_again_after_the_database_recovers(harness):
    table = before_the_last_move(harness)
    with refusing(harness, "entries"):
        assert harness.admin.refused("POST", "/test-clock", advance=30) == (503, "unavailable")
        assert table[0].match()["state"] == "playing"
    harness.advance(0)
    assert [person.cups() for person in table] == [1010, 995, 1010, 995]


def test_a_socket_answers_in_order_while_its_move_is_being_stored(harness):
    mover = harness.table()[0]
    move = {"type": "move", "match": mover.match_id, "ask": mover.match()["you"]["ask"], "move": "person"}
    (socket := Socket(mover)).drain("match")
    for message in (move, move, {"type": "ping"}):
        socket.send(**message)
    assert [socket._next()["type"] for _ in range(3)] == ["match", "error", "pong"]
    socket.close()


def test_one_failing_step_does_not_take_its_batch_down(harness):
    ending, others = before_the_last_move(harness), [harness.table()[0] for _ in range(3)]
    steps = [(person.match_id, inputs.Move(person.id, 1, Raw(b'"person"'))) for person in others]
    steps.insert(2, (ending[0].match_id, last_move(ending)))

    async def all_at_once():
        return await asyncio.gather(*(harness.node.step(*step) for step in steps), return_exceptions=True)

    with refusing(harness, "entries"):
        outcomes = harness.run(all_at_once())
    assert [isinstance(outcome, DatabaseError) for outcome in outcomes] == [False, False, True, False]
    assert [person.match()["view"]["played"] for person in others] == [["person"]] * 3


def test_results_that_arrive_together_for_the_same_players_all_apply(harness):
    table = harness.table()

    def writer(first):
        def post():
            for _ in range(10):
                fill(harness, [(person.id, 1, 1) for person in (table if first % 20 else table[::-1])])

        return post

    together(*map(writer, (10, 20, 30, 40)))
    assert {(person.cups(), person.standing()["rounds"]) for person in table} == {(1040, 40)}


def test_the_ledger_takes_an_entry_only_once(harness):
    person = harness.table()[0]
    fill(harness, [(person.id, 1, 1)])
    (posted,) = harness.hall.read(lambda work: ledger.of_player(work.db, person.id, "cups", None, 1))
    with pytest.raises(IntegrityError, match=r"(?i)unique"):
        harness.hall.write(lambda work: ledger.add(work.db, [ledger.row(posted.entry, posted.score, 0)]))
    assert person.cups() == 1001


def test_searchers_who_arrive_together_each_get_one_seat(harness):
    people = [harness.guest() for _ in range(12)]

    def writer(some):
        return lambda: [
            harness.hall.write(lambda work, p=p: queues.join(work, [p.id], "court-ranked")) for p in some
        ]

    together(*(writer(people[first::4]) for first in range(4)))
    seated = [person.me()["match"] for person in people]
    assert [seated.count(match) for match in set(seated)] == [4, 4, 4]


@pytest.mark.parametrize("batched", [True, False])
def test_a_move_does_not_wait_for_a_crowd_of_other_writes(harness, batched):
    person, crowd, done = harness.table()[0], harness.guest(online=False), []

    async def connecting():
        writer, opening = harness.node._writer, presence.Opening(harness.hall.new_id(), crowd.id)
        await (
            writer.follow(opening) if batched else writer.run(lambda work: presence.follow(work, [opening]))
        )
        done.append("connection")

    async def moving():
        await harness.node._writer.step(
            TableInput(person.match_id, inputs.Move(person.id, 1, Raw(b'"person"')))
        )
        done.append("move")

    async def burst():
        # The writer is busy while they all arrive.
        arrived = threading.Event()
        busy = harness.node._writer.run(lambda work: arrived.wait(60))
        tasks = [asyncio.ensure_future(job) for job in (busy, *(connecting() for _ in range(120)), moving())]
        # One turn of the loop to queue them, and one to hand their queues to the thread.
        for _ in range(2):
            await asyncio.sleep(0)
        arrived.set()
        await asyncio.gather(*tasks)

    harness.run(burst())
    assert done == ["move"] + ["connection"] * 120
