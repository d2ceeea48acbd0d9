"""The Node game server of examples/, against a real hall, as its README runs it."""

import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from ladderhall.client import Client
from tests.browser.visitor import TEST_CLOCK
from tests.fixtures.server import Server, environment

EXAMPLE = Path(__file__).parents[2] / "examples" / "four-in-a-row"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    if shutil.which("node") is None:
        pytest.skip("Node is missing: install version 20 or later")
    arguments = "--rulebook", EXAMPLE / "rulebook.toml", "--allowed-origins", "*"
    with Server(tmp_path_factory.mktemp("hall"), *TEST_CLOCK, *arguments) as running:
        yield running


@pytest.fixture
def hall(server):
    with Client(server.url, server.admin_key) as opened:
        yield opened


@pytest.fixture
def start_game(server, hall, tmp_path):
    """Stops the one before, and gives the address."""
    folder, key = (
        shutil.copytree(EXAMPLE, tmp_path / "game", ignore=shutil.ignore_patterns("accounts.json")),
        hall.request("POST", "/keys", {"role": "server"})["key"],
    )
    (folder / "client.js").write_text(httpx.get(f"{server.url}/client.js").raise_for_status().text)

    def start(**settings):
        running.close()
        settings = environment(HALL_URL=server.url, HALL_KEY=key, PORT="0", **settings)
        game = subprocess.Popen(
            ["node", "server.js"], cwd=folder, env=settings, stdout=subprocess.PIPE, stderr=log, text=True
        )
        running.enter_context(game)
        running.callback(game.kill)
        return game.stdout.readline().split()[-1]

    with (tmp_path / "errors").open("w") as log, ExitStack() as running:
        yield start
    assert (tmp_path / "errors").read_text() == ""


@pytest.fixture
def arrive(visit):
    def sign_in(game, name):
        user = visit(link="about:blank")
        user.other_hosts.append(game)
        # The first visit is not signed in.
        user.expected_errors.append("400 (Bad Request)")
        user.page.goto(game)
        user.page.get_by_label("Name").fill(name)
        user.page.get_by_label("Password").fill("a long password")
        user.button("Sign in").click()
        expect(user.button("Play ranked")).to_be_visible()
        return user

    return sign_in


def search(user):
    user.button("Play ranked").click()
    user.sees("Looking for an opponent")


def result(user):
    return user.page.get_by_role("list", name="Result")


def test_two_people_are_matched_by_the_feed_and_see_their_itemised_result(start_game, arrive, server):
    game = start_game()
    first, second = arrive(game, "Maple"), arrive(game, "Birch")
    search(first)
    second.button("Play ranked").click()
    first.sees("against Birch")
    red, yellow = (first, second) if first.page.get_by_text("You are red").count() else (second, first)
    for user, column in [(red, 1), (yellow, 2)] * 3 + [(red, 1)]:
        user.button(f"Column {column}").click()
    expect(result(red).get_by_role("listitem")).to_have_text(
        ["Rating 1200 → 1232", "+32 for the match", "Your chance against 1200 was 50%", "Silver, in place 1"]
    )
    expect(result(yellow)).to_contain_text("-32 for the match")
    expect(red.page.get_by_role("list", name="Leaderboard")).to_contain_text("1168")
    server.advance(30 * 86_400)
    red.sees("in place 1, and won 500 coins")
    imported = "(hall) => import(`${hall}/client.js`).then((client) => typeof client.Ladderhall)"
    assert red.page.evaluate(imported, server.url) == "function"


def test_by_webhook_a_player_who_has_gone_fails_the_start_and_the_other_gets_the_computer(
    start_game, arrive, server, hall, open_receiver
):
    made, cursor = (
        hall.request("POST", "/webhooks", {"url": open_receiver().url}),
        hall.request("GET", "/events", cursor="now")["next"],
    )
    game = start_game(WEBHOOK_SECRET=made["secret"])
    hall.request("PATCH", f"/webhooks/{made['id']}", {"url": f"{game}/webhook"})
    user = arrive(game, "Rowan")
    search(user)
    hall.create_ticket("ranked", "gone")
    server.advance(10)
    user.sees("against Computer")
    user.button("Resign").click()
    expect(result(user)).to_contain_text("Your chance against 1100")
    hall.request("POST", f"/webhooks/{made['id']}/replay", {"since": "2000-01-01T00:00:00Z"})
    server.advance(0)
    assert [e.data.ended_by for e in hall.events(cursor, follow=False) if e.type == "match.ended"] == [
        "failed",
        "resignation",
    ]
    assert hall.request("GET", f"/webhooks/{made['id']}")["failures"] == 0
    expect(user.button("Play ranked")).to_be_visible()
    hall.request("DELETE", f"/webhooks/{made['id']}")
    forged = {
        "webhook-id": "1",
        "webhook-timestamp": str(int(time.time())),
        "webhook-signature": f"v1,{'A' * 43}=",
    }
    assert httpx.post(f"{game}/webhook", json={}, headers=forged).json() == {
        "message": "No signature matches. Check the secret, and pass the body as it came."
    }


def test_a_match_that_a_restart_of_the_game_lost_holds_nobody(start_game, arrive, server, hall):
    user = arrive(start_game(), "Alder")
    search(user)
    server.advance(10)
    user.sees("against Computer")
    user.page.close()
    user = arrive(start_game(), "Alder")
    search(user)
    user.button("Stop searching").click()
    user.sees("The search has ended")
    ended, cancelled = list(hall.events(follow=False))[-2:]
    assert (ended.data.state, cancelled.type) == ("abandoned", "ticket.cancelled")
