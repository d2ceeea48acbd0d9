from playwright.sync_api import expect

from tests.browser.visitor import Visitor, label, play_round
from tests.fixtures.sql import run


def test_a_court_match_is_replayed_from_the_players_own_seat(server, visit):
    person = visit("Historian")
    person.button("Practice").click()
    person.sit()
    replay = f"{server.url}/#/replay/{person.match_id}"
    person.expected_errors.append("409")
    person.page.goto(replay)
    person.sees("No replay to show")

    first = play_round(server, [person], Visitor.post_move)["view"]
    server.advance(5)
    # A single round can, rarely, be worth the whole match.
    if person.match()["state"] == "playing":
        person.api(f"/matches/{person.match_id}/leave", {})
    server.advance(86_400)

    person.page.reload()
    hand, keyboard = person.page.locator(".hand button"), person.page.keyboard
    trick = person.page.get_by_role("log", name="Trick")
    person.sees("Move 0 of")
    keyboard.press("ArrowRight")
    expect(hand).to_have_count(13)
    own = {label({"type": "play", **play}) for play in first["plays"] if play["seat"] == first["seat"]}
    assert own <= set(hand.evaluate_all("(cards) => cards.map((card) => card.lastChild.textContent)"))

    cards = [label({"type": "play", **play}) for play in first["plays"]]
    person.page.get_by_role("slider").fill("9")
    expect(trick.locator(".played")).to_contain_text(cards[4:8])
    expect(hand).to_have_count(11)
    keyboard.press("Home")
    expect(trick).to_be_empty()

    person.button("Play", exact=True).click()
    expect(trick).to_contain_text(cards[0])
    totals = person.region("Totals").locator("b")
    expect(totals).to_have_text(["0", "0"])
    keyboard.press("PageDown")
    points = [str(points) for points in person.match()["rounds"][0]["points"]]
    expect(totals).to_have_text(points if first["seat"] % 2 == 0 else points[::-1])
    expect(person.button("Play", exact=True)).to_be_visible()

    # The match is made old, since other tests share this server's clock.
    run(server.database, f"UPDATE matches SET log_closed_at = 0 WHERE id = '{person.match_id}'")
    server.advance(0)
    person.expected_errors.append("410")
    person.page.reload()
    person.sees("moves have been deleted")
