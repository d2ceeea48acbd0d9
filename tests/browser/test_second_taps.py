from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def lose_the_answer(route):
    route.fetch()
    route.abort()


# The second tap is made by the page itself, at the instant of the change, so that no load can make it late.
TAP_WHEN_REPLACED = """(button) => new Promise((resolve) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = { clientX: x + width - 20, clientY: y + height / 2, detail: 1, bubbles: true };
    const tap = () => button.dispatchEvent(new MouseEvent("click", at));
    const label = button.textContent;
    tap();
    const observer = new MutationObserver(() => {
        if (button.textContent === label) return;
        observer.disconnect();
        resolve(tap());
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
})"""


def test_a_second_tap_keeps_a_friend_and_a_second_gift_is_paid(server, visit):
    giver, friend = visit("Giver", viewport=PHONE), visit("Friend")
    ids = [person.api("/me")["player"]["id"] for person in (giver, friend)]
    admin = {"Authorization": f"Bearer {server.admin_key}"}
    giver.context.request.put(
        f"{server.url}/v1/players/{ids[0]}/purchases/one", headers=admin, data={"coins": 100}
    )
    giver.api("/me/password", {"name": "giver", "password": "a long enough phrase"}, "PUT")
    friend.api(f"/me/friends/{ids[0]}", method="PUT")
    giver.page.goto(f"{server.url}/#/friends")
    giver.button("Friend").first.click()
    card = giver.page.get_by_role("dialog")
    removals = []
    giver.page.on("request", lambda request: request.method == "DELETE" and removals.append(request.url))
    card.get_by_role("button", name="Accept").evaluate(TAP_WHEN_REPLACED)
    expect(card).to_contain_text("You are friends")

    def give(lost):
        card.get_by_label("Coins to give").fill("20")
        if lost:
            giver.page.route("**/gifts/*", lose_the_answer, times=1)
        giver.button("Give", exact=True).click()

    giver.expected_errors.append("ERR_FAILED")
    giver.button("Give coins").click()
    give(lost=True)
    giver.button("Try again").click()
    giver.sees("You gave 20 coins")
    giver.button("Give coins").click()
    give(lost=True)
    giver.button("Make another gift").click()
    give(lost=False)
    giver.sees("You gave 20 coins")
    assert friend.api(f"/players/{ids[1]}/wallet")["coins"] == 60

    assert removals == []
    card.get_by_role("button", name="Remove").click()
    expect(card.get_by_role("button", name="Add friend")).to_be_visible()
