import re

import pytest

from ladderhall.services.accounts import keys
from tests.fixtures.harness import Caller, refusal


def key(harness, role):
    return Caller(harness, harness.admin.post("/keys", role=role)["key"])


def test_a_ranked_table_has_no_spectators_and_takes_nobody_new(harness):
    person, stranger = harness.table(2)[0], harness.guest()
    before, path = person.match(), f"/matches/{person.match_id}"
    replies = [
        stranger.send("GET", path),
        stranger.send("POST", f"{path}/moves", json={"ask": 1, "move": "person"}),
        stranger.send("POST", f"{path}/leave"),
        stranger.send("POST", f"{path}/return"),
    ]
    assert [(refusal(reply), reply.json()["current"]) for reply in replies] == [
        ((403, "forbidden"), None)
    ] * 4
    assert person.match() == before


def test_a_players_affairs_are_for_them_or_a_key(harness):
    (owner,), other, moderator = harness.searching(1), harness.guest(), key(harness, "moderator")
    own = [f"/players/{owner.id}/{part}" for part in ("entries", "matches", "statistics")]
    for path in [*own, f"/tickets/{owner.ticket_id}"]:
        assert other.refused("GET", path) == (403, "forbidden")
        assert moderator.get(path) == owner.get(path)
    for caller in (other, moderator):
        assert caller.refused("DELETE", f"/tickets/{owner.ticket_id}") == (403, "forbidden")
        assert caller.refused("POST", "/tickets", mode="court-ranked", player=owner.id) == (403, "forbidden")


def test_a_key_sees_a_match_without_a_seat_and_cannot_play(harness):
    person, server = harness.table()[0], key(harness, "server")
    assert server.get(f"/matches/{person.match_id}")["you"] is None
    assert server.refused("POST", f"/matches/{person.match_id}/leave") == (403, "forbidden")
    assert server.refused("POST", "/tickets", mode="court-ranked") == (422, "invalid_request")
    assert server.refused("POST", "/tickets", mode="court-ranked", player="lh_x") == (422, "invalid_request")


def test_only_an_admin_makes_lists_and_revokes_keys(harness):
    made = harness.admin.post("/keys", role="server", name="Game server")
    server, second_admin = Caller(harness, made["key"]), key(harness, "admin")
    assert server.refused("POST", "/keys", role="admin") == (403, "forbidden")
    first = second_admin.get("/keys", limit=1)
    listed = first["keys"] + second_admin.get("/keys", cursor=first["next"])["keys"]
    assert sorted(k["name"] for k in listed) == ["Game server", "admin"]
    assert made["key"] not in str(listed)
    second_admin.call("DELETE", f"/keys/{made['id']}")
    assert server.refused("GET", "/keys") == (401, "unauthorized")
    assert second_admin.refused("DELETE", f"/keys/{made['id']}") == (404, "not_found")


def test_secrets_are_stored_only_as_digests(harness):
    secrets = [harness.guest().token, key(harness, "server").token]
    stored = str(harness.sql("SELECT * FROM tokens") + harness.sql("SELECT * FROM keys"))
    assert [secret in stored for secret in secrets] == [False, False]


@pytest.mark.both_databases
def test_a_first_key_is_made_only_while_there_is_no_admin(harness):
    assert harness.hall.write(keys.create_first).result is None
    harness.hall.admin_key = None
    made = harness.hall.write(keys.create_first).result
    assert Caller(harness, made).get("/keys")["keys"][0]["role"] == "admin"
    assert harness.hall.write(keys.create_first).result is None


def test_a_guest_needs_no_name_and_no_body(harness):
    guest = harness.public.call("POST", "/guests")
    assert re.fullmatch(r"Guest \d{4}", guest["player"]["name"])
    assert guest["player"]["id"].startswith("lh_")
    assert Caller(harness, guest["token"]).get("/me") == {
        "player": guest["player"],
        "ticket": None,
        "match": None,
        "matches": [],
        "room": None,
        "tournaments": [],
        "locked": ["island-ranked-4p", "island-ranked-1v1"],
        "notices": [],
        "restrictions": [],
        "cooldowns": {},
        "party": None,
        "correspondence": [],
        "correspondence_tickets": [],
    }
