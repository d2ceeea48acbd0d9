from datetime import datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_console import confirm, go, rows, sign_in
from tests.browser.visitor import PHONE, play_out

MINUTE = 60


@pytest.fixture
def server(short_hall):
    return short_hall


def announce(server, mode, title):
    """Gives the link to a tournament that starts in twenty minutes."""
    starts_at = datetime.fromisoformat(server.advance(0)) + timedelta(minutes=20)
    reply = httpx.post(
        f"{server.url}/v1/tournaments",
        json={"mode": mode, "title": title, "starts_at": starts_at.isoformat()},
        headers={"Authorization": f"Bearer {server.admin_key}"},
    )
    return f"{server.url}/#/tournament/{reply.raise_for_status().json()['id']}"


def winner_first(server, first, second):
    match = play_out(server, first, second)
    side = match["seats"][match["you"]["seat"]]["side"]
    return (second, first) if match["places"][side] == 1 else (first, second)


def test_a_tournament_is_played_to_its_final_and_watched_from_the_bracket(server, visit):
    link = announce(server, "tiles-knockout", "Noon Cup")
    top = visit("Top", viewport=PHONE)
    top.choose("Tiles")
    top.button("Tournaments").click()
    top.link("Noon Cup").click()
    second, third = visit("Second", link=link), visit("Third", link=link)
    names = {top: "Top", second: "Second", third: "Third"}
    for person in names:
        person.button("Register").click()
        person.sees("You are registered")
    third.page.goto(f"{server.url}/#/games")

    server.advance(5 * MINUTE)
    third.sees("Noon Cup: check-in is open")
    for person in names:
        person.button("Check in").click()
        expect(person.page.get_by_text("check-in is open")).to_have_count(0)
    top.page.goto(f"{server.url}/#/")
    top.button("Ranked").click()
    top.sees("Noon Cup starts in 15 minutes")
    # The second half of a double click, on a word of the question.
    word = top.page.get_by_role("dialog").get_by_role("heading").bounding_box()
    top.page.mouse.move(word["x"] + 10, word["y"] + 10)
    top.page.mouse.down(click_count=2)
    top.page.mouse.up(click_count=2)
    assert top.page.evaluate("String(getSelection())") == ""
    top.button("Cancel").click()
    assert top.api("/me")["ticket"] is None
    top.button("Ranked").click()
    top.button("Search anyway").click()
    top.sees("Finding an opponent")
    top.page.go_back()
    top.button("Searching…").click()
    top.sees("Finding an opponent")
    top.button("Cancel search").click()
    expect(top.button("Ranked")).to_be_visible()
    top.page.goto(link)
    server.advance(15 * MINUTE)

    # Of equal ratings the first to register is the top seed, and has the bye.
    for person in (second, third):
        person.sit()
    expect(third.page.get_by_text("your match is due")).to_have_count(0)
    top.sees("Your opponent is still to be decided")
    top.finds_no_barrier()
    top.press(top.link("Watch Second against Third"))
    top.watches(second.match_id)
    finalist, beaten = winner_first(server, second, third)
    for person in (top, beaten):
        person.button("Back to the bracket").click()
    expect(top.region("Your part")).to_contain_text(f"Against {names[finalist]}It opens in")
    beaten.sees("You reached the semi-finals")

    server.advance(20)
    top.sit()
    expect(finalist.page).to_have_url(top.page.url)
    finalist.sit()
    beaten.link(f"Watch Top against {names[finalist]}").click()
    beaten.watches(top.match_id)
    beaten.page.go_back()
    champion, _ = winner_first(server, top, finalist)
    champion.sees("Noon Cup: you are the champion!")
    expect(beaten.region("Champion")).to_contain_text(names[champion])
    beaten.link("Replay Top against").click()
    expect(beaten.page).to_have_url(f"{server.url}/#/replay/{top.match_id}")


def test_a_voided_final_loses_its_champion_and_is_decided_in_the_console(server, visit):
    link = announce(server, "tiles-knockout", "Dusk Cup")
    server.advance(5 * MINUTE)
    cheat, honest = visit("Cheat", link=link, viewport=PHONE), visit("Honest", link=link)
    for person in (cheat, honest):
        person.button("Register").click()
        person.sees("You are checked in")
    server.advance(15 * MINUTE)
    for person in (cheat, honest):
        person.sit()
    honest.api(f"/matches/{honest.match_id}/leave", {})
    for person in (cheat, honest):
        person.button("Back to the bracket").click()
    cheat.sees("Dusk Cup: you are the champion!")

    admin = visit(link=f"{server.url}/console")
    sign_in(admin, server.admin_key)
    go(admin, "Tournaments")
    admin.link("Dusk Cup").click()
    admin.link(cheat.match_id).click()
    admin.button("Void").click()
    admin.sees("the title is taken back")
    admin.page.get_by_label("Reason").fill("An engine")
    admin.button("Preview").click()
    confirm(admin, "Void the match")
    cheat.sees("Dusk Cup: your title was taken back")
    expect(cheat.page.get_by_text("you are the champion")).to_have_count(0)
    expect(cheat.region("Champion")).to_have_count(0)
    honest.sees("To be played again")

    admin.page.get_by_role("link", name="Tournament", exact=True).click()
    expect(rows(admin, "Pairings")).to_contain_text("To be played again")
    admin.finds_no_barrier()
    admin.button("Enter result").click()
    admin.page.get_by_role("combobox", name="Result").select_option(label="Won by Honest")
    admin.page.get_by_label("Reason").fill("The other cheated")
    admin.button("Preview").click()
    confirm(admin, "Save the result")
    expect(rows(admin, "Pairings")).to_contain_text("Honest by the organiser")
    expect(cheat.region("Champion")).to_contain_text("Honest")
    honest.sees("Decided by the organiser")
    cheat.sees("Dusk Cup: you are out")


def test_friends_enter_as_a_team_by_link_or_code(server, visit):
    link = announce(server, "court-knockout", "Pairs")
    founder = visit("Founder", link=link)
    founder.button("Found a team").click()
    founder.sees("It needs 1 more player")
    invitation = founder.page.get_by_label("Invitation link").input_value()
    friend = visit("Friend", link=invitation)
    friend.button("Join the team").click()
    expect(founder.region("Your part")).to_contain_text("FounderFriend")

    friend.button("Withdraw").click()
    founder.sees("It needs 1 more player")
    friend.page.goto(link)
    friend.page.get_by_label("Team code").fill(" ".join(invitation.rsplit("/", 1)[1].lower()))
    friend.button("Join a team").click()
    expect(friend.region("Your part")).to_contain_text("FounderFriend")

    server.advance(20 * MINUTE)
    founder.sees("Called off")
