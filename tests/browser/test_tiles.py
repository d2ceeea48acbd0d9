import re
from datetime import datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.visitor import PHONE, attempts

SHAPES = ("ends", "straights", "bends", "tees", "crosses")
# The cell that each of the four lone starting tiles faces, and the end that closes it there.
CLOSING_ENDS = {(1, 3): (4, "south"), (5, 3): (1, "north"), (3, 1): (2, "east"), (3, 5): (8, "west")}


def dealing_only(shape, mode, turns):
    bag = ", ".join(f"{each} = {30 * (each == shape)}" for each in SHAPES)
    return {f"[modes.{mode}]\n": f"[modes.{mode}]\noptions = {{ turns = {turns}, {bag} }}\n"}


@pytest.fixture(scope="module")
def tiles_hall(browser, tmp_path_factory):
    """Every hand is known, and a knockout match cannot but tie."""
    changes = {
        **dealing_only("ends", "tiles-ai", 3),
        **dealing_only("bends", "tiles-ranked", 8),
        **dealing_only("crosses", "tiles-knockout", 1),
        "rounds = 3": "rounds = 2",
        "placement = 10": "placement = 1",
    }
    with hall(tmp_path_factory.mktemp("tiles"), changes) as running:
        yield running


def cell(person, row, column):
    return person.button(f"Row {row + 1}, column {column + 1}:")


def play_until(people, reached):
    for _ in attempts("the match to get there", 30):
        if reached(match := people[0].match()):
            break
        for person in people:
            if (match := person.match())["you"]["moves"]:
                person.post_move(match)
                break
        else:
            people[0].server.advance(5 if match["next_round_at"] else 0)
    return match


def test_an_ai_battle_is_played_by_touch_and_replayed(tiles_hall, visit):
    person = visit("Thumbs", at=tiles_hall, viewport=PHONE, touch=True)
    person.choose("Tiles")
    person.button("AI battle").tap()
    person.choose("3")
    person.choose("Easy")
    person.button("Start").tap()
    person.sit()
    person.sees("Round 1 of 2")
    expect(person.page.get_by_text("easy bot")).to_have_count(2)

    match = person.await_turn()
    legal = {(move["row"], move["column"]) for move in match["you"]["moves"]}
    expect(person.region("Board").locator('[aria-disabled="false"]')).to_have_count(len(legal))
    chosen = person.page.get_by_role("toolbar", name="Your hand").get_by_role("button", pressed=True)
    chosen.tap()
    expect(chosen).to_have_accessible_name("end, white to the east")
    person.button("Rotate").tap()
    expect(chosen).to_have_accessible_name("end, white to the south")

    row, column = min(legal & CLOSING_ENDS.keys())
    tile, edge = CLOSING_ENDS[row, column]
    target = cell(person, row, column)
    target.tap()
    expect(target).to_have_accessible_name(re.compile(f"trying end, white to the {edge}"))
    person.sees("Scores 2 points")
    expect(person.page.locator('[data-closing="true"]')).to_have_count(2)
    assert person.match()["seq"] == match["seq"]
    assert target.bounding_box()["width"] >= 44
    expect(person.button("Place +2")).to_be_in_viewport(ratio=1)

    person.button("Place +2").tap()
    expect(target).to_have_accessible_name(re.compile("scored by Thumbs"))
    turn = len(match["view"]["placements"])
    placed = person.match()["view"]["placements"][turn]
    assert [placed[key] for key in ("row", "column", "tile", "points")] == [row, column, tile, 2]

    match = play_until([person], lambda match: match["state"] == "finished")
    places = person.region("Match result").get_by_role("listitem")
    expect(places).to_have_count(3)
    own = match["you"]["seat"]
    expect(places.filter(has_text="Thumbs")).to_have_text(
        re.compile(f"^{match['places'][own]}..Thumbs{match['totals'][own]}$")
    )
    expect(places.get_by_role("img").locator("svg")).to_have_count(sum(match["round_wins"]))

    person.button("Replay").tap()
    person.sees("Move 0 of 3")
    for _ in range(turn + 1):
        expect(target).to_have_accessible_name(re.compile("empty"))
        person.button("Step forward").tap()
    expect(target).to_have_accessible_name(re.compile("scored by Thumbs"))
    person.button("Step back").tap()
    expect(target).to_have_accessible_name(re.compile("empty"))
    person.page.get_by_label("Jump to a round").select_option(label="Round 2")
    person.sees("Round 2 of 2")
    expect(person.page.get_by_role("list", name="Scores").get_by_role("listitem").first).to_contain_text(
        f"Score 0 total {match['rounds'][0]['points'][own]}"
    )


def test_a_ranked_match_is_played_by_keyboard_and_a_resignation_is_rated(tiles_hall, visit):
    people = [visit(name, at=tiles_hall) for name in ("Alder", "Birch")]
    for person in people:
        person.choose("Tiles")
        person.button("Ranked").click()
    for person in people:
        person.sit()
    winner, loser = sorted(people, key=lambda person: not person.match()["you"]["moves"])

    winner.sees("Your turn")
    expect(winner.page.locator(".tile-board :focus")).to_be_visible()
    for key in ("ArrowUp", "ArrowUp"):
        winner.page.keyboard.press(key)
    expect(cell(winner, 1, 3)).to_have_accessible_name(re.compile("trying bend, white to the east and south"))
    winner.page.keyboard.press("r")
    expect(cell(winner, 1, 3)).to_have_accessible_name(re.compile("trying bend, white to the south and west"))
    winner.page.keyboard.press("Enter")
    expect(cell(loser, 1, 3)).to_have_accessible_name(re.compile(": bend, white to the south and west"))

    table = loser.page.url
    loser.page.close()
    expect(winner.region("Opponent")).to_contain_text(re.compile(r"Offline: loses in \d\d"))
    loser.open_tab(table)
    expect(winner.region("Opponent")).not_to_contain_text("Offline")

    loser.button("Resign").click()
    loser.sees("rated like any other loss")
    loser.button("Resign match").click()
    for person, phrases in (
        (winner, ["Victory", "Up to Gold", "1,200 → 1,232 RTG+32", "64 × (1 − 0.50)"]),
        (loser, ["Defeat", "You forfeited", "Up to Silver", "1,200 → 1,168 RTG−32", "64 × (0 − 0.50)"]),
    ):
        for phrase in [*phrases, "rated 1,200", "expected chance was 50%", "Placement is complete"]:
            expect(person.region("Match result")).to_contain_text(phrase)


def test_a_tied_knockout_match_shows_its_tile_draw_before_the_result(tiles_hall, visit):
    people = first, second = [visit(name, at=tiles_hall) for name in ("Heads", "Tails")]
    starts_at = datetime.fromisoformat(tiles_hall.advance(0)) + timedelta(minutes=1)
    tournament = httpx.post(
        f"{tiles_hall.url}/v1/tournaments",
        json={"mode": "tiles-knockout", "title": "Level Cup", "starts_at": starts_at.isoformat()},
        headers={"Authorization": f"Bearer {tiles_hall.admin_key}"},
    ).json()["id"]
    for person in people:
        person.api(f"/tournaments/{tournament}/register", {})
    tiles_hall.advance(60)
    for person in people:
        person.sit()
    play_until(people, lambda match: match["deciding"])

    first.button("Tile 2: face down").click()
    expect(second.button("Tile 2: face down, picked by Heads")).to_be_disabled()
    second.button("Tile 4: face down").click()
    second.sees("Turning them over")
    assert second.region("Match result").count() == 0
    for person in people:
        # Read in one step, since the reveal goes on meanwhile.
        text = person.page.locator("#app").inner_text()
        assert "champion" not in text or "Victory" in text

    match = second.match()
    edges = {first: match["view"]["tiles"][1].bit_count(), second: match["view"]["tiles"][3].bit_count()}
    loser, winner = sorted(people, key=edges.get)
    expect(first.button(f"Tile 4: {edges[second]} white edge")).to_be_visible()
    winner.sees("You win")
    expect(winner.region("Match result")).to_contain_text("Victory 0:0")
    winner.sees("you are the champion")
    expect(loser.region("Match result")).to_contain_text("Defeat 0:0")
    expect(loser.region("Match result")).to_contain_text("the tile draw decided it")

    loser.button("Replay").click()
    loser.page.get_by_label("Jump to a round").select_option(label="Tie-break")
    expect(loser.button("face down")).to_have_count(4)
    loser.page.get_by_role("slider").press("End")
    expect(loser.button("white edge")).to_have_count(4)

    winner.button("Back to the tournament").click()
    expect(winner.page.get_by_role("heading", name="Level Cup")).to_be_visible()
