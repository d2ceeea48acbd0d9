import pytest

from ladderhall.api.sign_in import passwords
from ladderhall.cli.server.redaction import Redaction
from ladderhall.services.accounts import recoveries
from tests.hall.test_accounts import DAY, SIGNED_OUT, attempt, device, member, set_password
from tests.hall.test_accounts import hashing_threads as hashing_threads
from tests.venue import Caller, refusal, seconds_until

NEW = "a quite new password"
DEAD = (403, "sign_in_failed")


def code_for(venue, person, by=None):
    return (by or venue.admin).post(f"/players/{person.id}/recovery-codes", reason="Showed a receipt")["code"]


def recover(venue, code, name="Owl", password=NEW):
    return venue.public.send("POST", "/recover", json={"code": code, "name": name, "password": password})


def test_a_code_replaces_the_password_once_and_signs_out_every_other_device(venue):
    person = member(venue)
    code = code_for(venue, person)
    assert device(venue).get("/me") == person.me()

    back = Caller(venue, recover(venue, code).json()["token"])
    assert back.get("/me")["player"]["id"] == person.id
    assert person.refused("GET", "/me") == SIGNED_OUT
    assert refusal(attempt(venue)) == DEAD
    assert refusal(recover(venue, code, password="yet another one")) == DEAD
    assert device(venue, "Owl", NEW).get("/me") == back.get("/me")


def test_a_guest_who_lost_their_browser_gets_a_password(venue):
    guest = venue.guest(online=False)
    assert recover(venue, code_for(venue, guest), "Lark").is_success
    assert device(venue, "Lark", NEW).get("/me")["player"]["id"] == guest.id
    assert guest.refused("GET", "/me") == SIGNED_OUT


def test_recovering_lifts_the_lock_that_guessing_put_on_the_name(venue):
    person = member(venue)
    assert [attempt(venue, password="a guess").status_code for _ in range(11)][-1] == 429
    recover(venue, code_for(venue, person))
    assert attempt(venue, password=NEW).is_success


def test_a_refused_name_or_password_changes_nothing_and_leaves_the_code_good(venue):
    person, _ = member(venue), member(venue, "Lark")
    code = code_for(venue, person)
    assert refusal(recover(venue, code, "Lark")) == (409, "name_taken")
    assert refusal(recover(venue, code, password="short")) == (422, "invalid_password")
    assert device(venue).get("/me") == person.me()
    assert recover(venue, code).is_success


@pytest.mark.parametrize("end", ["a day", "another code", "a revoked key", "a password", "deletion"])
def test_a_code_is_ended_by(venue, end):
    person, key = venue.guest(online=False), venue.admin.post("/keys", role="admin")
    code = code_for(venue, person, by=Caller(venue, key["key"]))
    {
        "a day": lambda: venue.advance(DAY),
        "another code": lambda: code_for(venue, person),
        "a revoked key": lambda: venue.admin.send("DELETE", f"/keys/{key['id']}"),
        "a password": lambda: set_password(person),
        "deletion": lambda: person.send("DELETE", "/me"),
    }[end]()
    assert refusal(recover(venue, code)) == DEAD


def test_changing_the_key_in_the_settings_ends_its_codes_and_no_others(venue):
    stored = Caller(venue, venue.admin.post("/keys", role="admin")["key"])
    ended, kept = code_for(venue, member(venue)), code_for(venue, member(venue, "Lark"), by=stored)
    venue.hall.admin_key += "-changed"
    assert refusal(recover(venue, ended)) == DEAD
    assert recover(venue, kept, "Lark").is_success


def test_using_a_code_is_audited_under_the_key_that_made_it(venue):
    person, key = member(venue), venue.admin.post("/keys", role="admin", name="Support")
    for by, maker in (
        (None, ("settings", "From the settings")),
        (Caller(venue, key["key"]), (key["id"], "Support")),
    ):
        recover(venue, code_for(venue, person, by))
        used = venue.admin.get("/audit-log")["actions"][0]
        assert (used["action"], used["subject"]) == ("recovery.used", person.id)
        assert (used["key"], used["key_name"]) == maker


def test_a_code_is_audited_and_is_no_token_and_is_kept_nowhere(venue):
    person = member(venue)
    made = venue.admin.post(f"/players/{person.id}/recovery-codes", reason="Showed a receipt")
    [action] = venue.admin.get("/audit-log")["actions"]
    assert (action["action"], action["subject"]) == ("recovery.created", person.id)
    assert action["detail"] == "Showed a receipt"
    assert seconds_until(made["expires_at"], {"now": action["at"]}) == DAY
    assert Caller(venue, made["code"]).refused("GET", "/me") == SIGNED_OUT
    assert made["code"] not in str(venue.sql("SELECT * FROM recoveries"))
    assert Redaction({}).apply(f"Got {made['code']}") == "Got lhr_***"
    venue.advance(DAY - 1)
    assert recover(venue, made["code"]).is_success


def test_only_an_account_that_the_hall_keeps_can_be_recovered(venue):
    venue.admin.send("PUT", "/players/ana", json={"name": "Ana"})
    gone = venue.guest(online=False)
    gone.send("DELETE", "/me")
    for player, status in ("ana", 403), (gone.id, 404), ("lh_nobody", 404):
        assert venue.admin.refused("POST", f"/players/{player}/recovery-codes", reason="Asked")[0] == status


def test_a_code_expires_with_the_key_that_made_it(venue):
    key = venue.admin.post("/keys", role="admin", seconds=60)
    made = Caller(venue, key["key"]).post(f"/players/{member(venue).id}/recovery-codes", reason="Asked")
    assert made["expires_at"] == key["expires_at"]
    venue.advance(60)
    assert refusal(recover(venue, made["code"])) == DEAD


def test_of_those_who_use_a_code_at_once_only_one_gets_in(venue, monkeypatch):
    person = member(venue)
    code, hashed, replies = code_for(venue, person), passwords.hashed, []

    async def overtaken(password):
        # Another use commits after this one's code was checked.
        monkeypatch.setattr(passwords, "hashed", hashed)
        replies.append(await venue.node.write(recoveries.redeem, code, "Owl", await hashed(NEW)))
        return await hashed(password)

    monkeypatch.setattr(passwords, "hashed", overtaken)
    assert refusal(recover(venue, code, password="the slower one's")) == DEAD
    [(_, token)] = replies
    assert Caller(venue, token).get("/me") == device(venue, "Owl", NEW).get("/me")
