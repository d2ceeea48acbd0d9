import pytest
from playwright.sync_api import expect

from tests.browser.test_rooms import open_room, seat, type_code
from tests.browser.test_tournaments import MINUTE, announce
from tests.browser.visitor import PHONE, play_out

# The page makes the second tap itself, at the instant when Cancel appears, so that no load can make it late.
TAP_TWICE = """(button, at) => new Promise((resolve) => {
    const tap = (on) => on.dispatchEvent(new MouseEvent("click", { ...at, detail: 1, bubbles: true }));
    tap(button);
    const observer = new MutationObserver(() => {
        const cancel = document.querySelector(".search-cancel button");
        if (!cancel) return;
        observer.disconnect();
        resolve(tap(cancel));
    });
    observer.observe(document.body, { subtree: true, childList: true });
})"""


@pytest.fixture
def server(short_hall):
    return short_hall


def test_cancel_stays_in_reach_and_a_double_tap_on_play_again_keeps_the_search(server, visit):
    first, second = visit("First", viewport=PHONE), visit("Second")
    first.button("Ranked").click()
    first.sees("1 of 4 seats taken")
    server.advance(60)
    first.sees("This is taking a while")
    expect(first.button("Cancel search")).to_be_in_viewport(ratio=1)
    first.finds_no_barrier()
    first.button("Cancel search").click()

    for person in (first, second):
        person.choose("Tiles")
        person.button("Ranked").click()
        if person is first:
            first.sees("Finding an opponent")
            box = first.button("Cancel search").bounding_box()
    for person in (first, second):
        person.sit()
    play_out(server, first, second)
    at = {"clientX": box["x"] + box["width"] / 2, "clientY": box["y"] + box["height"] / 2}
    cancels = []
    first.page.on("request", lambda request: request.method == "DELETE" and cancels.append(request.url))
    first.button("Play again").evaluate(TAP_TWICE, at)
    first.sees("Finding an opponent")
    assert (first.api("/me")["ticket"] is not None, cancels) == (True, [])


def test_a_host_is_asked_before_losing_the_room_and_a_newcomer_pastes_its_link(server, visit):
    host, other = visit("Host", viewport=PHONE), visit("Other")
    link, code = open_room(host, "Tiles")
    seat(host, 2).get_by_role("button", name="Add a bot").click()
    host.sees("Start when everyone is here")
    host.button("Start the match").click()
    host.sit()
    play_out(server, host)
    host.button("Back to the room").click()
    expect(host.link("Replay the last match")).to_be_visible()

    other_link, other_code = open_room(other, "Tiles")
    host.page.goto(f"{server.url}/#/rooms")
    host.choose("All games")
    host.page.get_by_role("listitem").filter(has_text="Other").get_by_role("button", name="Watch").click()
    host.sees("Your room will close")
    host.finds_no_barrier()
    host.button("Cancel").click()
    host.page.goto(other_link)
    host.button("Stay in my room").click()
    host.page.goto(server.url)
    host.button("Ranked").click()
    host.sees(f"Leave room {code}?")
    host.button("Cancel").click()
    host.button("Back to your room").click()

    other.page.goto(f"{server.url}/#/rooms")
    type_code(other, f"{server.url}/#/games")
    other.sees("That link is not an invitation")
    type_code(other, f"Come and play: {link}")
    other.sees(f"Leave room {other_code}?")
    other.expected_errors.append("status of 403")
    with other.page.expect_response(f"**/matches/{host.match_id}"):
        other.button("Leave and join").click()
    other.api("/me", {"name": "Renamed"}, "PATCH")
    for person in (host, other):
        expect(seat(person, 3)).to_contain_text("Renamed")
    expect(other.link("Replay the last match")).to_have_count(0)
    for person in (host, other):
        person.api(f"/rooms/{code}/leave", {})


def test_a_team_forms_by_a_pasted_link_and_a_cancelled_tournament_offers_no_watch(server, visit):
    link = announce(server, "court-knockout", "Pairs")
    captain, mate = visit("Captain", link=link), visit("Mate", link=link, viewport=PHONE)
    captain.button("Found a team").click()
    mate.page.get_by_label("Team code").fill(captain.page.get_by_label("Invitation link").input_value())
    mate.button("Join a team").click()
    expect(captain.region("Your part")).to_contain_text("Mate")
    mate.button("Withdraw").click()
    captain.sees("Pairs: your team is a player short")

    link = announce(server, "tiles-knockout", "Singles")
    path = f"/tournaments/{link.rsplit('/', 1)[1]}"
    server.advance(5 * MINUTE)
    for person in (captain, mate):
        person.api(f"{path}/register", {})
    server.advance(15 * MINUTE - 1)
    code = mate.api("/rooms", {"mode": "tiles-room"})["code"]
    captain.api(f"/rooms/{code}/join", {})
    mate.api(f"/rooms/{code}/start", {})
    for person in (captain, mate):
        person.sit()
    server.advance(1)
    mate.sees("Singles: your match is due")
    play_out(server, captain, mate)
    expect(mate.page.get_by_text("your match is due")).to_have_count(0)
    for person in (captain, mate):
        person.match_id = person.api("/me")["match"]
        expect(person.page).to_have_url(f"{server.url}/#/table/{person.match_id}")
    admin = {"Authorization": f"Bearer {server.admin_key}"}
    assert captain.context.request.delete(f"{server.url}/v1{path}", headers=admin).ok
    play_out(server, captain, mate)
    mate.button("Back to the tournament").click()
    expect(mate.link("Replay Captain against Mate")).to_be_visible()
    expect(mate.link("Watch")).to_have_count(0)


def test_a_searcher_who_takes_a_seat_is_told_that_the_search_has_ended(visit):
    host = visit("Host", viewport=PHONE)
    host.button("Ranked").click()
    host.sees("1 of 4 seats taken")
    host.page.go_back()
    _, code = open_room(host)
    host.sees("You took a seat, so your search has ended")
    assert host.api("/me")["ticket"] is None
    host.api(f"/rooms/{code}/leave", {})
