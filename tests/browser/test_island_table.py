import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.visitor import PHONE, attempts

RESOURCES = ["wood", "brick", "wool", "grain", "ore"]


@pytest.fixture(scope="module")
def island(browser, tmp_path_factory):
    """Ranked 1v1 is open to all. In Practice for two, small hands trade and discard, and nobody wins."""
    changes = {
        ", requires = { matches = 1, players = [2] }": "",
        "{ 2 = { target = 15, safe_cards = 9, robber_spares = 2 } }": (
            "{ 2 = { target = 30, safe_cards = 2, bank_rate = 2, bank = 99 } }"
        ),
    }
    with hall(tmp_path_factory.mktemp("island"), changes) as running:
        yield running


def prompted(*people):
    """Someone who has a move, with the match as they see it and the kinds of move on offer."""
    for _ in attempts("a prompt", 20):
        asked = [(person, match) for person in people if (match := person.match())["you"]["moves"]]
        if asked:
            break
    person, match = asked[0]
    return person, match, {move["type"] for move in match["you"]["moves"]}


def post(person, match, move=None):
    """Sets the scene. The first move on offer is the one that spends nothing."""
    you = match["you"]
    person.api(f"/matches/{person.match_id}/moves", {"ask": you["ask"], "move": move or you["moves"][0]})


def spots(person, piece):
    return person.button(re.compile(f"^{piece} (by|on|between) "))


def pile(person, row, name):
    return person.page.get_by_role("group", name=row).get_by_role("button", name=name)


def own_pieces(person):
    view = person.match()["view"]
    return view["board"]["pieces"][view["seat"]]


def shows_hand(person, hand):
    cards = person.page.get_by_role("list", name="Your hand").get_by_role("listitem")
    expect(cards).to_have_text([f"{count} {name}" for count, name in zip(hand, RESOURCES, strict=True)])


def swapped(hand, give, take, rate=1):
    return [count - rate * (kind == give) + (kind == take) for kind, count in enumerate(hand)]


def play_opening(clicker, typist):
    for _ in range(8):
        person, match, (piece,) = prompted(clicker, typist)
        marked = spots(person, piece.capitalize())
        expect(marked).to_have_count(len(match["you"]["moves"]))
        if person is clicker:
            marked.nth(marked.count() // 2).click()
            person.button("Build here").click()
        else:
            for key in ("ArrowDown", "Enter", "Enter"):
                person.page.keyboard.press(key)
        person.await_move_taken(match)


def trade_between(people):
    for _ in attempts("two hands that can trade"):
        offerer, match, kinds = prompted(*people)
        (partner,) = set(people) - {offerer}
        ours, theirs = match["view"]["hand"], partner.match()["view"]["hand"]
        swaps = [(a, b) for a, b in product(range(5), repeat=2) if a != b and ours[a] and theirs[b]]
        if "end_turn" in kinds and swaps:
            break
        post(offerer, match)
    give, take = swaps[0]
    shows_hand(offerer, ours)
    expect(offerer.button("Trade", exact=True)).to_be_enabled()
    offerer.page.keyboard.press("t")
    offerer.choose("Players")
    pile(offerer, "You give", f"Add {RESOURCES[give]}").click()
    pile(offerer, "You get", f"Add {RESOURCES[take]}").click()
    offerer.finds_no_barrier()
    offerer.button("Make the offer").click()
    offer = partner.page.get_by_role("dialog", name="Offer from")
    expect(offer).to_contain_text(re.compile(f"You give +1 {RESOURCES[take]}You get +1 {RESOURCES[give]}"))
    expect(offer.locator(".terms small").first).to_have_css("font-size", "12px")
    partner.finds_no_barrier()
    partner.button("Accept", exact=True).click()
    offerer.button("Accepted: trade").click()
    shows_hand(offerer, swapped(ours, give, take))
    shows_hand(partner, swapped(theirs, take, give))
    expect(partner.page.get_by_role("log")).to_contain_text("gave you")


def close_tab(server, leaver, stayer):
    leaver.page.close()
    for _ in attempts("the seat to be left"):
        server.advance(1)
        if leaver.presence() == "left":
            break
    expect(stayer.region("Opponent Leaver")).to_contain_text("Auto-play")
    stayer.sees(re.compile(r"Leaver.* is away, and loses in 2:\d\d"))


def test_a_ranked_duel_goes_from_the_search_through_a_trade_and_a_reconnection_to_a_forfeit(island, visit):
    people = stayer, leaver = visit("Stayer", at=island), visit("Leaver", at=island)
    for person in people:
        person.choose("Island")
        person.button("Ranked, 1v1").click()
    for person in people:
        person.sit()
        expect(person.button(re.compile("^(Leave|Resign)$"))).to_have_count(0)

    play_opening(stayer, leaver)
    trade_between(people)

    close_tab(island, leaver, stayer)
    leaver.open_tab(stayer.page.url)
    leaver.sit()
    expect(stayer.page.get_by_text("is away")).to_have_count(0)
    expect(stayer.region("Opponent Leaver")).not_to_contain_text("Auto-play")
    shows_hand(leaver, leaver.match()["view"]["hand"])

    close_tab(island, leaver, stayer)
    island.advance(180)
    result = stayer.region("Match result")
    expect(result).to_contain_text("Victory")
    expect(result).to_contain_text("forfeited the match")
    expect(result).to_contain_text("1,579")
    stayer.finds_no_barrier()


def settle_with_a_slip(person, match):
    """A tap beside a spot picks it, and nothing is built until that is confirmed."""
    corners = spots(person, "Settlement")
    box = corners.first.bounding_box()
    person.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] - 8)
    expect(corners.first).to_have_attribute("aria-pressed", "true")
    middle = len(match["you"]["moves"]) // 2
    corners.nth(middle).tap()
    assert own_pieces(person)["settlements"] == []
    person.button("Build here").tap()
    person.await_move_taken(match)
    assert own_pieces(person)["settlements"] == [match["you"]["moves"][middle]["corner"]]


def build_road(person, match):
    person.button("Build a road").tap()
    spots(person, "Road").first.tap()
    person.button("Build here").tap()
    person.await_move_taken(match)
    first = next(move for move in match["you"]["moves"] if move["type"] == "road")
    assert own_pieces(person)["roads"][-1] == first["edge"]


def trade_with_bank(person, match):
    trade = next(move for move in match["you"]["moves"] if move["type"] == "bank_trade")
    give, take = RESOURCES[trade["give"]], RESOURCES[trade["take"]]
    person.button("Trade", exact=True).tap()
    pile(person, "You give", give).tap()
    pile(person, "You get", take).tap()
    person.button(f"Trade 2 {give} for 1 {take}").tap()
    shows_hand(person, swapped(match["view"]["hand"], trade["give"], trade["take"], rate=2))


def discard(person, match):
    cards = match["you"]["moves"][0]["cards"]
    expect(person.button(f"Choose {sum(cards)} more")).to_be_disabled()
    for name, count in zip(RESOURCES, cards, strict=True):
        for _ in range(count):
            person.button(f"Add {name}").tap()
    person.finds_no_barrier()
    person.button("Discard", exact=True).tap()
    person.await_move_taken(match)
    assert {"type": "discarded", "seat": match["you"]["seat"], "count": sum(cards), "cards": cards} in (
        person.match()["view"]["log"]
    )


def move_robber(person, match):
    moves = match["you"]["moves"]
    move = max(moves, key=lambda move: move["victim"] is not None)
    spots(person, "Robber").nth(moves.index(move)).tap()
    person.button("Move it here" if move["victim"] is None else re.compile("^Rob Bot")).tap()
    person.await_move_taken(match)
    assert person.match()["view"]["board"]["robber"] == move["hex"]


def toward_a_road(match):
    hand = match["view"]["hand"]
    trades = (move for move in match["you"]["moves"] if move["type"] == "bank_trade")
    return next((move for move in trades if move["take"] < 2 and not hand[move["take"]]), None)


def test_practice_is_played_by_touch_on_a_small_phone(island, visit):
    person = visit("Thumbs", viewport=PHONE, touch=True, at=island)
    person.choose("Island")
    person.button("Practice").tap()
    person.choose("2")
    person.button("Start", exact=True).tap()
    person.sit()
    settle_with_a_slip(person, prompted(person)[1])

    untried = {"discard": discard, "robber": move_robber, "road": build_road, "bank_trade": trade_with_bank}
    for _ in attempts("a chance of every kind of move"):
        _, match, kinds = prompted(person)
        if match["view"]["turn_number"] == 0:
            post(person, match, match["you"]["moves"][len(match["you"]["moves"]) // 2])
        elif kind := next((kind for kind in untried if kind in kinds), None):
            shows_hand(person, match["view"]["hand"])
            untried.pop(kind)(person, match)
        elif untried or "roll" not in kinds:
            post(person, match, toward_a_road(match) if "road" in untried else None)
        else:
            break

    person.sees("Your turn: roll")
    person.button("Build a city").tap(force=True)
    person.sees("Roll the dice first")
    assert person.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(person.button("Roll", exact=True)).to_be_in_viewport(ratio=1)
