"""Less motion for those who ask, and whole errands by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments import announce


@pytest.fixture
def server(short_hall):
    return short_hall


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_the_search_moves_unless_less_motion_is_asked_for(visit, motion, moves):
    person = visit("Still", motion=motion)
    person.button("Ranked").click()
    person.sees("seats taken")
    assert person.page.evaluate("document.getAnimations().length > 0") == moves


def test_a_room_is_opened_filled_and_started_by_keyboard(visit):
    host = visit("Keys")
    host.tab_to(host.page.get_by_role("radio", name="Court"))
    host.page.keyboard.press("ArrowRight")
    expect(host.button("AI battle")).to_be_visible()
    host.press(host.button("Rooms"))
    host.press(host.button("Create a room"))
    host.tab_to(host.page.get_by_role("radio", name="Listed", exact=True))
    host.page.keyboard.press("ArrowRight")
    host.finds_no_barrier()
    host.press(host.button("Open the room"))
    seat = host.page.get_by_role("listitem", name="Seat 2")
    host.sees("unlisted")
    host.press(seat.get_by_role("button", name="Add a bot"))
    expect(seat).to_be_focused()
    host.finds_no_barrier()
    host.press(host.button("Start the match"))
    host.sit()


def test_a_tournament_is_entered_and_left_by_keyboard(server, visit):
    person = visit("Tabs", link=announce(server, "tiles-knockout", "Key Cup"))
    person.press(person.button("Register"))
    person.sees("You are registered")
    expect(person.region("Your part")).to_be_focused()
    person.finds_no_barrier()
    person.press(person.button("Withdraw"))
    person.sees("Take part")
