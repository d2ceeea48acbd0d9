"""Schemathesis on every route of the served document. `FUZZ_EXAMPLES=100` makes a longer run.

Made-up ids stop at a 404, so each drawn case is also sent with real ones, and with one value spoilt.
"""

import json
import os
import re
from collections import Counter
from copy import deepcopy
from functools import cache
from random import Random
from urllib.parse import quote

import pytest
import schemathesis
from argon2 import PasswordHasher
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.fixtures import game_server
from tests.fixtures.game_server import GameServer, rounds, sides
from tests.fixtures.harness import APP, START, Caller

pytestmark = pytest.mark.both_databases

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
TEXTS = ["", "\0", "a\0b", "x" * 300, "é" * 129, "²", "٣", "%", "-1", "9" * 30, "\u202e\n", "😀", "lh_x"]
TEXTS += ["0000-01", "9999-12", "9999-Q4", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"]
NUMBERS = [0, -1, 2**31, -(2**31) - 1, 2**63, -(2**64), 10**400, 1e308, 0.5]
OTHERS = [None, True, [], {}, [None], [[]], {"\0": "\0"}]
_FOR_ANOTHER_ROLE = ("This needs a key", "This needs a player")
_NAMES_AN_ADDRESS = re.compile(r'"(\w+_)?ur[il]s?"')


def takes_an_address(operation):
    """The server would go on to call whatever was made up."""
    schemas = APP.openapi()["components"]["schemas"]
    texts, seen = [json.dumps({**operation.definition.raw, "responses": None})], set()
    for text in texts:
        for name in set(re.findall(r'#/components/schemas/([^"]+)', text)) - seen:
            seen.add(name)
            texts.append(json.dumps(schemas[name]))
    return any(map(_NAMES_AN_ADDRESS.search, texts))


@cache
def drawn():
    """Drawing costs more than sending, so every caller and database gets the same cases."""
    sound = st.builds(lambda tail: b"RIFF\x24\0\0\0WAVEfmt " + tail, st.binary(max_size=60))
    schemathesis.openapi.media_type("audio/wav", sound)
    operations = [each.ok() for each in schemathesis.openapi.from_dict(APP.openapi()).get_all_operations()]
    return [case for each in operations if not takes_an_address(each) for case in _draw(each)]


def _draw(operation):
    cases = []
    for mode in schemathesis.GenerationMode:
        if mode.is_negative and not (operation.body or list(operation.query)):
            continue

        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode))
        def keep(case):
            cases.append(case)

        keep()
    return cases


def furnish(harness):
    """A player, and real values for parameters and fields by their names."""
    ended = harness.duel()
    ended[0].leave()
    past, (player, rival) = ended[0].match_id, ended
    harness.admin.call("PUT", f"/players/{player.id}/purchases/first", json={"coins": 10_000})
    report = player.post("/reports", player=rival.id, match=past, kind="insults")["id"]
    restriction = harness.admin.post(
        "/restrictions", player=player.id, kind="voice", seconds=60, reason="Loud"
    )
    code, _ = harness.room("court-room", 2)
    modes = [mode["id"] for mode in harness.public.get("/modes")["modes"]]
    return player, {
        "player": [player.id, rival.id, harness.guest().id],
        "to": [rival.id],
        "match": [past, player.practise()["id"], harness.table()[0].match_id],
        "mode": modes,
        "ladder": list(harness.hall.rulebook.ladders),
        "season": ["2026-10", "2026-Q4", "2026-09"],
        "code": [code, player.post("/rooms", mode="island-room")["code"]],
        "ticket": [rival.search()["id"]],
        "tournament": [each["id"] for each in harness.public.get("/tournaments")["tournaments"]],
        "report": [report],
        "restriction": [restriction["id"]],
        "key": [harness.admin.post("/keys", role="moderator")["id"]],
        "plate": [each["id"] for each in harness.public.get("/shop")["plates"]],
        "provider": ["password"],
        "purchase": ["first", "second"],
        "gift": ["first"],
        "result": ["first", "second"],
        "name": ["Maple", "Birch"],
        "password": ["a long enough password"],
        "title": ["Autumn cup"],
        "starts_at": ["2026-10-11T12:00:00Z"],
        "seat": [0, 1, 3],
        "ask": [1, 2],
        "cursor": [""],
    }


def grounded(value, real, rng, name=""):
    name = name.removesuffix("_id")
    if isinstance(value, dict):
        return {key: grounded(inner, real, rng, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [grounded(inner, real, rng, name.removesuffix("s")) for inner in value]
    return rng.choice(real[name]) if name in real else value


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def spoilt(parts, rng):
    parts = deepcopy(parts)
    if found := [place for part in parts.values() for place in places(part)]:
        holder, key = rng.choice(found)
        alike = TEXTS if isinstance(holder[key], str) else NUMBERS
        holder[key] = rng.choice(alike if rng.random() < 0.8 else TEXTS + NUMBERS + OTHERS)
    return parts


def send(caller, case, path, query, body):
    # httpx would resolve a dot, and leave the route.
    parts = {
        name: quote(str(value), safe="", errors="replace").replace(".", "%2E") for name, value in path.items()
    }
    query = {name: str(value).encode(errors="replace").decode() for name, value in query.items()}
    if (
        case.path == "/v1/test-clock"
        and isinstance(body, dict)
        and isinstance(body.get("advance"), int | float)
    ):
        body = body | {"advance": min(body["advance"], 60)}
    content = body if isinstance(body, bytes | None) else json.dumps(body, default=repr)
    headers = {"Authorization": f"Bearer {caller.token}", "Content-Type": case.media_type or ""}
    url = f"http://hall{case.path.format(**parts)}"
    return caller.harness.run(
        caller.harness.http.request(case.method, url, params=query, content=content, headers=headers)
    )


@pytest.mark.timeout(200 * EXAMPLES)
@pytest.mark.parametrize("role", ["player", "server", "admin"])
def test_no_request_gets_a_500_or_a_reply_that_the_document_does_not_describe(harness, role, monkeypatch):
    monkeypatch.setattr("ladderhall.api.sign_in.passwords._HASHER", PasswordHasher(1, 8, 1))
    player, real = furnish(harness)
    caller = player if role == "player" else Caller(harness, harness.admin.post("/keys", role=role)["key"])
    rng, faults, statuses = Random(role), {}, Counter()
    tried, barred = set(), set()
    # What ends the caller's access goes last.
    for case in sorted(drawn(), key=lambda case: case.method == "DELETE"):
        body = case.body if isinstance(case.body, dict | list | str | int | float | bytes) else None
        parts = {"path": case.path_parameters or {}, "query": case.query or {}, "body": body}
        for sent in (parts, plausible := grounded(parts, real, rng), spoilt(plausible, rng)):
            label = case.operation.label
            if label in barred or (label, repr(sent)) in tried:
                continue
            tried.add((label, repr(sent)))
            leaving = (
                role == "player" and case.method == "DELETE" and re.fullmatch("/v1/me(/tokens?)?", case.path)
            )
            try:
                reply = send(harness.guest(online=False) if leaving else caller, case, **sent)
                statuses[reply.status_code] += 1
                case.validate_response(reply, checks=CHECKS)
                if reply.status_code == 403 and reply.json()["detail"].startswith(_FOR_ANOTHER_ROLE):
                    barred.add(label)
            except (Exception, FailureGroup) as error:
                cause = repr(getattr(error, "exceptions", error))[:600]
                faults.setdefault((label, cause[:60]), f"{label} {sent!r:.400} {cause}")
    assert not faults, "\n\n".join(faults.values())
    assert statuses[200] > 50
    assert statuses[401] == 0


def external_match(number):
    """Requests that would all be taken. Drawn ones are seldom consistent enough to reach the ledger."""
    a, b, c, d = (f"{name}{number}" for name in "abcd")
    played = [{"points": [1, 0], "missed": [b], "ended_at": START}, *rounds((1, 0), (1, 0))]
    results = {
        "cups": {
            "sides": sides([a, b], [c, None]),
            "rounds": played,
            "left": [c],
            "excused": [c],
            "away": [a],
        },
        "elo": {"sides": sides(a, b), "mode": "duel", "ended_by": "score", "ended_at": START},
        "skill": {"sides": sides(a, b, c, d), "left": [d], "state": "finished"},
    }
    for ladder, result in results.items():
        yield f"/ladders/{ladder}/results/{ladder}{number}", result
    reports = [
        {"type": "started", "mode": "teams", "sides": [{"players": [a, b]}, {"players": [c, d]}]},
        {"type": "left", "player": d, "cause": "connection", "for_good": False},
        {"type": "away", "player": a},
        *({"type": "round", **each} for each in played),
        {"type": "ended", "places": [1, 2], "ended_by": "score", "ended_at": START},
    ]
    for step, report in enumerate(reports):
        yield f"/matches/match{number}/reports/{step}", report


@pytest.mark.timeout(200 * EXAMPLES)
def test_no_result_or_report_with_one_value_spoilt_gets_a_500(open_harness):
    server, rng = GameServer(open_harness(rulebook=game_server.RULEBOOK)), Random(0)
    for path, body in external_match(0):
        server.put(path, **body)
    for number in range(1, 3 * EXAMPLES):
        for path, body in external_match(number):
            # The sound one follows, so that the match goes on.
            for sent in (spoilt({"body": body}, rng)["body"], spoilt({"body": body}, rng)["body"], body):
                assert server.send("PUT", path, json=sent).status_code < 500, (path, sent)
