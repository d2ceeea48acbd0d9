"""Every way off a live table asks first, and whoever missed the end of a match is told of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.halls import SHORT, hall
from tests.browser.visitor import PHONE, attempts, play_out, start_ranked

UNLOCKED = {", requires = { matches = 1, players = [2] }": ""}


@pytest.fixture(scope="module")
def open_hall(browser, tmp_path_factory):
    with hall(tmp_path_factory.mktemp("leaving"), SHORT | UNLOCKED) as running:
        yield running


def dialog(person):
    return person.page.get_by_role("dialog")


def test_back_closing_and_signing_out_all_ask_and_the_penalty_is_told(visit, open_hall):
    leaver = visit("Leaver", at=open_hall, viewport=PHONE)
    others = [visit(name, at=open_hall, viewport={"width": 1280, "height": 800}) for name in ("Ann", "Bo")]
    start_ranked(open_hall, leaver, *others)
    table = leaver.page.url
    title = leaver.page.get_by_role("heading", level=1).bounding_box()
    pill = leaver.region("Totals").bounding_box()
    assert title["y"] + title["height"] <= pill["y"]

    with leaver.page.expect_event("dialog") as asked:
        leaver.page.once("dialog", lambda question: question.dismiss())
        leaver.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"

    leaver.page.evaluate("history.back()")
    expect(dialog(leaver)).to_contain_text("Leaving costs 2 cups")
    leaver.button("Cancel").click()
    assert (leaver.page.url, leaver.presence()) == (table, "present")
    leaver.page.evaluate("history.back()")
    leaver.button("Leave match").click()
    expect(leaver.region("Your seat")).to_have_count(0)
    assert leaver.presence() == "left"

    leaver.page.goto(f"{open_hall.url}/#/profile")
    leaver.button("Sign out").click()
    expect(dialog(leaver)).to_contain_text(
        re.compile("You are in a match: Court · Ranked. Leaving costs 2 cups")
    )
    leaver.button("Cancel").click()
    leaver.button("Delete account").click()
    expect(dialog(leaver)).to_contain_text("can be deleted once that match has ended")
    leaver.button("Close").click()

    # The leaver's bot waits out their move time before its first move.
    for _ in range(5):
        for other in others:
            if (match := other.match())["you"]["moves"]:
                other.post_move(match)
        open_hall.advance(10)
    play_out(open_hall, *others)
    leaver.sees("Court · Ranked: you left before the end")
    leaver.sees("including \u22122 for leaving")
    leaver.link("View").click()
    expect(leaver.region("Match result")).to_be_visible()
    leaver.button("Menu", exact=True).click()
    expect(leaver.button("Got it")).to_have_count(0)
    for other in others:
        heading = other.region("Match result").get_by_text(re.compile("^(Defeat|Victory)$"))
        assert heading.bounding_box()["height"] < 50


def test_island_has_its_rules_a_way_to_the_menu_and_a_true_countdown(visit, open_hall):
    pair = [visit(name, at=open_hall, viewport=PHONE) for name in ("Cy", "Di")]
    for person in pair:
        person.choose("Island")
        person.button("Ranked, 1v1").click()
    first, second = pair
    first.sit()
    first.button("How to play").click()
    first.button("Close").click()
    first.button("Menu", exact=True).click()
    expect(dialog(first)).to_contain_text("for 3 minutes, you lose")
    first.button("Step away").click()
    expect(first.region("Your match")).to_contain_text(re.compile(r"You lose your match in (3:00|2:\d\d)"))
    second.page.evaluate("history.back()")
    second.button("Step away").click()
    expect(first.region("Your match")).to_contain_text(re.compile(r"match ends in (1:00|0:\d\d)"))
    expect(first.page).to_have_title(re.compile(r"^Return within (1:00|0:\d\d)"))
    open_hall.advance(60)
    first.sees("Island · Ranked, 1v1: your match is void")


@pytest.mark.parametrize("cause", ["removed", "offline"])
def test_a_spectator_who_is_out_of_the_room_is_taken_off_the_table(visit, open_hall, cause):
    host, watcher = visit("Host", at=open_hall), visit("Watcher", at=open_hall)
    watcher.expected_errors += ["403", "ERR_INTERNET_DISCONNECTED"]
    watcher.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { window.socket = super(url); } }"
    )
    watcher.page.reload()
    code = host.api("/rooms", {"mode": "island-room"})["code"]
    host.api(f"/rooms/{code}/bots", {"seat": 1})
    watcher.api(f"/rooms/{code}/watch", {})
    watcher.sees("Back to your room")
    watcher.watches(host.api(f"/rooms/{code}/start", {})["match"])
    if cause == "removed":
        host.api(f"/rooms/{code}/players/{watcher.api('/me')['player']['id']}", method="DELETE")
    else:
        watcher.context.set_offline(True)
        watcher.page.evaluate("socket.close()")
        for _ in attempts("the room to drop its spectator", 10):
            open_hall.advance(60)
            if watcher.api("/me")["room"] is None:
                break
        watcher.context.set_offline(False)
    watcher.sees("You are no longer watching")
    watcher.link("Rooms").click()
    expect(watcher.page).to_have_url(re.compile("#/rooms$"))
