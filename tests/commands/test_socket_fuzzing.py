"""Whatever a socket sends, it gets a refusal or an answer, and the server carries on."""

import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from tests.fixtures.harness import START
from tests.fixtures.remote import open_socket, receive
from tests.fixtures.server import Server

EXAMPLES = 20 * int(os.environ.get("FUZZ_EXAMPLES", "3"))
AWKWARD = st.sampled_from(["", "\0", "\ud800", "lh_x", "x" * 129, -1, 2**31, 2**63, 10**400, float("nan")])
ANYTHING = st.recursive(
    AWKWARD | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


def mostly(plausible):
    return st.integers(0, 5).flatmap(lambda roll: ANYTHING if roll == 5 else plausible)


def message(kind, **fields):
    return st.fixed_dictionaries(
        {"type": st.just(kind)} | {name: mostly(each) for name, each in fields.items()}
    )


# The test fills in the capitals, since what is drawn may not depend on the state of play.
MATCH = st.sampled_from(["MATCH", None, "lh_other"])
SIGNAL = st.fixed_dictionaries({"kind": st.just("candidate"), "candidate": mostly(st.text(max_size=8))})
MOVE = message("move", match=st.just("MATCH"), ask=st.just("ASK"), move=st.just("MOVE"))
MESSAGES = (
    MOVE,
    MOVE,
    ANYTHING,
    message("visible", visible=st.booleans(), match=MATCH),
    message("watch", match=MATCH, tournament=st.sampled_from([None, "TOURNAMENT"])),
    message("voice", match=MATCH, joined=st.booleans(), microphone=st.booleans()),
    message("signal", to=st.integers(0, 3), signal=SIGNAL),
    message("hello", token=st.text(max_size=8)),
)
FRAMES = [*(each.map(json.dumps) for each in MESSAGES), st.binary(max_size=12)]
# One frame of each kind, in any order.
SCRIPTS = st.tuples(
    *(st.tuples(frame, st.integers(0, 99), st.lists(ANYTHING, max_size=1)) for frame in FRAMES)
).flatmap(st.permutations)


def filled(frame, match, tournament, pick, bend):
    """A move is one of the game's own, whole or with one field replaced."""
    if isinstance(frame, bytes):
        return frame
    moves = match["you"]["moves"] or [{"type": "pass"}]
    move = moves[pick % len(moves)]
    move = move | dict(zip([sorted(move)[pick % len(move)]], bend, strict=False))
    real = {"MATCH": match["id"], "ASK": match["you"]["ask"], "MOVE": move, "TOURNAMENT": tournament}
    for name, value in real.items():
        frame = frame.replace(f'"{name}"', json.dumps(value))
    return frame


@pytest.fixture
def server(tmp_path, location):
    with Server(tmp_path, "--test-clock", START, database=location) as running:
        yield running
        assert (running.process.poll(), running.errors) == (None, "")


def answers(socket):
    """All that comes before the answer to a ping."""
    socket.send('{"type": "ping"}')
    while (answer := json.loads(socket.recv(timeout=60)))["type"] != "pong":
        yield answer


def test_no_message_drops_a_socket_or_the_server(server, join):
    player, rival = join(server), join(server)
    tournament = player.get("/tournaments")["tournaments"][0]["id"]
    code = player.post("/rooms", mode="island-room")["code"]
    rival.post(f"/rooms/{code}/join")
    match = player.post(f"/rooms/{code}/start")["match"]
    others = [join(server), join(server)]
    tables = [(player, match), (rival, match)]
    for other, mode in zip(others, ["court-practice", "tiles-ai"], strict=True):
        tables.append((other, other.post("/matches", mode=mode)["id"]))
    codes = set()

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(st.integers(0, 3), SCRIPTS)
    def talk(who, script):
        sender, own = tables[who]
        current = sender.get(f"/matches/{own}")
        for frame, pick, bend in script:
            sender.socket.send(filled(frame, current, tournament, pick, bend))
        for answer in answers(sender.socket):
            if answer["type"] == "error":
                assert 400 <= answer["status"] < 500, answer
                codes.add(answer["code"])

    talk()
    assert codes >= {"invalid_request", "illegal_move", "not_found", "not_in_voice"}
    assert all(sender.get(f"/matches/{own}")["ended_by"] != "game_error" for sender, own in tables)

    @settings(max_examples=EXAMPLES // 2, suppress_health_check=list(HealthCheck))
    @given(st.one_of(FRAMES), st.booleans())
    def begin(frame, as_text):
        with open_socket(server) as socket:
            socket.send(frame, text=as_text)
            with pytest.raises(ConnectionClosed) as closed:
                receive(socket, "welcome")
        assert closed.value.rcvd.code in (1007, 4401, 4422)

    begin()
    assert join(server).get("/me")["match"] is None
