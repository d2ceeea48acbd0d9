import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, TEST_CLOCK
from tests.fixtures.server import Server

pytest.importorskip("pyspiel", reason="OpenSpiel is in the dev group: run uv sync")

MANUAL = Path(__file__).parents[2] / "docs" / "guides" / "openspiel.md"


@pytest.fixture(scope="module")
def chess(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chess")
    (folder / "chess.toml").write_text(re.search(r"```toml.*?\n(.*?)```", MANUAL.read_text(), re.S)[1])
    with Server(folder, *TEST_CLOCK, "--rulebook", "chess.toml") as running:
        yield running


def test_the_manuals_chess_is_played_ranked(chess, visit):
    people = visit("Ada", at=chess), visit("Bekzat", at=chess, viewport=PHONE)
    for person in people:
        person.button("Ranked").click()
    for person in people:
        person.sit()
    for move in ("f3", "e5", "g4", "Qh4#"):
        mover = next(person for person in people if person.match()["you"]["moves"])
        before = mover.match()
        expect(mover.region("View")).to_contain_text("a b c d e f g h")
        expect(mover.region("View")).not_to_contain_text("record")
        mover.button(move, exact=True).click()
        mover.await_move_taken(before)
    expect(mover.region("Match result")).to_contain_text("1,216")
