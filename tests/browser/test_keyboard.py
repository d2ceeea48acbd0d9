"""Whole matches with no pointer and no Tab: each turn brings the focus to the moves. axe reads each table."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.plugins import plugin_hall
from tests.browser.test_plugin_boards import practise
from tests.browser.test_prizes import operator
from tests.browser.test_tiles import dealing_only
from tests.browser.visitor import attempts

REDRAWS_ITS_BUTTONS = """
export default (root, { play }) => ({ moves }) => root.replaceChildren(...["a1", "b1", "c1"].map((name, at) =>
  Object.assign(document.createElement("button"), { textContent: name, onclick: () => play(moves[at]) })));
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """Court to two tricks, and a Tiles knockout that cannot but tie."""
    changes = {
        "tricks_to_win = 7": "tricks_to_win = 2",
        "first_to = 7": "first_to = 1",
        "rounds = 3": "rounds = 2",
        **dealing_only("crosses", "tiles-knockout", 1),
    }
    with hall(tmp_path_factory.mktemp("keyboard"), changes) as running:
        yield running


@pytest.fixture(scope="module")
def plugins(browser, tmp_path_factory):
    with plugin_hall(tmp_path_factory.mktemp("plugins")) as running:
        yield running


def play_to_the_result(person, turn, rival=None):
    for _ in attempts("the match to end"):
        match = person.match()
        if match["state"] != "playing":
            break
        if match["you"]["moves"]:
            expect(person.page.locator('.prompt[data-own="true"]')).to_be_visible()
            turn(match)
            person.await_move_taken(match)
        elif rival and (theirs := rival.match())["you"]["moves"]:
            rival.post_move(theirs)
        else:
            person.server.advance(5 if match["next_round_at"] else 0)
    expect(person.region("Match result")).to_be_focused()
    person.finds_no_barrier()
    return match


def press(person, *keys):
    for key in keys:
        person.page.keyboard.press(key)


def test_court(visit):
    person = visit("Keys")
    person.press(person.button("Practice"))
    person.sit()

    def turn(match):
        calling = match["view"]["trumps"] is None
        expect(person.page.locator(".trump-call:focus" if calling else ".hand :focus")).to_be_visible()
        press(person, "ArrowLeft", "Enter")

    assert play_to_the_result(person, turn)["ended_by"] == "score"


def test_tiles_and_the_tile_draw(server, visit):
    person, rival = visit("Keys"), visit("Rival")
    starts_at = (datetime.fromisoformat(server.advance(0)) + timedelta(minutes=1)).isoformat()
    cup = {"mode": "tiles-knockout", "title": "Level Cup", "starts_at": starts_at}
    tournament = operator(server, "admin")("POST", "/tournaments", cup)["id"]
    for each in person, rival:
        each.api(f"/tournaments/{tournament}/register", {})
    server.advance(60)
    for each in person, rival:
        each.sit()
    focused = person.page.locator(".table :focus")

    def turn(match):
        if match["deciding"]:
            expect(focused).to_have_accessible_name("Tiles")
            person.finds_no_barrier()
            press(person, "Enter", "ArrowLeft", "Enter")
            return
        expect(person.page.locator(".tile-board :focus")).to_be_visible()
        person.finds_no_barrier()
        move = match["you"]["moves"][0]
        press(person, *["ArrowUp"] * 6, *["ArrowLeft"] * 6)
        press(person, *["ArrowDown"] * move["row"], *["ArrowRight"] * move["column"], "Enter")

    match = play_to_the_result(person, turn, rival)
    assert match["view"]["picks"][match["seats"][match["you"]["seat"]]["side"]] == 3


def test_plug_in_games_on_the_plain_board_and_on_one_that_replaces_its_buttons(plugins, visit):
    plain, own = visit("Plain", at=plugins), visit("Own", at=plugins)
    practise(plain, "Stones")
    plain.finds_no_barrier()

    def turn(_):
        expect(plain.region("Your moves")).to_be_focused()
        press(plain, "ArrowDown", "Enter")

    assert len(play_to_the_result(plain, turn)["rounds"]) == 2

    (plugins.folder / "brittle.js").write_text(REDRAWS_ITS_BUTTONS)
    practise(own, "Brittle")
    expect(own.button("a1")).to_be_visible()
    expect(own.region("Board")).to_be_focused()
    press(own, "Tab", "Tab")

    def turn(_):
        expect(own.button("b1")).to_be_focused()
        press(own, "Enter")

    assert len(play_to_the_result(own, turn)["rounds"]) == 2
