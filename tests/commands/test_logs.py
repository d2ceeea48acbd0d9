import json
import logging
import sys
from base64 import b64decode

import httpx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ladderhall.cli.server.logs import Format, Lines, Repeats
from ladderhall.cli.server.redaction import Redaction
from ladderhall.core.matches.table.state import Table
from tests.fixtures.harness import START
from tests.fixtures.remote import open_socket
from tests.fixtures.server import Server
from tests.fixtures.sql import run

FORGED = "2026-10-10T12:00:00.000Z ERROR [1] forged"
# A game whose author puts whatever is at hand into an exception.
CARELESS = """
import os, sys
from ladderhall.cli.main import app
from ladderhall.games.court import Court

def play(self, state, seat, move, rng):
    table, settings = sys._getframe(1).f_locals["table"], os.environ
    raise ValueError(f"{settings['TYPED']} {table!r} {settings['LADDERHALL_TURN_SECRET']} {sys.argv}")

Court.play = play
app()
"""


def record(message, *arguments, level=logging.ERROR, **fields):
    made = {"name": "ladderhall.x", "levelno": level, "levelname": logging.getLevelName(level)}
    return logging.makeLogRecord({**made, "msg": message, "args": arguments, **fields})


def failure(text):
    try:
        raise ValueError(text)
    except ValueError:
        return sys.exc_info()


def test_a_real_servers_fullest_log_holds_no_secret(tmp_path, postgres, join):
    database = postgres.url(postgres.create()).replace("hall@", "hall:the%40base-pass@")
    with Server(
        tmp_path,
        *("--test-clock", START, "--log-level", "DEBUG"),
        command=[sys.executable, "-c", CARELESS, "serve", "--database", database],
        TYPED=f"\n{FORGED}\n",
        LADDERHALL_LOG_FORMAT="json",
        LADDERHALL_ICE_SERVERS="turn:localhost",
        LADDERHALL_TURN_SECRET="the-turn-secret",
    ) as server:
        player, admin = join(server), {"Authorization": f"Bearer {server.admin_key}"}
        key = player.http.post("/keys", json={"role": "server"}, headers=admin).json()["key"]
        player.http.put(
            "/me/password", json={"name": "Annabel", "password": "a long pass phrase"}
        ).raise_for_status()
        player.http.get("/providers/google/callback?code=the-providers-code&state=x")
        player.http.get(f"/matches/{player.token}?token={key}")
        httpx.get(f"{server.url}/{key}")
        with open_socket(server) as socket:
            socket.send(json.dumps({"type": "hello", "token": "someone-elses-token"}))
            socket.recv()
        match = player.post("/matches", mode="court-practice")["id"]
        # Unless a bot has moved first, and failed already.
        if (you := player.get(f"/matches/{match}")["you"])["moves"]:
            player.http.post(f"/matches/{match}/moves", json={"ask": you["ask"], "move": you["moves"][0]})
        assert player.get(f"/matches/{match}")["state"] == "void"
        seed = json.loads(run(database, "SELECT body FROM matches")[0][0])["seed"]
        run(database, "ALTER TABLE tokens RENAME TO gone")
        assert player.http.get("/me").status_code == 503
        server.process.terminate()
        server.process.wait()

    lines = [json.loads(line) for line in server.errors.splitlines()]
    said = "\n".join(str(value) for line in lines for value in line.values()) + server.printed
    secrets = [
        server.admin_key,
        key,
        player.token,
        "pass phrase",
        "providers-code",
        "elses-token",
        "base-pass",
    ]
    for secret in [*secrets, "the-turn-secret", seed, repr(b64decode(seed))[2:-1]]:
        assert secret not in said
    (void,) = (line for line in lines if "is void" in line["message"])
    assert (void["level"], "seed=***" in void["exception"], FORGED in void["exception"]) == (
        "error",
        True,
        True,
    )
    requests = {(line.get("route"), line.get("status"), line.get("id")) for line in lines}
    assert {("/v1/matches/{match_id}", 200, match), ("/v1/me", 503, None), ("files", 404, None)} <= requests
    assert any(line["message"].startswith("Cannot use the database") for line in lines)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("token lht_Ab-cd_123456 and lhk_Abcd123456=", "token lht_*** and lhk_***"),
        ("whsec_abc+def/1234=", "whsec_***"),
        ("'Authorization: Bearer abc.def-123456'", "'Authorization: Bearer ***'"),
        ("got eyJhbGciOiJ9.eyJzdWIi.c2ln", "got ***"),
        ("hash $argon2id$v=19$m=65536,t=3$c2FsdA$aGFzaA", "hash ***"),
        ("postgresql://ann:p@ss@db/hall", "postgresql://ann:***@db/hall"),
        ("for url 'https://idp/cb?code=1&state=2'", "for url 'https://idp/cb?***'"),
        ('{"seed":"q83v","seq":3}', '{"seed":***,"seq":3}'),
        ("{'client_secret': 'a \\' b', 'x': 1}", "{'client_secret': ***, 'x': 1}"),
        ("host=db password=abc port=1", "host=db password=*** port=1"),
        ("x\nDETAIL:  Failing row contains (1, a).\ny", "x\nDETAIL: ***\ny"),
        ("with an odd key and p@ss word", "with *** and ***"),
        ("Why? Its token: expired at http://db:5432/x", "Why? Its token: expired at http://db:5432/x"),
    ],
)
def test_secrets_are_known_by_their_shape_or_from_the_settings(text, left):
    redaction = Redaction({"LADDERHALL_ADMIN_KEY": "an odd key"}, "postgresql://db/x?password=p%40ss%20word")
    assert redaction.apply(text) == left


@given(st.binary(min_size=32, max_size=32))
@example(b"?a='\" and the rest")
def test_no_part_of_a_tables_seed_is_left(seed):
    shown = [Redaction({}).apply(repr(Table(None, (), each, 1))) for each in (seed, b"")]
    assert shown[0] == shown[1]


@given(st.text(st.sampled_from('\n\r\x0b\x1b\x85\u2028\u202e\ud800"\\ =ө%') | st.characters()))
def test_no_text_can_begin_a_line_or_reach_the_terminal(text):
    made = record("Name %s", f"{text}\n{FORGED}", name_given=text, exc_info=failure(f"{text}\n{FORGED}"))
    first, *following = Lines(Format.TEXT, Redaction({})).format(made).split("\n")
    assert first.isprintable()
    assert all(line.isprintable() and line.startswith("  | ") for line in following)
    line = Lines(Format.JSON, Redaction({})).format(made)
    assert (line.isprintable(), json.loads(line)["name_given"]) == (True, Redaction({}).apply(text))


def test_a_line_of_text_reads_well_and_a_long_one_keeps_both_ends():
    lines = Lines(Format.TEXT, Redaction({}))
    made = record(
        "Request", level=logging.INFO, created=0.5, process=7, route="/v1/me", ms=1.5, who="Өңүт b=c"
    )
    assert (
        lines.format(made) == '1970-01-01T00:00:00.500Z INFO [7] Request route=/v1/me ms=1.5 who="Өңүт b=c"'
    )
    long = lines.format(record("first " + "x" * 100_000 + " last"))
    assert (len(long) < 2100, "first" in long, long.endswith("last")) == (True, True, True)


def test_an_error_that_repeats_is_shown_every_ten_seconds_with_its_count():
    repeats, start = Repeats(), 1e9
    made = [record("Down: %s", "disk", created=start + second) for second in range(11)]
    assert [repeats.filter(each) for each in made] == [True, *[False] * 9, True]
    assert made[-1].repeats == 9
    assert repeats.filter(record("Down: %s", "lock", created=start + 10))
    assert all(repeats.filter(record("Request", level=logging.INFO)) for _ in range(2))
