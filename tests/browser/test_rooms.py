import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.visitor import PHONE, play_out


@pytest.fixture
def server(short_hall):
    return short_hall


def open_room(host, *choices):
    host.button("Rooms").click()
    host.button("Create a room").click()
    for choice in choices:
        host.page.get_by_role("dialog").get_by_role("radio", name=choice, exact=True).check()
    host.button("Open the room").click()
    link = host.page.get_by_label("Invitation link").input_value()
    return link, link.rsplit("/", 1)[1]


def seat(person, number):
    return person.page.get_by_role("listitem", name=f"Seat {number}")


def type_code(person, code):
    person.page.get_by_label("Room code").fill(code)
    person.button("Join by code").click()


def test_a_spectator_follows_a_full_room_through_a_match_and_its_rematch(server, visit):
    host = visit("Host")
    link, code = open_room(host, "Tiles", "Unlisted")
    host.expected_errors.append("status of 409")
    host.button("Start the match").click()
    host.sees("Wait for more, or add bots")

    guest = visit("Guest", link=link, viewport=PHONE)
    expect(seat(guest, 2)).to_contain_text("Guestyou")
    expect(guest.button("Add a bot")).to_have_count(0)
    for number, level in ((3, "Easy"), (4, "Hard")):
        host.choose(level)
        seat(host, number).get_by_role("button", name="Add a bot").click()
        expect(seat(guest, number)).to_contain_text(f"{level} bot")

    watcher = visit("Watcher")
    watcher.expected_errors += ["status of 404", "status of 409"]
    watcher.choose("Tiles")
    watcher.button("Rooms").click()
    watcher.sees("No rooms are open")
    type_code(watcher, "no such")
    expect(watcher.page.get_by_label("Room code")).to_have_accessible_description(re.compile("room"))
    type_code(watcher, f" {code[:3]} {code[3:]} ".lower())
    watcher.sees("Every seat in this room is taken")
    watcher.button("Watch instead").click()
    expect(host.region("Spectators")).to_contain_text("Watcher")

    host.button("Start the match").click()
    for person in (host, guest):
        person.sit()
    first = host.match_id
    watcher.watches(first)
    play_out(server, host, guest)
    expect(watcher.region("Match result")).to_be_visible()

    # The others are still looking at the result when the rematch begins.
    host.button("Back to the room").click()
    host.button("Start a rematch").click()
    host.sit()
    assert host.match_id != first
    expect(guest.page).to_have_url(host.page.url)
    watcher.watches(host.match_id)


def test_a_listed_room_has_teams_removes_a_player_and_passes_on_its_host(visit):
    host, guest, pest = visit("Founder"), visit("Partner"), visit("Pest")
    link, _ = open_room(host, "Court")
    guest.button("Rooms").click()
    guest.page.get_by_role("listitem").filter(has_text="Founder").get_by_role("button", name="Join").click()
    expect(host.region("Team 2")).to_contain_text("Partner")
    guest.region("Team 1").get_by_role("button", name="Sit here").click()
    expect(host.region("Team 1")).to_contain_text("Partner")

    guest.button("Founder", exact=True).click()
    guest.button("Add friend").click()
    guest.sees("Request sent")
    guest.finds_no_barrier()
    guest.button("Close").click()

    pest.page.goto(link)
    host.button("Remove Pest").click()
    host.button("Remove", exact=True).click()
    pest.sees("You are out of this room")
    pest.expected_errors.append("status of 403")
    pest.page.goto(link)
    pest.sees("No seat for you here")
    pest.sees("The host has removed you")

    host.button("Leave room").click()
    guest.sees("You are now the room’s host")
    guest.page.goto(guest.server.url)
    guest.choose("Tiles")
    guest.button("Back to your room").click()
    expect(guest.button("Start the match")).to_be_visible()
    guest.server.advance(30 * 60)
    guest.sees("This room has closed")


@pytest.fixture
def crowded(browser, tmp_path):
    with hall(tmp_path, {"max_spectators = 20": "max_spectators = 100"}) as running:
        yield running


def test_a_host_pages_through_a_crowd_and_removes_someone_at_its_back(crowded, visit):
    host = visit("Host", at=crowded)
    link, code = open_room(host, "Tiles")
    with httpx.Client(base_url=f"{crowded.url}/v1") as http:
        for number in range(52):
            token = http.post("/guests", json={"name": f"Fan {number}"}).json()["token"]
            http.post(f"/rooms/{code}/watch", headers={"Authorization": f"Bearer {token}"})
    last = visit("Latecomer", at=crowded, link=link, viewport=PHONE)
    last.button("Just watch").click()
    expect(last.region("Spectators")).to_contain_text("Latecomeryouand 2 more")
    last.page.reload()
    expect(last.region("Spectators")).to_contain_text("Latecomeryouand 2 more")
    expect(host.region("Spectators")).to_contain_text("53 of 100")
    host.button("Show more").click()
    host.button("Remove Latecomer").click()
    host.page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    last.sees("You are out of this room")
    expect(host.region("Spectators")).to_contain_text("52 of 100")
    expect(host.region("Spectators")).not_to_contain_text(re.compile("Latecomer|more"))
