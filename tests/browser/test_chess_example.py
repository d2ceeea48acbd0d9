"""The chess of examples/, installed and served as its README says."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, TEST_CLOCK
from tests.fixtures.harness import seconds_until
from tests.fixtures.installing import python_with
from tests.fixtures.remote import Remote
from tests.fixtures.server import Server, environment

EXAMPLE = Path(__file__).parents[2] / "examples" / "chess"
DAY = 86_400


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return python_with(EXAMPLE, tmp_path_factory.mktemp("venv"))


@pytest.fixture(scope="module")
def server(python, tmp_path_factory):
    serve = [python, "-m", "ladderhall.cli", "serve", "--rulebook", EXAMPLE / "rulebook.toml"]
    with Server(tmp_path_factory.mktemp("hall"), *TEST_CLOCK, command=serve) as running:
        yield running
    assert "Traceback" not in running.errors


@pytest.fixture
def pair(server):
    """Gives the match's path, White and Black."""

    def paired(mode):
        people = [Remote(server, closing), Remote(server, closing)]
        path = f"/matches/{[person.post('/tickets', mode=mode) for person in people][-1]['match']}"
        return path, *sorted(people, key=lambda person: person.get(path)["you"]["seat"])

    with ExitStack() as closing:
        yield paired


def move(person, path, uci):
    return person.post(f"{path}/moves", ask=person.get(path)["you"]["ask"], move=uci)


def test_its_own_tests_pass(python):
    command = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "no:schemathesis", EXAMPLE]
    subprocess.run(command, env=environment(), check=True)


def test_blitz_has_an_increment_a_loss_on_time_and_a_rematch_with_the_other_colour(server, pair):
    path, white, black = pair("blitz")
    move(white, path, "e2e4")
    match = move(black, path, "e7e5")
    assert seconds_until(match["seats"][0]["turn"]["deadline"], match) == 303
    server.advance(304)
    assert (black.get(path)["ended_by"], black.get(path)["places"]) == ("timeout", [2, 1])
    white.post(f"{path}/offers", kind="rematch")
    rematch = black.post(f"{path}/offers", kind="rematch")["rematch"]
    assert move(black, f"/matches/{rematch}", "d2d4")["view"]["played"] == ["d4"]


def test_a_daily_game_waits_for_days_and_is_drawn_by_agreement(server, pair):
    path, white, black = pair("daily")
    for person, uci in [(white, "e2e4"), (black, "c7c5")]:
        person.socket.close()
        server.advance(2 * DAY)
        move(person, path, uci)
    black.post(f"{path}/offers", kind="draw")
    match = white.post(f"{path}/offers", kind="draw")
    assert (match["ended_by"], match["places"]) == ("agreement", [1, 1])
    assert white.get(f"{path}/replay")["frames"][-1]["view"]["played"] == ["e4", "c5"]


def test_a_bot_answers(server):
    with ExitStack() as closing:
        person = Remote(server, closing)
        path = f"/matches/{person.post('/matches', mode='practice', level='hard')['id']}"
        move(person, path, person.asked()["you"]["moves"][0])
        assert len(person.asked()["view"]["played"]) >= 2
    assert "auto-play" not in server.errors


def square(person, name):
    return person.region("Board").locator(f".squares [aria-label^={name}]")


def centre(person, name):
    box = square(person, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap(person, uci):
    person.sees("Your turn")
    square(person, uci[:2]).tap()
    square(person, uci[2:]).tap()


def drag(person, uci):
    person.sees("Your turn")
    square(person, uci[:2]).drag_to(square(person, uci[2:]))


def drag_by_finger(person, uci):
    person.sees("Your turn")
    start, end, device = (
        centre(person, uci[:2]),
        centre(person, uci[2:]),
        person.context.new_cdp_session(person.page),
    )
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_two_phones_play_to_mate_by_tap_drag_and_keyboard(visit):
    people = [visit(name, viewport=PHONE, touch=True) for name in ("Ada", "Bekzat")]
    for person in people:
        person.api("/tickets", {"mode": "blitz"})
    for person in people:
        person.sit()
    white, black = sorted(people, key=lambda person: person.match()["you"]["seat"])
    for person, own, far in [(white, "e1", "e8"), (black, "e8", "e1")]:
        assert centre(person, own)["y"] > centre(person, far)["y"]
        assert square(person, "a1").bounding_box()["width"] >= 40

    square(white, "e2").tap()
    expect(white.button("legal move")).to_have_count(2)
    square(white, "e4").tap()
    drag_by_finger(black, "d7d5")
    drag(white, "e4d5")
    black.sees("Your turn")
    black.tab_to(square(black, "d5"))
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter"):
        black.page.keyboard.press(key)
    for play, person, uci in [(tap, white, "d5c6"), (drag, black, "d8d7"), (tap, white, "c6b7")]:
        play(person, uci)
    tap(black, "d7d8")
    tap(white, "b7a8")
    white.finds_no_barrier()
    white.button("knight", exact=True).tap()
    expect(black.button("a8, white knight")).to_be_visible()
    for person, uci in [(black, "f7f6"), (white, "a2a3"), (black, "b8d7"), (white, "a3a4"), (black, "g7g5")]:
        tap(person, uci)
    tap(white, "d1h5")
    black.sees("Checkmate")
    expect(black.button("e8, black king, in check")).to_be_visible()
    expect(black.page.get_by_role("list", name="Moves")).to_contain_text("bxa8=N")
    assert white.match()["places"] == [1, 2]
