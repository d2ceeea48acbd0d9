from functools import partial

import pytest

from ladderhall.core.refusal import Refusal
from ladderhall.services import coins
from ladderhall.store import coins as stored_coins
from ladderhall.store.coins import CoinEntry
from tests.fixtures.harness import RULEBOOK
from tests.hall.matches.test_exactly_once import together


def wallet(person):
    found = person.get(f"/players/{person.id}/wallet")
    return found["coins"], found["giftable"]


def credit(harness, person, amount, purchase=None):
    return harness.admin.send(
        "PUT", f"/players/{person.id}/purchases/{purchase or person.id}", json={"coins": amount}
    )


def spender(harness, prize=0, purchased=0):
    person = harness.guest()
    person.link_password()
    with harness.database.write() as db:
        stored_coins.post(
            db, CoinEntry(0, person.id, "prize", person.id, prize, purchased, "cups", "2026-09", 1)
        )
    return person


@pytest.mark.both_databases
def test_a_purchase_is_credited_once_however_often_it_is_sent(harness):
    person, other = harness.guest(), harness.guest()
    assert [credit(harness, person, 500, "order-1").json() for _ in range(2)] == [
        {"coins": 500, "giftable": 500}
    ] * 2
    for again in (credit(harness, person, 501, "order-1"), credit(harness, other, 500, "order-1")):
        assert (again.status_code, again.json()["code"]) == (409, "id_reused")
    assert {credit(harness, person, amount, "order-2").status_code for amount in (0, -5, 1.5, 10**12)} == {
        422
    }
    assert (wallet(person), wallet(other)) == ((500, 500), (0, 0))


def test_a_plate_takes_prize_coins_first_is_bought_once_and_is_worn_at_the_next_table(harness):
    person = spender(harness, prize=100, purchased=100)
    assert (
        person.post("/shop/plates/harbour")
        == person.post("/shop/plates/harbour")
        == {"coins": 50, "giftable": 50}
    )
    assert person.refused("POST", "/shop/plates/ember") == (409, "not_enough_coins")
    assert person.refused("POST", "/shop/plates/none") == (404, "not_found")
    assert person.refused("PATCH", "/me", plate="ember") == (403, "forbidden")
    assert [plate["id"] for plate in person.get("/shop")["plates"] if plate["owned"]] == ["harbour"]
    (opponent,) = set(harness.duel(person)) - {person}
    assert opponent.match()["seats"][person.seat()["seat"]]["plate"] == "harbour"
    assert person.call("PATCH", "/me", json={"plate": None})["plate"] is None
    newest = person.get(f"/players/{person.id}/coins")["entries"][0]
    assert (newest["reason"], newest["plate"], newest["change"]) == ("plate", "harbour", -150)


def test_a_gift_draws_on_purchased_coins_alone_and_arrives_once(harness):
    giver, friend = spender(harness, prize=1000, purchased=30), harness.guest()
    assert giver.refused("PUT", "/gifts/a", to=friend.id, coins=31) == (409, "not_enough_coins")
    for _ in range(2):
        giver.call("PUT", "/gifts/a", json={"to": friend.id, "coins": 30})
    assert giver.refused("PUT", "/gifts/a", to=friend.id, coins=1) == (409, "id_reused")
    assert giver.refused("PUT", "/gifts/b", to=giver.id, coins=1) == (422, "invalid_request")
    assert giver.refused("PUT", "/gifts/b", to="nobody", coins=1) == (404, "not_found")
    assert (wallet(giver), wallet(friend)) == ((1000, 0), (30, 30))
    (entry,) = friend.get(f"/players/{friend.id}/coins")["entries"]
    assert (entry["other"]["id"], [(n["kind"], n["change"]) for n in friend.me()["notices"]]) == (
        giver.id,
        [("gift", 30)],
    )


@pytest.mark.parametrize(("accepted", "allowed"), [('"password"', True), ('"apple", "telegram"', False)])
def test_spending_needs_one_of_the_rulebooks_sign_ins(open_harness, accepted, allowed):
    harness = open_harness(rulebook=RULEBOOK.replace('"password", "apple", "telegram", "openid"', accepted))
    person = harness.guest()
    credit(harness, person, 500)
    assert person.refused("POST", "/shop/plates/meadow") == (403, "sign_in_required")
    assert person.refused("PUT", "/gifts/a", to=harness.guest().id, coins=1) == (403, "sign_in_required")
    person.link_password()
    assert (person.get("/shop")["may_spend"], person.send("POST", "/shop/plates/meadow").is_success) == (
        allowed,
        allowed,
    )


@pytest.mark.both_databases
def test_spending_at_once_never_overdraws_or_deadlocks(harness):
    person = spender(harness, purchased=100)
    sink = harness.guest()

    def tried(service, *arguments):
        try:
            harness.hall.write(lambda work: service(work, *arguments))
        except Refusal:
            return False
        return True

    jobs = [partial(tried, coins.give, person.id, f"g{n}", sink.id, 50) for n in range(4)]
    assert together(*jobs, partial(tried, coins.buy_plate, person.id, "meadow")).count(True) == 2
    assert wallet(person) == (0, 0)
    rich = [spender(harness, purchased=10), spender(harness, purchased=10)]
    assert all(
        together(
            *(partial(tried, coins.give, rich[n % 2].id, f"g{n}", rich[1 - n % 2].id, 1) for n in range(6))
        )
    )
    assert [wallet(person) for person in rich] == [(10, 10)] * 2


def test_verifying_finds_a_wallet_that_differs(harness):
    person = spender(harness, prize=5)
    harness.sql("UPDATE wallets SET prize = 0, purchased = 5")
    assert harness.faults() == [f"the wallet of {person.id} differs from the coin ledger"]
    harness.sql("UPDATE wallets SET prize = 5, purchased = 0")
