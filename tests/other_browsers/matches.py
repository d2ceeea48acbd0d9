"""A whole match of each bundled game in Firefox and in WebKit. `make browsers` runs it; `make test` does not.

The hall's clock stands still, so no move is made for the player by a timeout.
"""

import json
from datetime import datetime, timedelta

import httpx
import pytest
from websockets.sync.client import connect

from tests.browser.halls import hall
from tests.browser.visitor import attempts
from tests.other_browsers import drivers
from tests.other_browsers.player import Player

pytestmark = pytest.mark.timeout(400)

ONLY_CROSSES = "ends = 0, straights = 0, bends = 0, tees = 0, crosses = 30"
SHORT = {
    "tricks_to_win = 7": "tricks_to_win = 3",
    "first_to = 7": "first_to = 1",
    "rounds = 3": "rounds = 2",
    "[modes.tiles-ai]\n": "[modes.tiles-ai]\noptions = { turns = 6 }\n",
    # A match that cannot but tie.
    "[modes.tiles-knockout]\n": f"[modes.tiles-knockout]\noptions = {{ turns = 1, {ONLY_CROSSES} }}\n",
    "{ 2 = { target = 15,": "{ 2 = { target = 3,",
}
# What to click, in order of preference, as the control's name and a selector.
COURT = [("", ".trump-call button"), ("", ".hand[data-marked=true] button")]
TILES = [("^Place", "button"), ("", ".tile-board button"), ("face down", "button")]
ISLAND = [
    ("^(Build here|Move it here|Rob |Discard$|Decline$)", "button"),
    ("", ".spots button[value]"),
    ("^Add ", ".sheet button"),
    ("^Build a (city|settlement)", "button"),
    ("^Build a road", "button"),
    ("^(Roll|End turn)$", "button"),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with hall(tmp_path_factory.mktemp("hall"), SHORT) as running:
        yield running


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def arrived(request, server):
    with getattr(drivers, request.param)() as driver:
        # WebKit's driver never answers a request for a screenshot much larger than this.
        driver.set_window_size(900, 640)
        yield Player(request.param, driver, server)


@pytest.fixture
def player(arrived, request):
    arrived.open("")
    yield arrived
    arrived.screenshot(f"{request.node.originalname.removeprefix('test_')}-end")
    assert arrived.run("return faults.splice(0)") == []


@pytest.fixture
def rival(server):
    """Someone who plays through the API, with a socket so that they count as present."""
    token = httpx.post(f"{server.url}/v1/guests", json={"name": "Rival"}).json()["token"]
    with (
        httpx.Client(base_url=f"{server.url}/v1", headers={"Authorization": f"Bearer {token}"}) as client,
        connect(f"ws://127.0.0.1:{server.port}/v1/socket", max_queue=None) as socket,
    ):
        socket.send(json.dumps({"type": "hello", "token": token}))
        socket.recv()
        yield client


def play_to_the_result(player, name, clicks, rival=None):
    player.await_control("", ".table")
    path = f"/matches/{player.driver.current_url.rsplit('/', 1)[1]}"
    clicked = 0
    for _ in attempts("the result", 300):
        if any(player.try_click(*click) for click in clicks):
            clicked += 1
            if clicked == 3:
                player.screenshot(name)
            continue
        if player.result():
            break
        if rival and (you := rival.get(path).json()["you"])["moves"]:
            rival.post(f"{path}/moves", json={"ask": you["ask"], "move": you["moves"][0]}).raise_for_status()
        player.server.advance(5 if player.api(path)["next_round_at"] else 0)
    match = player.api(path)
    assert match["state"] == "finished"
    assert not any(seat["forfeited"] for seat in match["seats"])
    assert clicked >= 3
    own = match["places"][match["seats"][match["you"]["seat"]]["side"]]
    verdict = "Draw" if len(set(match["places"])) == 1 else "Victory" if own == 1 else "Defeat"
    assert verdict in player.result()
    return match


def test_court(player):
    player.screenshot("menu")
    player.click("^Practice")
    play_to_the_result(player, "court", COURT)


def test_tiles(player):
    player.choose("Tiles")
    player.click("^AI battle")
    player.choose("2")
    player.screenshot("dialog")
    player.click("^Start$")
    assert len(play_to_the_result(player, "tiles", TILES)["rounds"]) == 2


def test_island(player):
    player.choose("Island")
    player.click("^Practice")
    player.choose("2")
    player.choose("Hard")
    player.click("^Start$")
    assert play_to_the_result(player, "island", ISLAND)["view"]["winner"] is not None


def test_tile_draw(player, server, rival):
    starts_at = datetime.fromisoformat(server.advance(0)) + timedelta(minutes=1)
    tournament = httpx.post(
        f"{server.url}/v1/tournaments",
        json={"mode": "tiles-knockout", "title": "Level Cup", "starts_at": starts_at.isoformat()},
        headers={"Authorization": f"Bearer {server.admin_key}"},
    ).json()["id"]
    rival.post(f"/tournaments/{tournament}/register", json={}).raise_for_status()
    player.open(f"tournament/{tournament}")
    player.click("^Register")
    player.await_control("^Withdraw")
    server.advance(60)
    assert play_to_the_result(player, "tile_draw", TILES, rival)["deciding"]


@pytest.mark.parametrize("arrived", ["firefox"], indirect=True)
def test_notification(player, rival):
    """WebKit's driver has no way to grant the permission."""
    player.choose("Tiles")
    player.click("^Ranked")
    player.await_control("will be notified", "p")
    player.screenshot("search")
    table = player.driver.current_window_handle
    player.driver.switch_to.new_window("tab")
    player.driver.get(f"{player.server.url}/console")
    rival.post("/tickets", json={"mode": "tiles-ranked"}).raise_for_status()

    def await_titles(expected):
        shown = (
            "return (await (await navigator.serviceWorker.ready).getNotifications()).map((one) => one.title)"
        )
        for _ in attempts(f"the notifications {expected}", 30):
            if player.run(f"return (async () => {{ {shown} }})()") == expected:
                return

    await_titles(["Match found"])
    player.driver.close()
    player.driver.switch_to.window(table)
    await_titles([])
