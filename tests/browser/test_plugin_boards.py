import re

import pytest
from playwright.sync_api import expect

from tests.browser.plugins import plugin_hall
from tests.browser.visitor import PHONE

BROKEN = {
    "is missing": None,
    "is not JavaScript": "export default (",
    "exports nothing": "",
    "returns nothing": "export default () => {}",
    "throws at once": "export default () => { throw new Error('no start') }",
    "throws while drawing": "export default () => async () => null.x",
    "throws in a timer": "export default () => () => setTimeout(() => null.x)",
    "rejects a promise": "export default () => () => { Promise.resolve().then(() => null.x) }",
}
REPLACES_ITS_BUTTON = """
let clicks = 0;
export default (root) => ({ view }) => {
  const button = document.createElement("button");
  button.textContent = `${view.stones_placed.length} stones, ${clicks} clicks`;
  button.onclick = () => clicks++;
  root.replaceChildren(button);
};
export const css = "button { width: 95cqw; height: 95cqh; }";
"""


@pytest.fixture(scope="module")
def plugins(browser, tmp_path_factory):
    with plugin_hall(tmp_path_factory.mktemp("plugins")) as running:
        yield running


def practise(person, game):
    person.choose(game)
    person.button("Against bots").click()
    person.button("Start").click()
    person.sit()
    return person.await_turn()


def drop(people, *columns):
    """Gives whoever moved last."""
    for column in columns:
        mover = next(person for person in people if person.match()["you"]["moves"])
        before = mover.match()
        mover.button(f"Column {column}").click()
        mover.await_move_taken(before)
    return mover


def test_a_new_game_is_played_ranked_on_its_own_board_and_replayed(plugins, visit):
    people = visit("Ada", at=plugins), visit("Bekzat", at=plugins, viewport=PHONE)
    people[0].button("How to play").click()
    people[0].sees("It falls to the lowest free place.")
    people[0].page.go_back()
    for person in people:
        person.button("Ranked").click()
    for person in people:
        person.sit()
    winner = drop(people, 1, 1, 2, 2, 3)
    # Its own styles apply, though the page allows no <style>.
    expect(winner.page.locator(".column").first).to_have_css("flex-direction", "column-reverse")
    winner.page.reload()
    expect(winner.page.locator(".hole:not([data-seat=''])")).to_have_count(5)
    expect(winner.page.get_by_role("timer").first).to_contain_text("bank 60")
    assert drop(people, 3, 4) is winner
    expect(winner.region("Match result")).to_contain_text("1,200 → 1,280")
    expect(winner.page.locator(".won")).to_have_count(4)

    winner.button("Replay").click()
    winner.sees("Move 0 of 7")
    winner.page.keyboard.press("ArrowRight")
    expect(winner.page.locator(".hole:not([data-seat=''])")).to_have_count(1)
    winner.page.goto(plugins.url)
    expect(winner.button("Leaderboard")).to_contain_text("You are in place 1")


def test_a_spectator_sees_the_board_and_a_player_can_swap_it_for_text(plugins, visit):
    host, watcher = visit("Host", at=plugins), visit("Watcher", at=plugins)
    host.button("Tournaments").click()
    host.sees("Drop Four · Knockout")
    code = host.api("/rooms", {"mode": "drop-four-room"})["code"]
    host.api(f"/rooms/{code}/bots", {})
    watcher.api(f"/rooms/{code}/watch", {})
    host.api(f"/rooms/{code}/start", {})
    host.sit()
    watcher.watches(host.match_id)
    host.await_turn()
    host.button("Show as text").click()
    host.button("6", exact=True).click()
    # The bot may have moved first, into the same column.
    played = re.compile("Column 7: .*Host")
    expect(watcher.button(played)).to_be_disabled()
    host.button("Show the board").click()
    expect(host.button(played)).to_be_visible()


def test_the_generic_board_offers_hundreds_of_moves_to_a_keyboard_on_a_phone(plugins, visit):
    person = visit("Typist", at=plugins, viewport=PHONE)
    match = practise(person, "Stones")
    moves, view, keys = person.region("Your moves"), person.region("View"), person.page.keyboard
    expect(moves.get_by_role("button")).to_have_count(len(match["you"]["moves"]))
    assert "monospace" in view.locator("pre").evaluate("(pre) => getComputedStyle(pre).fontFamily")
    expect(view).to_contain_text("<img src=x onerror=alert(1)>")
    expect(view).to_contain_text("in debtno")
    for part in (view, moves.locator("div"), person.page.locator("html")):
        assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth")

    view.press("Tab")
    keys.type("k1\n")
    person.await_move_taken(match)
    match = person.await_turn()
    expect(person.button("k10")).to_be_attached()
    # The focus has stayed with the moves, but not on one of them.
    for key in ("Enter", "ArrowDown", "End", "ArrowLeft", "Enter"):
        keys.press(key)
    person.await_move_taken(match)
    plugins.advance(0)
    assert person.match()["view"]["stones_placed"][match["you"]["seat"] :: 2] == ["k1", "s18"]
    expect(person.region("Round result")).to_be_visible()


def test_a_board_that_fails_gives_way_to_the_generic_one(plugins, visit):
    person = visit("Unlucky", at=plugins)
    person.expected_errors += ["board failed", "404"]
    match = practise(person, "Brittle")
    for fault, script in BROKEN.items():
        if script is not None:
            (plugins.folder / "brittle.js").write_text(script)
        person.page.reload()
        expect(person.page.get_by_text("This game’s board failed"), fault).to_be_visible()
    person.faults[:] = [fault for fault in person.faults if "Cannot read properties of null" not in fault]
    person.button("k10").click()
    person.await_move_taken(match)
    assert "brittle.js: No such file" in plugins.errors


def test_a_click_is_not_lost_to_a_view_that_arrives_during_the_press(plugins, visit):
    (script := plugins.folder / "brittle.js").write_text(REPLACES_ITS_BUTTON)
    person = visit("Presser", at=plugins)
    match = practise(person, "Brittle")
    person.button("stones, 0 clicks").hover()
    script.unlink()
    person.page.mouse.down()
    person.post_move(match)
    person.post_move(person.await_turn())
    plugins.advance(0)
    expect(person.region("Round result")).to_be_visible()
    person.page.mouse.up()
    expect(person.button("4 stones, 1 clicks")).to_be_visible()
