import pytest

from ladderhall.core.refusal import Refusal
from ladderhall.services import privacy
from ladderhall.services.accounts import access, friends
from ladderhall.services.events import feed
from ladderhall.services.matchmaking import rooms
from ladderhall.services.moderation import recordings
from ladderhall.services.tournaments import registration
from ladderhall.store.schema import metadata
from tests.fixtures.knockout import Knockout
from tests.hall.moderation.test_moderation import report


def everything(harness):
    return str([harness.sql(f'SELECT * FROM "{table}"') for table in metadata.tables])


@pytest.mark.both_databases
def test_a_nickname_and_avatar_can_be_changed_within_the_rules(harness):
    person = harness.guest(name="Maple")
    assert person.refused("PATCH", "/me", name="M\u0430ple") == (422, "invalid_name")
    assert person.refused("PATCH", "/me", avatar="<svg>") == (422, "invalid_request")
    person.call("PATCH", "/me", json={"name": " Өрүк "})
    person.call("PATCH", "/me", json={"avatar": "fox-7"})
    card = harness.public.get(f"/players/{person.id}")
    person.practise()
    assert (
        (card["name"], card["avatar"])
        == (person.seat()["name"], person.seat()["avatar"])
        == ("Өрүк", "fox-7")
    )


def test_every_column_that_points_to_a_player_says_what_becomes_of_it():
    pointing = [
        c
        for t in metadata.tables.values()
        for c in t.c
        if any(k.column.table.name == "players" for k in c.foreign_keys)
    ]
    assert [str(column) for column in pointing if not {"export", "erase"} <= column.info.keys()] == []


def test_an_export_has_the_players_own_data_and_no_secret_or_reporter(harness):
    person, other = harness.duel(harness.guest(name="Maple"))
    person.link_password()
    report(person, other, text="my own words")
    report(other, person, text="their words")
    other.leave()
    data = person.get("/me/export")
    assert ([row["id"] for row in data["players"]], len(data["seats"]), data["entries"][0]["change"]) == (
        [person.id],
        1,
        32,
    )
    assert [row["text"] for row in data["reports"]] == ["my own words"]
    assert not {"tokens", "recordings", "matches"} & data.keys()


def test_deleting_an_account_leaves_no_name_and_keeps_other_peoples_results(harness):
    person, other = harness.guest(name="Maplewood"), harness.guest()
    person.link_password()
    cup = Knockout(harness, [person, other]).start()
    assert person.refused("DELETE", "/me") == (409, "already_playing")
    cup.resign(1)
    Knockout(harness, [person])
    person.practise("island-solo-1v1")
    person.post("/rooms", mode="tiles-room")
    assert "Maplewood" in everything(harness)
    person.call("DELETE", "/me")
    assert person.refused("GET", "/me") == (401, "unauthorized")
    assert "Maplewood" not in everything(harness)
    assert (harness.sql("SELECT * FROM identities"), harness.public.get("/rooms")["rooms"]) == ([], [])
    assert (cup.get()["champion"]["players"][0]["name"], other.match()["places"]) == (
        "Deleted player",
        [1, 2],
    )
    assert harness.admin.refused("POST", "/tickets", mode="court-ranked", player=person.id) == (
        404,
        "not_found",
    )


def test_nothing_that_was_sent_just_before_a_deletion_brings_the_player_back(harness):
    person, other = harness.duel(harness.guest(name="Maplewood"))
    made, cup = report(other, person)["id"], Knockout(harness, 0)
    report(person, other, text="Maplewood here")
    harness.admin.call("PUT", f"/players/{person.id}/purchases/a", json={"coins": 5})
    other.leave()
    player = harness.hall.read(lambda work: access.known_player(work, person.id))
    person.call("DELETE", "/me")
    for service, *arguments in [
        (privacy.change, player, {"name": "Maplewood"}),
        (registration.register, player, cup.id),
        (rooms.create, player, "tiles-room"),
        (friends.add, person.id, other.id),
        (recordings.require_attachable, made, other.id),
    ]:
        with pytest.raises(Refusal, match="deleted"):
            harness.run(harness.node.write(service, *arguments))
    assert "Maplewood" not in everything(harness)
    assert harness.admin.call("PUT", f"/players/{person.id}/purchases/a", json={"coins": 5})["coins"] == 5
    assert harness.admin.refused("PUT", f"/players/{person.id}/purchases/b", coins=5) == (404, "not_found")


@pytest.fixture
def veteran(harness, monkeypatch):
    """With five matches, two tournaments and five tickets, which are erased two at a time."""
    for limit in ("MOST_MATCHES", "MOST_ROWS"):
        monkeypatch.setattr(privacy, limit, 2)
    person, other = harness.guest(name="Maplewood"), harness.guest()
    for _ in range(2):
        Knockout(harness, [person, other]).start().resign(1)
        Knockout(harness, [other])
    for _ in range(3):
        person.practise()
        person.leave()
    for _ in range(5):
        person.search()
        person.cancel()
    return person


def named(harness):
    return sum("Maplewood" in body for (body,) in harness.sql("SELECT body FROM matches"))


def test_a_deletion_is_answered_once_all_of_a_long_past_is_erased(harness, veteran):
    veteran.call("DELETE", "/me")
    assert "Maplewood" not in everything(harness)
    assert harness.sql("SELECT * FROM tickets") == harness.sql("SELECT * FROM erasures") == []


def test_an_erasure_goes_in_bounded_parts_and_is_finished_after_a_crash(harness, veteran):
    harness.hall.write(lambda work: privacy.delete(work, access.known_player(work, veteran.id)))
    assert (named(harness), len(harness.sql("SELECT * FROM tickets"))) == (3, 3)
    harness.hall.write(lambda work: privacy.erase_more(work, veteran.id))
    assert named(harness) == 1
    harness.restart(after=1)
    harness.advance(0)
    assert "Maplewood" not in everything(harness)
    assert harness.sql("SELECT * FROM tickets") == harness.sql("SELECT * FROM erasures") == []


@pytest.mark.both_databases
def test_erasing_needs_no_server_and_waits_for_no_match(harness):
    person, other = harness.guest(name="Maplewood"), harness.guest()
    cup = Knockout(harness, [person, other]).start()
    harness.kill()
    for player in (person.id, person.id, "nobody"):
        harness.hall.write(lambda work, player=player: privacy.erase(work, player))
    assert "Maplewood" not in everything(harness)
    harness.hall.write(feed.number)
    assert len(harness.sql("SELECT * FROM events WHERE type = 'player.deleted'")) == 1
    harness.start(harness.hall.clock.at)
    assert cup.champion() == 1
