"""The menu of a game with several formats."""

import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.visitor import PHONE, attempts

PRACTICE_FOR_TWO = "options_by_players = { 2 = { "


@pytest.fixture(scope="module")
def brief_hall(browser, tmp_path_factory):
    changes = {PRACTICE_FOR_TWO: f"{PRACTICE_FOR_TWO}turn_limit = 1, "}
    with hall(tmp_path_factory.mktemp("brief"), changes) as running:
        yield running


@pytest.fixture
def person(visit, brief_hall):
    person = visit("Newcomer", viewport=PHONE, at=brief_hall)
    person.choose("Island")
    return person


def test_a_locked_format_offers_the_game_that_unlocks_it(brief_hall, person):
    person.button("Ranked, 1v1").click()
    person.sees("finish a match with 2 players")
    person.button("Play a bot, unrated").click()
    person.sit()
    assert (person.match()["ladder"], len(person.match()["seats"])) == (None, 2)

    person.page.goto(f"{brief_hall.url}/#/")
    expect(person.button("Ranked, 1v1")).to_contain_text("to unlock")
    for _ in attempts("the game to be played out", 30):
        if (match := person.match())["state"] == "finished":
            break
        if match["you"]["moves"]:
            person.post_move(match)
    expect(person.button("Ranked, 1v1")).to_contain_text("Your rating: 1,500")
    expect(person.button("Ranked, four players")).to_contain_text("to unlock")


def test_a_paused_solo_game_is_offered_again(brief_hall, person):
    person.button("Solo Play").click()
    person.choose("1v1")
    person.choose("Easy · 1,400")
    person.button("Start").click()
    person.sit()
    assert [seat["level"] for seat in person.match()["seats"] if seat["bot"]] == ["easy"]

    person.page.goto(f"{brief_hall.url}/#/")
    for _ in attempts("the game to pause", 10):
        brief_hall.advance(5)
        if person.match()["paused"]:
            break
    person.page.reload()
    person.button("Resume your paused match").click()
    person.button("Resume", exact=True).click()
    expect(person.page).to_have_url(f"{brief_hall.url}/#/table/{person.match_id}")
    for _ in attempts("the game to go on", 10):
        if not person.match()["paused"]:
            break


def test_a_room_keeps_the_dice_that_its_host_chose(person):
    person.button("Rooms").click()
    person.button("Create a room").click()
    expect(person.page.get_by_role("radio", name="Deck")).to_be_checked()
    person.choose("Ordinary")
    person.button("Open the room").click()
    person.sees("dice: ordinary")
