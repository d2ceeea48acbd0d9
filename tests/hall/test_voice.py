from dataclasses import replace

import pytest

from ladderhall.core.voice.ice import IceSettings
from ladderhall.node.voice.signalling import MOST_MESSAGES, MOST_UNSENT_SIGNALS
from tests.core.voice.test_sdp import DESCRIPTION, HOST, OWN_ADDRESSES, REFLEXIVE, RELAYED
from tests.fixtures.sockets import Socket

OFFER = {"kind": "description", "type": "offer", "sdp": "v=0\r\n"}
RELAY = IceSettings(turn=("turn:127.0.0.1",), username="hall", password="word")


class Talker(Socket):
    def __init__(self, person, **where):
        super().__init__(person, **where)
        self.person = person

    def ask(self, match=None, joined=True, microphone=True):
        self.send(type="voice", match=match or self.person.match_id, joined=joined, microphone=microphone)
        return self

    def join(self):
        self.session = self.ask().roster(lambda voice: voice["session"])["session"]
        return self

    def roster(self, condition=lambda voice: True):
        return self.take("voice", lambda message: condition(message["voice"]))["voice"]

    def await_audible(self, *talkers):
        """Until it is told to take the audio of just these."""
        wanted = {talker.person.id for talker in talkers}
        return self.roster(lambda voice: {m["player"] for m in voice["members"] if m["microphone"]} == wanted)

    def signal(self, to, signal=OFFER):
        self.send(type="signal", to=to, signal=signal)
        return self

    def refused(self):
        return self.take("error")["code"]


@pytest.fixture
def talker(harness):
    opened = []

    def open_socket(person, **where):
        opened.append(Talker(person, **where))
        return opened[-1]

    yield open_socket
    for socket in opened:
        socket.close()
    assert not [subject for subject in harness.node._listeners if subject.startswith("voice")]


def restrict(harness, talker, seconds=60, kind="voice"):
    body = {"player": talker.person.id, "kind": kind, "seconds": seconds, "reason": "Insults"}
    return harness.admin.post("/restrictions", **body)["id"]


def test_signals_pass_only_between_those_who_joined_the_same_table(harness, talker, monkeypatch):
    table = harness.table()
    first, second = (talker(person).join() for person in table[:2])
    outsider, stranger = talker(table[2]).ask(joined=False), talker(harness.table()[0]).join()
    assert outsider.await_audible(first, second)["session"] is None

    with monkeypatch.context() as patched:
        patched.setattr(harness.hall, "database", None)
        first.signal(second.session)
        assert second.take("signal") == {"type": "signal", "from": first.session, "signal": OFFER}

    for sender, to in ((outsider, first), (stranger, first), (first, stranger), (first, first)):
        assert sender.signal(to.session).refused() == "not_in_voice"
    assert [one.drain("signal") for one in (first, second, outsider, stranger)] == [[]] * 4


def test_spectators_lone_players_and_old_matches_have_no_voice_chat(harness, talker):
    code, table = harness.room_match("tiles-room", 2)
    spectator, match = harness.guest(), table[0].match_id
    spectator.post(f"/rooms/{code}/watch")
    watching = talker(spectator)
    assert [watching.ask(match, joined).refused() for joined in (False, True)] == ["forbidden"] * 2
    assert watching.ask("nothing").refused() == "not_found"
    assert watching.ask(spectator.practise()["id"]).refused() == "forbidden"

    harness.play_match(table)
    talker(table[0]).join()
    harness.advance(601)
    assert talker(table[1]).ask().refused() == "match_over"


def test_leaving_the_table_leaves_its_voice_chat_until_the_return(harness, talker):
    leaver, other = (talker(person).join() for person in harness.table()[:2])
    other.drain("voice")
    leaver.person.leave()
    other.await_audible(other)
    assert (leaver.refused(), leaver.ask().refused()) == ("not_at_table", "not_at_table")
    leaver.person.come_back()
    other.await_audible(leaver.join(), other)


def test_a_new_socket_takes_over_and_the_old_ones_close_changes_nothing(harness, talker):
    old, other = (talker(person).join() for person in harness.table()[:2])
    new = talker(old.person).join()
    assert old.refused() == "voice_elsewhere"
    assert other.signal(old.session).refused() == "not_in_voice"
    old.close()
    other.signal(new.session)
    assert new.take("signal")["from"] == other.session
    other.drain("voice")
    new.close()
    other.await_audible(other)


def test_listeners_are_told_of_a_restriction_whatever_its_player_does(harness, talker):
    rude, listener = (talker(person).join() for person in harness.table()[:2])
    restrict(harness, listener, kind="ranked")
    rude.await_audible(rude, listener)
    listener.drain("voice")
    rude.reading.clear()
    restrict(harness, rude)
    told = {member["player"]: member["restricted"] for member in listener.await_audible(listener)["members"]}
    assert told == {rude.person.id: True, listener.person.id: False}

    own = talker(rude.person).ask(microphone=True).roster(lambda voice: voice["session"])
    assert own["restricted"]
    assert [member["player"] for member in own["members"] if member["microphone"]] == [listener.person.id]
    # The listener's roster follows a read of the database, which a ping can overtake.
    told = []
    while all(member["session"] != own["session"] for member in told):
        told += listener.roster()["members"]
    assert {member["microphone"] for member in told if member["player"] == rude.person.id} == {False}


def test_a_player_is_heard_again_when_their_last_restriction_is_over(harness, talker):
    rude, listener = (talker(person).join() for person in harness.table()[:2])
    short, long = restrict(harness, rude, 5), restrict(harness, rude, 3600)
    rude.person.post(f"/restrictions/{short}/acknowledge")
    harness.admin.call("DELETE", f"/restrictions/{long}")
    assert rude.drain("voice")[-1]["voice"]["restricted"]
    listener.drain("voice")
    harness.advance(5)
    rude.send(type="ping")
    listener.await_audible(rude, listener)

    lifted = restrict(harness, rude)
    listener.await_audible(listener)
    harness.admin.call("DELETE", f"/restrictions/{lifted}")
    listener.await_audible(rude, listener)


def test_signals_are_limited_in_shape_rate_and_backlog(harness, talker):
    sender, stalled = (talker(person).join() for person in harness.table()[:2])
    for bad in ({**OFFER, "sdp": "x" * 16_385}, {**OFFER, "more": 1}, {"kind": "candidate"}, "hello"):
        assert sender.signal(stalled.session, bad).refused() == "invalid_request"
    stalled.drain("signal")
    stalled.reading.clear()
    for _ in range(MOST_MESSAGES):
        sender.signal(stalled.session)
    assert [error["code"] for error in sender.drain("error")] == ["too_many_requests"]
    stalled.reading.set()
    assert len(stalled.drain("signal")) in (MOST_UNSENT_SIGNALS, MOST_UNSENT_SIGNALS + 1)
    harness.advance(10)
    sender.signal(stalled.session)
    assert stalled.take("signal")["signal"] == OFFER


def test_only_those_who_join_get_the_relays_credentials(harness, talker):
    table = harness.table()
    assert talker(table[0]).ask().roster()["configuration"] == {"iceServers": [], "iceTransportPolicy": "all"}
    harness.hall.ice = RELAY
    second = talker(table[1])
    assert second.ask(joined=False).roster()["configuration"] is None
    assert second.ask().roster()["configuration"] == {
        "iceServers": [{"urls": ["turn:127.0.0.1"], "username": "hall", "credential": "word"}],
        "iceTransportPolicy": "relay",
    }


@pytest.mark.parametrize("direct", [False, True])
def test_a_clients_addresses_reach_a_stranger_only_if_the_operator_chose_so(harness, talker, direct):
    harness.hall.ice = replace(RELAY, direct=direct)
    careless, stranger = (talker(person, on_this_machine=False).join() for person in harness.table()[:2])
    careless.signal(stranger.session, {**OFFER, "sdp": DESCRIPTION})
    for candidate in HOST, REFLEXIVE, RELAYED:
        careless.signal(stranger.session, {"kind": "candidate", "candidate": candidate})
    assert careless.drain("error") == []
    received = stranger.drain("signal")
    assert len(received) == (4 if direct else 2)
    assert {address in str(received) for address in OWN_ADDRESSES} == {direct}


@pytest.mark.both_databases
def test_without_a_relay_nobody_joins_from_another_machine(harness, talker):
    harness.hall.ice = IceSettings(stun=("stun:127.0.0.1",))
    table = harness.table()
    local, remote = talker(table[0]).join(), talker(table[1], on_this_machine=False)
    assert remote.ask(joined=False).roster()["route"] == "none"
    assert remote.ask().refused() == "forbidden"
    assert remote.signal(local.session).refused() == "not_in_voice"
