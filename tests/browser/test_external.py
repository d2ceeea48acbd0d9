"""Our pages, for the players of a game that runs on its own server."""

from datetime import datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, TEST_CLOCK
from tests.fixtures.game_server import RULEBOOK, sides
from tests.fixtures.server import Server


@pytest.fixture(scope="module")
def hall(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("external")
    linked = RULEBOOK.replace("external = {", 'external = { url = "https://game.test/play/{match}",')
    (folder / "rulebook.toml").write_text(linked)
    with Server(folder, *TEST_CLOCK, "--rulebook", folder / "rulebook.toml") as running:
        yield running


@pytest.fixture
def game(hall):
    """Sends a request as the game's server."""
    with httpx.Client(
        base_url=f"{hall.url}/v1", headers={"Authorization": f"Bearer {hall.admin_key}"}
    ) as http:
        yield lambda method, path, **body: http.request(method, path, json=body).raise_for_status().json()


def link(hall, game, player, name, page="#/"):
    game("PUT", f"/players/{player}", name=name)
    return f"{hall.url}/{page}?token={game('POST', f'/players/{player}/tokens', seconds=3600)['token']}"


def test_from_a_handed_token_through_a_failed_start_to_the_result(hall, game, visit):
    ana = visit(at=hall, link=link(hall, game, "ana", "Ana"), viewport=PHONE)
    ana.button("Ranked teams").click()
    ana.sees("1 of 4 seats taken")
    for player in ("ben", "cy", "absent"):
        match = game("POST", "/tickets", mode="teams", player=player)["match"]
    ana.sees("Your match is ready")
    expect(ana.link("Open the game")).to_have_attribute("href", f"https://game.test/play/{match}")
    ana.finds_no_barrier()

    game("PUT", f"/matches/{match}/reports/1", type="failed", missing=["absent"])
    ana.sees("3 of 4 seats taken")
    hall.advance(30)
    ana.sees("Your match is ready")
    match = ana.page.url.rsplit("/", 1)[1]
    ours = next(seat["side"] for seat in game("GET", f"/matches/{match}")["seats"] if seat["player"] == "ana")
    game("PUT", f"/matches/{match}/reports/1", type="round", points=[3 * (side == ours) for side in (0, 1)])
    ana.page.reload()
    expect(ana.region("Match")).to_contain_text("You now have 1,003 cups")

    game("PUT", f"/matches/{match}/reports/2", type="ended", places=[1 + (side != ours) for side in (0, 1)])
    expect(ana.region("Match result")).to_contain_text("Victory 3:0")
    expect(ana.region("Match result")).to_contain_text("You now have 1,008 cups")
    expect(ana.button("Replay")).to_have_count(0)
    ana.finds_no_barrier()
    ana.button("Menu", exact=True).click()
    ana.button("My games").click()
    ana.sees("Not started")
    ana.link("Result").first.click()
    expect(ana.region("Match result")).to_contain_text("Sweep bonus")


def test_a_handed_token_leaves_the_address_and_a_guests_own_token_alone(hall, game, visit):
    visitor = visit("Guest here", at=hall)
    game("PUT", "/ladders/elo/results/m|1", sides=sides("dee", "eli"))
    visitor.page.goto(link(hall, game, "dee", "Dee", "#/table/m%7C1"))
    expect(visitor.region("Rating")).to_contain_text("1,232")
    assert "token" not in visitor.page.url
    visitor.page.goto(f"{hall.url}/#/profile")
    visitor.sees("kept by the game")
    expect(visitor.button("Delete account")).to_have_count(0)
    # The profile may still be loading when the token expires.
    visitor.expected_errors.append("status of 401")
    hall.advance(3600)
    visitor.sees("Open this page from the game again")
    visitor.open_tab()
    visitor.sees("Guest here")


def test_a_bracket_leads_to_a_result_since_there_is_no_replay(hall, game, visit):
    starts_at = datetime.fromisoformat(hall.advance(0)) + timedelta(minutes=10)
    cup = game("POST", "/tournaments", mode="knockout", title="Cup", starts_at=starts_at.isoformat())["id"]
    for player in ("fay", "gus"):
        token = link(hall, game, player, player.title()).partition("?token=")[2]
        own = {"Authorization": f"Bearer {token}"}
        httpx.post(f"{hall.url}/v1/tournaments/{cup}/register", json={}, headers=own).raise_for_status()
    hall.advance(600)
    match = game("GET", f"/tournaments/{cup}/bracket")["rounds"][0][0]["match"]
    game("PUT", f"/matches/{match}/reports/1", type="ended", places=[1, 2])

    fay = visit(at=hall, link=link(hall, game, "fay", "Fay", f"#/tournament/{cup}"))
    fay.link("Result Fay against Gus").click()
    expect(fay.region("Match result")).to_contain_text("Victory")
