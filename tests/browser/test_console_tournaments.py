"""An organiser runs tournaments from the console, for a game that is played elsewhere."""

import re
from datetime import datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_console import MARKUP, confirm, go, rows, sign_in
from tests.browser.visitor import DESKTOP, PHONE, TEST_CLOCK
from tests.fixtures.server import Server
from tests.fixtures.tournament import RULEBOOK


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "rules.toml").write_text(RULEBOOK)
    with Server(folder, *TEST_CLOCK, "--rulebook", folder / "rules.toml") as running:
        yield running


def call(server, method, path, **body):
    headers = {"Authorization": f"Bearer {server.admin_key}"}
    reply = httpx.request(method, f"{server.url}/v1/tournaments{path}", headers=headers, json=body or None)
    return reply.raise_for_status().json()


def organiser(visit, server, path="", viewport=DESKTOP):
    user = visit(link=f"{server.url}/console#/tournaments{path}", viewport=viewport)
    sign_in(user, server.admin_key)
    return user


def started(server, entrants, mode="duel", **settings):
    starts_at = datetime.fromisoformat(server.advance(0)) + timedelta(minutes=1)
    made = call(server, "POST", "", mode=mode, title="Club Cup", starts_at=starts_at.isoformat(), **settings)
    for player in entrants:
        call(server, "PUT", f"/{made['id']}/entrants/{player}")
    server.advance(60)
    return f"/{made['id']}"


def field(user, label):
    return user.page.get_by_role("dialog").get_by_label(label, exact=True)


def act(user, button, confirmation):
    button.click()
    user.page.get_by_label("Reason").fill("Agreed")
    confirm(user, confirmation)


def preview(user, button, **chosen):
    button.click()
    for label, option in chosen.items():
        field(user, label).select_option(label=option)
    user.page.get_by_label("Reason").fill("Misread")
    user.button("Preview").click()


def test_a_swiss_is_created_filled_played_paused_and_exported(server, visit):
    user = organiser(visit, server)
    expect(rows(user, "Schedules")).to_contain_text("Every Saturday at 18:00 UTC")
    user.expected_errors.append("422")
    user.button("New tournament").click()
    field(user, "Title").fill(MARKUP)
    expect(field(user, "Rounds")).to_have_count(0)
    field(user, "Mode").select_option("duel")
    field(user, "Format").select_option("swiss")
    field(user, "Rated").select_option("yes")
    field(user, "Most entrants").fill("4")
    user.button("Add a prize").click()
    field(user, "Coins for 1st").fill("70")
    user.button("Create").click()
    expect(field(user, "Rounds")).to_have_accessible_description(re.compile("4 entrants can play at most 3"))
    expect(field(user, "Rounds")).to_be_focused()
    field(user, "Rounds").fill("1")
    confirm(user, "Create")

    for player in ("ann", "ben", "cat"):
        user.button("Add an entrant").click()
        field(user, "Player").fill(player)
        expect(field(user, "Found")).to_have_value(player)
        user.button("Add", exact=True).click()
        expect(rows(user, "Entrants").filter(has_text=player)).to_contain_text("Checked in")
    act(user, rows(user, "Entrants").last.get_by_role("button", name="Remove"), "Remove them")
    expect(rows(user, "Entrants")).to_have_count(2)
    act(user, user.button("Postpone"), "Set the time")
    starts_at = call(server, "GET", "/" + user.page.url.rpartition("/")[2])["starts_at"]
    server.advance(
        (datetime.fromisoformat(starts_at) - datetime.fromisoformat(server.advance(0))).total_seconds()
    )
    user.page.get_by_role("navigation").get_by_role("link", name="Tournaments").click()
    user.link(MARKUP).click()

    act(user, user.button("Pause"), "Pause it")
    preview(user, user.button("Enter result"), Result="Won by ben")
    user.sees("amend it on the ladder elo")
    confirm(user, "Save the result")
    user.button("Resume").click()
    confirm(user, "Resume it")
    user.choose("Standings")
    expect(rows(user, "Standings").first).to_contain_text(re.compile("ben.*70"))
    for kind, line in (("CSV", "1,ben,ben"), ("TRF", "XXR 1")):
        with user.page.expect_download() as download:
            user.button(f"Download {kind}").click()
        assert line in download.value.path().read_text()

    go(user, "Audit log")
    logged = rows(user, "Actions").filter(has_text=MARKUP)
    expect(logged).to_contain_text(
        ["resumed", "Round 1, pairing 1, won by ben: Misread", "paused", "extendedUntil ", "cat: Agreed"]
    )


def test_a_correction_says_what_it_undoes_in_a_bracket(server, visit):
    path = started(server, ["dan", "eve", "fay", "gus"], format="double_elimination")
    for spot in ("0/0", "0/1", "1/0"):
        call(server, "PUT", f"{path}/pairings/{spot}/decision", places=[1, 2], reason="Played")
    user = organiser(visit, server, path, PHONE)
    act(user, user.button("Give longer"), "Set the time")
    user.page.get_by_label("Show").select_option(label="Winners’ round 1")
    preview(user, user.button("Correct").first, Result="Won by gus")
    user.sees("Undone: Winners’ final, dan against eve.")
    confirm(user, "Save the result")
    expect(rows(user, "Pairings").first).to_contain_text("gus by the organiser")
    user.button("Cancel").click()
    confirm(user, "Cancel it")
    expect(user.button("Correct")).to_have_count(0)


def test_in_a_large_arena_one_player_is_found_placed_removed_and_brought_back(server, visit):
    path = started(server, [f"p{number}" for number in range(28)], "tables", format="arena", lasts=3600)
    user = organiser(visit, server, path)
    user.choose("Standings")
    expect(rows(user, "Standings")).to_have_count(25)
    user.button("Show more").click()
    expect(rows(user, "Standings")).to_have_count(28)
    user.button("Find a player").click()
    field(user, "Player").fill("p2")
    expect(field(user, "Found")).to_have_value("p2")
    confirm(user, "Show")
    user.choose("Pairings")
    expect(rows(user, "Pairings")).to_have_count(1)
    preview(user, user.button("Enter result"), p2="Absent")
    user.sees("p2 absent")
    confirm(user, "Save the result")
    user.choose("Entrants")
    act(user, user.button("Remove"), "Remove them")
    user.button("Bring back").click()
    confirm(user, "Confirm")
    expect(rows(user, "Entrants")).to_contain_text("Entered")
