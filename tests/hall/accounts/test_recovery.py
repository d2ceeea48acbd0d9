import pytest

from ladderhall.api.sign_in import passwords
from ladderhall.cli.server.redaction import Redaction
from ladderhall.services.accounts import recoveries
from tests.fixtures.harness import Caller, refusal, seconds_until
from tests.hall.accounts.test_accounts import DAY, SIGNED_OUT, attempt, device, member, set_password
from tests.hall.accounts.test_accounts import hashing_threads as hashing_threads

NEW = "a quite new password"
DEAD = (403, "sign_in_failed")


def code_for(harness, person, by=None):
    return (by or harness.admin).post(f"/players/{person.id}/recovery-codes", reason="Showed a receipt")[
        "code"
    ]


def recover(harness, code, name="Owl", password=NEW):
    return harness.public.send("POST", "/recover", json={"code": code, "name": name, "password": password})


def test_a_code_replaces_the_password_once_and_signs_out_every_other_device(harness):
    person = member(harness)
    code = code_for(harness, person)
    assert device(harness).get("/me") == person.me()

    back = Caller(harness, recover(harness, code).json()["token"])
    assert back.get("/me")["player"]["id"] == person.id
    assert person.refused("GET", "/me") == SIGNED_OUT
    assert refusal(attempt(harness)) == DEAD
    assert refusal(recover(harness, code, password="yet another one")) == DEAD
    assert device(harness, "Owl", NEW).get("/me") == back.get("/me")


def test_a_guest_who_lost_their_browser_gets_a_password(harness):
    guest = harness.guest(online=False)
    assert recover(harness, code_for(harness, guest), "Lark").is_success
    assert device(harness, "Lark", NEW).get("/me")["player"]["id"] == guest.id
    assert guest.refused("GET", "/me") == SIGNED_OUT


def test_recovering_lifts_the_lock_that_guessing_put_on_the_name(harness):
    person = member(harness)
    assert [attempt(harness, password="a guess").status_code for _ in range(11)][-1] == 429
    recover(harness, code_for(harness, person))
    assert attempt(harness, password=NEW).is_success


def test_a_refused_name_or_password_changes_nothing_and_leaves_the_code_good(harness):
    person, _ = member(harness), member(harness, "Lark")
    code = code_for(harness, person)
    assert refusal(recover(harness, code, "Lark")) == (409, "name_taken")
    assert refusal(recover(harness, code, password="short")) == (422, "invalid_password")
    assert device(harness).get("/me") == person.me()
    assert recover(harness, code).is_success


@pytest.mark.parametrize("end", ["a day", "another code", "a revoked key", "a password", "deletion"])
def test_a_code_is_ended_by(harness, end):
    person, key = harness.guest(online=False), harness.admin.post("/keys", role="admin")
    code = code_for(harness, person, by=Caller(harness, key["key"]))
    {
        "a day": lambda: harness.advance(DAY),
        "another code": lambda: code_for(harness, person),
        "a revoked key": lambda: harness.admin.send("DELETE", f"/keys/{key['id']}"),
        "a password": lambda: set_password(person),
        "deletion": lambda: person.send("DELETE", "/me"),
    }[end]()
    assert refusal(recover(harness, code)) == DEAD


def test_changing_the_key_in_the_settings_ends_its_codes_and_no_others(harness):
    stored = Caller(harness, harness.admin.post("/keys", role="admin")["key"])
    ended, kept = code_for(harness, member(harness)), code_for(harness, member(harness, "Lark"), by=stored)
    harness.hall.admin_key += "-changed"
    assert refusal(recover(harness, ended)) == DEAD
    assert recover(harness, kept, "Lark").is_success


def test_using_a_code_is_audited_under_the_key_that_made_it(harness):
    person, key = member(harness), harness.admin.post("/keys", role="admin", name="Support")
    for by, maker in (
        (None, ("settings", "From the settings")),
        (Caller(harness, key["key"]), (key["id"], "Support")),
    ):
        recover(harness, code_for(harness, person, by))
        used = harness.admin.get("/audit-log")["actions"][0]
        assert (used["action"], used["subject"]) == ("recovery.used", person.id)
        assert (used["key"], used["key_name"]) == maker


def test_a_code_is_audited_and_is_no_token_and_is_kept_nowhere(harness):
    person = member(harness)
    made = harness.admin.post(f"/players/{person.id}/recovery-codes", reason="Showed a receipt")
    [action] = harness.admin.get("/audit-log")["actions"]
    assert (action["action"], action["subject"]) == ("recovery.created", person.id)
    assert action["detail"] == "Showed a receipt"
    assert seconds_until(made["expires_at"], {"now": action["at"]}) == DAY
    assert Caller(harness, made["code"]).refused("GET", "/me") == SIGNED_OUT
    assert made["code"] not in str(harness.sql("SELECT * FROM recoveries"))
    assert Redaction({}).apply(f"Got {made['code']}") == "Got lhr_***"
    harness.advance(DAY - 1)
    assert recover(harness, made["code"]).is_success


def test_only_an_account_that_the_hall_keeps_can_be_recovered(harness):
    harness.admin.send("PUT", "/players/ana", json={"name": "Ana"})
    gone = harness.guest(online=False)
    gone.send("DELETE", "/me")
    for player, status in ("ana", 403), (gone.id, 404), ("lh_nobody", 404):
        assert harness.admin.refused("POST", f"/players/{player}/recovery-codes", reason="Asked")[0] == status


def test_a_code_expires_with_the_key_that_made_it(harness):
    key = harness.admin.post("/keys", role="admin", seconds=60)
    made = Caller(harness, key["key"]).post(f"/players/{member(harness).id}/recovery-codes", reason="Asked")
    assert made["expires_at"] == key["expires_at"]
    harness.advance(60)
    assert refusal(recover(harness, made["code"])) == DEAD


def test_of_those_who_use_a_code_at_once_only_one_gets_in(harness, monkeypatch):
    person = member(harness)
    code, hashed, replies = code_for(harness, person), passwords.hashed, []

    async def overtaken(password):
        # Another use commits after this one's code was checked.
        monkeypatch.setattr(passwords, "hashed", hashed)
        replies.append(await harness.node.write(recoveries.redeem, code, "Owl", await hashed(NEW)))
        return await hashed(password)

    monkeypatch.setattr(passwords, "hashed", overtaken)
    assert refusal(recover(harness, code, password="the slower one's")) == DEAD
    [(_, token)] = replies
    assert Caller(harness, token).get("/me") == device(harness, "Owl", NEW).get("/me")
