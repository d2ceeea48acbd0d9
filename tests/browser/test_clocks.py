"""Clocks for the whole match, offers and correspondence, on the pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.test_console import sign_in
from tests.browser.visitor import PHONE

SHARED = """game = "tiles"
players = [2]
match = { rounds = 1 }
queue = {}
offers = ["draw", "rematch"]"""
MODES = f"""
[modes.blitz]
title = "Blitz"
{SHARED}
clock = {{ total = "5m", increment = "3s", first_move = "30s" }}

[modes.daily]
title = "Daily"
{SHARED}
pace = "correspondence"
clock = {{ move = "3d" }}

[ladders.cups]"""


@pytest.fixture(scope="module")
def timed(browser, tmp_path_factory):
    with hall(tmp_path_factory.mktemp("timed"), {"[ladders.cups]": MODES}) as running:
        yield running


@pytest.fixture
def people(timed, visit):
    return visit("Ada", at=timed, viewport=PHONE), visit("Bekzat", at=timed)


def seated(people):
    """Whoever is to move comes first."""
    for person in people:
        person.sit()
    return sorted(people, key=lambda person: not person.match()["you"]["moves"])


def finish_turn(person):
    while (match := person.match())["you"]["moves"]:
        person.post_move(match)


def clock_of(person):
    return person.region("Your seat").get_by_role("timer")


def start_daily(people):
    return [person.api("/tickets", {"mode": "daily"}) for person in people][-1]["match"]


def test_blitz_from_a_declined_draw_to_a_loss_on_time_and_an_aborted_rematch(timed, people):
    for person in people:
        person.choose("Tiles")
        person.button("Blitz 5 min + 3 s").click()
    first, second = seated(people)
    first.sees(re.compile(r"Move within \d+ s, or the match is aborted"))
    expect(clock_of(first)).to_contain_text("5:00")
    finish_turn(first)
    finish_turn(second)

    second.button("Offer a draw").click()
    first.sees("offers a draw")
    first.finds_no_barrier()
    first.button("Decline").click()
    second.sees("Your offer was not accepted")
    second.button("Offer a draw").click()
    second.button("Take back").click()
    expect(first.button("Offer a draw")).to_be_visible()

    left = first.match()["seats"][first.match()["you"]["seat"]]["bank_seconds"]
    timed.advance(left - 9)
    expect(clock_of(first)).to_contain_text(re.compile(r"0:0\d\.\d"))
    expect(first.page.get_by_text("10 seconds left", exact=True)).to_be_attached()
    timed.advance(10)
    first.sees("You ran out of time.")
    second.sees("Victory")

    first.button("Rematch").click()
    second.button("Accept").click()
    for person in people:
        expect(person.page).not_to_have_url(re.compile(person.match_id))
    first.button("Abort").click()
    first.button("Abort match").click()
    for person in people:
        person.sees("Match aborted")


def test_correspondence_is_searched_for_listed_played_and_put_on_hold(timed, people):
    ada, bekzat = people
    ada.choose("Tiles")
    ada.button("Daily 3 days a move").click()
    expect(ada.region("Open searches")).to_be_visible()
    ada.page.reload()
    ada.button("Cancel the search").click()
    ada.sees("No games yet")

    for _ in range(2):
        ada.match_id = bekzat.match_id = start_daily(people)
        finish_turn(bekzat)
        timed.advance(3600)
    expect(ada.region("Your turn").get_by_role("link")).to_have_text(
        [re.compile("2d 22h"), re.compile("2d 23h")]
    )
    ada.button("Start a holiday").click()
    ada.button("Start now").click()
    ada.sees("Your clocks are stopped until")
    ada.finds_no_barrier()
    bekzat.button("Correspondence 2 games").click()
    bekzat.region("Their turn").get_by_role("link").first.click()
    bekzat.sees("is on holiday until")
    ada.button("End the holiday").click()
    ada.sees("You have 29 days to take.")

    ada.link("Back to the menu").click()
    ada.button("2 to play").click()
    ada.region("Your turn").get_by_role("link").first.click()
    ada.sit()
    finish_turn(ada)
    ada.link("Next game (1)").click()
    expect(ada.page).not_to_have_url(re.compile(ada.match_id))
    ada.sit()
    ada.button("Offer a draw").click()
    bekzat.page.go_back()
    bekzat.link("Draw offered").click()
    bekzat.button("Accept").click()
    ada.sees("The players agreed to a draw.")

    ada.button("Menu", exact=True).click()
    bekzat.button("Rematch").click()
    ada.sees("a rematch is offered")


def test_a_correspondence_match_leaves_a_live_table_alone_whose_moves_go_by_socket(timed, people):
    for person in people:
        person.api("/tickets", {"mode": "blitz"})
    first, _ = seated(people)
    start_daily(people)
    requests = []
    first.page.on("request", lambda request: requests.append(request.url))
    before = first.match()
    first.region("Board").locator('[aria-disabled="false"]').first.click()
    first.button("Place").click()
    first.await_move_taken(before)
    expect(first.page).to_have_url(re.compile(first.match_id))
    assert not any(url.endswith("/moves") for url in requests)


def test_the_console_shows_a_players_correspondence_and_how_it_ended(timed, people, visit):
    match, player = start_daily(people), people[0].api("/me")["player"]["id"]
    people[0].api(f"/matches/{match}/offers", {"kind": "draw"})
    user = visit(link=f"{timed.url}/console#/players/{player}", at=timed)
    sign_in(user, timed.admin_key)
    user.choose("Correspondence")
    user.link("Daily").click()
    user.sees("Offers a draw")
    people[1].api(f"/matches/{match}/leave", {})
    user.page.go_back()
    user.page.go_forward()
    user.sees("3 days a move · Aborted before everyone had moved")
