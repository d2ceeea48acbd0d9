import pytest

from ladderhall.services.accounts.access import create_guest
from tests.fixtures.harness import RULEBOOK

FULL = (409, "friends_full")


def ties(person):
    return {
        row["player"]["id"]: (row["state"], row["online"]) for row in person.get("/me/friends")["friends"]
    }


def add(person, other):
    person.call("PUT", f"/me/friends/{other.id}")


def test_a_request_becomes_a_friendship_only_when_the_other_accepts(harness):
    asker, asked = harness.guest(), harness.guest(online=False)
    add(asker, asked)
    add(asker, asked)
    assert (ties(asker), ties(asked)) == ({asked.id: ("sent", None)}, {asker.id: ("received", None)})
    add(asked, asker)
    add(asker, asked)
    assert (ties(asker), ties(asked)) == ({asked.id: ("friend", False)}, {asker.id: ("friend", True)})


def test_either_side_ends_a_request_or_a_friendship_and_so_does_deletion(harness):
    person, declined, dropped, deleted = (harness.guest(online=False) for _ in range(4))
    for other in declined, dropped, deleted:
        add(other, person)
    add(person, dropped)
    person.call("DELETE", f"/me/friends/{declined.id}")
    dropped.call("DELETE", f"/me/friends/{person.id}")
    deleted.call("DELETE", "/me")
    assert ties(person) == ties(declined) == ties(dropped) == {}
    for nobody in deleted.id, "lh_nobody":
        assert person.refused("PUT", f"/me/friends/{nobody}") == (404, "not_found")
    assert person.refused("PUT", f"/me/friends/{person.id}") == (422, "invalid_request")


def test_requests_and_friends_are_limited_on_both_sides(open_harness):
    rules = RULEBOOK.replace("max_friends = 200", "max_friends = 1")
    harness = open_harness(rulebook=rules.replace("max_friend_requests = 50", "max_friend_requests = 1"))
    a, b, c, d = (harness.guest(online=False) for _ in range(4))
    add(a, b)
    assert a.refused("PUT", f"/me/friends/{c.id}") == c.refused("PUT", f"/me/friends/{b.id}") == FULL
    add(c, a)
    add(b, a)
    assert a.refused("PUT", f"/me/friends/{c.id}") == d.refused("PUT", f"/me/friends/{b.id}") == FULL


@pytest.mark.both_databases
def test_a_simulated_player_accepts_at_once(harness):
    simulated, _ = harness.hall.write(lambda work: create_guest(work, None, simulated=True)).result
    add(person := harness.guest(), simulated)
    assert ties(person) == {simulated.id: ("friend", False)}
