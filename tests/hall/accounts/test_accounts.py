import asyncio
import threading

import httpx
import pytest
from argon2 import PasswordHasher, profiles

from ladderhall.api.sign_in import passwords
from ladderhall.services.accounts.tokens import MOST_TOKENS, issue
from tests.fixtures.harness import APP, RULEBOOK, Caller, refusal

DAY = 86400
PASSWORD = "café on the corner"
STRICT = RULEBOOK.replace("per_name = 10, per_address = 1000", "per_name = 2, per_address = 6")
SIGNED_OUT = (401, "unauthorized")


@pytest.fixture(autouse=True)
def hashing_threads(monkeypatch):
    """Makes hashing cheap, and notes where it runs. The browser tests use the real cost."""
    threads = []

    class Hasher(PasswordHasher):
        def hash(self, password):
            threads.append(threading.current_thread().name)
            return super().hash(password)

        def verify(self, stored, password):
            threads.append(threading.current_thread().name)
            return super().verify(stored, password)

    monkeypatch.setattr(passwords, "_HASHER", Hasher.from_parameters(profiles.CHEAPEST))
    return threads


def set_password(caller, name="Owl", password=PASSWORD, **more):
    return caller.send("PUT", "/me/password", json={"name": name, "password": password, **more})


def member(harness, name="Owl"):
    person = harness.guest(online=False)
    assert set_password(person, name).is_success
    return person


def attempt(harness, name="Owl", password=PASSWORD):
    return harness.public.send("POST", "/sign-in", json={"name": name, "password": password})


def device(harness, *credentials):
    return Caller(harness, attempt(harness, *credentials).json()["token"])


def test_a_guest_sets_a_password_and_is_the_same_player_on_another_device(harness):
    person = harness.guest(name="Heron")
    person.practise()
    assert set_password(person, "Night Owl").json()["sign_ins"] == [
        {"provider": "password", "method": "password", "label": "Night Owl"}
    ]
    assert device(harness, " night  OWL", "cafe\u0301 on the corner").get("/me") == person.me()
    [(stored,)] = harness.sql("SELECT password_hash FROM identities")
    assert stored.startswith("$argon2id$")
    assert "argon2" not in person.send("GET", "/me/export").text


@pytest.mark.both_databases
def test_an_unknown_name_costs_and_reads_the_same_as_a_wrong_password(harness, hashing_threads):
    member(harness)
    replies = [attempt(harness, name, "wrong") for name in ("Owl", "Nobody", "", "a\0b")]
    assert {(refusal(reply), reply.text) for reply in replies} == {((403, "sign_in_failed"), replies[0].text)}
    assert [name.partition("_")[0] for name in hashing_threads] == ["passwords"] * 5


@pytest.mark.both_databases
def test_bad_names_and_passwords_are_refused_by_cause(harness):
    member(harness)
    person = harness.guest(online=False)
    for name, password, expected in [
        ("OWL", PASSWORD, (409, "name_taken")),
        ("Оwl", PASSWORD, (422, "invalid_name")),
        ("", PASSWORD, (422, "invalid_name")),
        ("Heron", "x" * 7, (422, "invalid_password")),
        ("Heron", "x" * 257, (422, "invalid_password")),
        ("Grey Heron", "grey heron", (422, "invalid_password")),
    ]:
        assert refusal(set_password(person, name, password)) == expected
    assert person.get("/me/sign-ins")["sign_ins"] == []


@pytest.mark.both_databases
def test_of_two_who_ask_for_a_name_at_once_one_gets_it(harness):
    people, body = [harness.guest(online=False) for _ in range(2)], {"name": "Owl", "password": PASSWORD}

    async def both():
        return await asyncio.gather(*(person.request("PUT", "/me/password", json=body) for person in people))

    assert sorted(reply.status_code for reply in harness.run(both())) == [200, 409]


@pytest.mark.both_databases
def test_changing_a_password_takes_the_old_one_and_signs_out_the_other_devices(harness):
    person, other = member(harness), device(harness)
    for proof in {}, {"current": "wrong"}:
        assert refusal(set_password(person, "Heron", "a new password", **proof)) == (403, "sign_in_failed")
    assert set_password(person, "Heron", "a new password", current=PASSWORD).is_success
    assert other.refused("GET", "/me") == SIGNED_OUT
    assert [attempt(harness, name).status_code for name in ("Owl", "Heron")] == [403, 403]
    assert device(harness, "Heron", "a new password").get("/me") == person.me()


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["Owl", "Nobody"])
def test_attempts_at_a_name_are_limited_even_at_once_and_across_a_restart(open_harness, name):
    harness = open_harness(rulebook=STRICT)
    member(harness)

    async def guesses():
        bodies = [{"name": spelling, "password": "wrong"} for spelling in (name, name.upper(), f" {name}")]
        return await asyncio.gather(
            *(harness.public.request("POST", "/sign-in", json=body) for body in bodies)
        )

    assert sorted(reply.status_code for reply in harness.run(guesses())) == [403, 403, 429]
    harness.restart(after=899)
    assert refusal(attempt(harness, name)) == (429, "too_many_requests")
    harness.advance(1)
    assert attempt(harness, name).status_code == (200 if name == "Owl" else 403)


def test_attempts_are_limited_by_address_and_a_success_clears_only_the_name(open_harness):
    harness = open_harness(rulebook=STRICT)
    member(harness)

    def status_from(address):
        transport = httpx.ASGITransport(APP, client=(address, 1))
        harness.http = httpx.AsyncClient(transport=transport, base_url=harness.http.base_url)
        return attempt(harness).status_code

    assert [status_from(f"2001:db8::{host}") for host in range(7)] == [200] * 6 + [429]
    assert status_from("2001:db8:0:1::") == 200


@pytest.mark.both_databases
def test_signing_out_ends_one_token_or_all_of_them(harness):
    person, second, third, bystander = member(harness), device(harness), device(harness), harness.guest()
    second.call("DELETE", "/me/token")
    assert second.refused("GET", "/me") == SIGNED_OUT
    third.call("DELETE", "/me/tokens")
    assert person.refused("GET", "/me") == third.refused("GET", "/me") == SIGNED_OUT
    assert bystander.me()["player"]["id"] == bystander.id


def test_a_token_slides_with_use_once_a_day_and_a_guests_lasts_longer(open_harness):
    harness = open_harness(rulebook=RULEBOOK.replace('"3650d"', '"5d"').replace('"365d"', '"3d"'))
    regular, idle, guest = member(harness), member(harness, "Heron"), harness.guest(online=False)
    before = harness.sql("SELECT * FROM tokens ORDER BY digest")
    harness.advance(DAY - 1)
    regular.me()
    assert harness.sql("SELECT * FROM tokens ORDER BY digest") == before
    harness.advance(DAY + 1)
    regular.me()
    harness.advance(DAY)
    assert idle.refused("GET", "/me") == SIGNED_OUT
    harness.advance(2 * DAY - 1)
    assert regular.me()["player"] != guest.me()["player"]
    harness.advance(5 * DAY)
    assert guest.refused("GET", "/me") == SIGNED_OUT


def test_a_player_keeps_only_the_most_recently_used_tokens(harness):
    person = harness.guest(online=False)
    harness.advance(1)
    issued = harness.hall.write(lambda work: [issue(work, person.id) for _ in range(MOST_TOKENS)]).result
    assert person.refused("GET", "/me") == SIGNED_OUT
    assert Caller(harness, issued[0]).get("/me")["player"]["id"] == person.id


def test_deleting_an_account_frees_its_name(harness):
    member(harness).call("DELETE", "/me")
    assert attempt(harness).status_code == 403
    assert member(harness).id == device(harness).get("/me")["player"]["id"]
