from ladderhall.api.socket.send_queue import MOST_UNSENT, SendQueue
from ladderhall.store.accounts.notices import Notice
from tests.fixtures.sockets import Socket


def test_a_slow_reader_skips_to_the_newest_state(harness):
    table, queue = harness.table(), SendQueue()
    final = harness.play_match(table)
    for update in table[0].heard:
        queue.put(update)
    ticket, snapshot = queue.take(), queue.take()
    assert (ticket.state, snapshot.table.seq) == ("matched", final["seq"])


def test_what_is_unsent_stays_bounded(harness):
    queue = SendQueue()
    for number in range(MOST_UNSENT + 50):
        queue.put(Notice(number, "player", "away", 0))
    assert queue.take().id == 50


def test_play_goes_on_past_a_spectator_who_reads_nothing_and_they_catch_up_at_one_push(harness):
    code, table = harness.room_match("tiles-room", 2)
    spectator = harness.guest(online=False)
    spectator.post(f"/rooms/{code}/watch")
    socket = Socket(spectator)
    socket.send(type="watch", match=table[0].match_id)
    socket.take("match")
    socket.reading.clear()
    final = harness.play_match(table)
    assert socket.drain("match") == []
    socket.reading.set()
    assert [message["match"]["seq"] for message in socket.drain("match")] == [final["seq"]]
    socket.close()


def test_each_player_is_pushed_what_the_route_would_give_them(harness):
    table = harness.table()
    sockets = [Socket(person) for person in table]
    table[0].move_if_asked()
    for person, socket in zip(table, sockets, strict=True):
        assert socket.drain("match")[-1]["match"] == person.match()
        socket.close()
