"""Real socket traffic against the published schema, and through the Python client."""

import json
from copy import deepcopy
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from ladderhall import client
from ladderhall.client import pushes
from ladderhall.client.socket_messages import DictPush
from ladderhall.core.voice.ice import IceSettings
from tests.fixtures.sockets import Socket

SIGNALS = [
    {"kind": "description", "type": "offer", "sdp": "v=0\r\n"},
    {"kind": "candidate", "candidate": "candidate:1 1 udp 1 127.0.0.1 5000 typ relay"},
]


class RecordedSocket(Socket):
    def __init__(self, person, sent, received):
        self.sent, self.received = sent, received
        super().__init__(person)

    def send(self, **message):
        self.sent.append(message)
        super().send(**message)

    def write(self, text):
        self.received.append(bytes(text))
        super().write(text)


def traffic(harness):
    """Makes the server send every type of push."""
    sent, received = [], []
    harness.hall.ice = IceSettings(turn=("turn:127.0.0.1",), username="hall", password="word")
    people = harness.table()
    person = next(each for each in people if each.match()["you"]["moves"])
    other = next(each for each in people if each is not person)
    searcher, host = harness.guest(), harness.guest()
    first, second, *rest = (RecordedSocket(each, sent, received) for each in (person, other, searcher, host))
    match, you = person.match_id, person.match()["you"]
    for _ in range(2):
        first.send(type="move", match=match, ask=you["ask"], move=you["moves"][0])
    first.send(type="visible", visible=False)
    first.send(type="visible", visible=True, match=match)
    first.send(type="watch", tournament=harness.public.get("/tournaments")["tournaments"][0]["id"])
    for socket in (first, second):
        socket.send(type="voice", match=match, joined=True)
        session = socket.take("voice", lambda push: push["voice"]["session"])["voice"]["session"]
    for signal in SIGNALS:
        first.send(type="signal", to=session, signal=signal)
        second.take("signal")
    searcher.search()
    host.post("/rooms", mode="tiles-room")
    for asker, asked in ((host, searcher), (searcher, host)):
        asker.call("PUT", f"/me/friends/{asked.id}")
    host.post("/me/party/invitations", player=searcher.id)
    host.post("/challenges", mode="tiles-ranked", to=searcher.id)
    harness.admin.post("/restrictions", player=person.id, kind="voice", seconds=60, reason="Insults")
    harness.play_match(people)
    harness.admin.post(f"/matches/{match}/void", reason="A test")
    for socket in (first, second, *rest):
        socket.drain("pong")
        socket.close()
    return sent, received


def validator(document, side):
    """Stricter than the document, in that a field which it does not list is an error."""
    schemas = deepcopy(document["components"]["schemas"])
    for schema in schemas.values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return Draft202012Validator(
        document["x-websockets"]["/v1/socket"][side] | {"components": {"schemas": schemas}}
    )


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_every_type_of_message_is_as_published_and_the_python_client_reads_it(harness):
    sent, received = traffic(harness)
    document = harness.public.get("/../openapi.json")
    for side, messages in (("client", sent), ("server", [json.loads(text) for text in received])):
        checker = validator(document, side)
        for message in messages:
            checker.validate(message)
            assert not checker.is_valid(message | {"unlisted": 1})
        union = document["components"]["schemas"][f"{side.title()}Message"]
        assert {message["type"] for message in messages} == set(union["discriminator"]["mapping"])

    dictionaries = {get_args(kind.__annotations__["type"])[0] for kind in get_args(DictPush)}
    for text in received:
        kind, push = json.loads(text)["type"], pushes.read(text)
        if kind in dictionaries:
            assert push == json.loads(text)
        else:
            assert isinstance(push, client.Refusal if kind == "error" else getattr(client, kind.title()))
    for text in (b'{"type":"welcome"}', b'{"type":"visible","visible":false}'):
        assert text in received
