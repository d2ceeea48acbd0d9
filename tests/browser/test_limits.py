import json
from contextlib import ExitStack

from playwright.sync_api import expect

from ladderhall.api.middleware.rate_limits import SOCKETS_PER_PLAYER
from tests.browser.visitor import TEST_CLOCK
from tests.fixtures.remote import open_socket, receive
from tests.fixtures.server import Server


def test_a_short_wait_is_sat_out_and_a_long_one_is_explained(visit):
    visitor, waits = visit(), ["600", "1"]
    visitor.expected_errors.append("429")

    def refuse(route):
        if not waits:
            return route.continue_()
        return route.fulfill(
            status=429, headers={"Retry-After": waits.pop(0)}, body="<h1>A proxy's page</h1>"
        )

    visitor.page.route("**/v1/guests", refuse)
    visitor.button("Enter the hall").click()
    visitor.sees("Too many requests. Try again in a moment.")
    visitor.enter("Patient")
    assert waits == []


def test_a_tab_too_many_is_told_why(visit, server):
    visitor = visit("Many Tabs")
    with ExitStack() as closing:
        for _ in range(SOCKETS_PER_PLAYER - 1):
            socket = closing.enter_context(open_socket(server))
            socket.send(json.dumps({"type": "hello", "token": visitor.token}))
            receive(socket, "welcome")
        visitor.open_tab()
        expect(visitor.page.get_by_role("alert").first).to_contain_text("Close another tab or device.")


def test_a_page_of_an_allowed_origin_can_play_and_another_cannot(browser, server, tmp_path):
    script = """async (hall) => {
        const { token } = await (await fetch(`${hall}/v1/guests`, { method: "POST" })).json();
        const me = await fetch(`${hall}/v1/me`, { headers: { Authorization: `Bearer ${token}` } });
        const socket = new WebSocket(`${hall.replace("http", "ws")}/v1/socket`);
        socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token }));
        return [me.status, await new Promise((heard) => (socket.onmessage = ({ data }) => heard(data)))];
    }"""
    with (
        Server(tmp_path, *TEST_CLOCK, "--allowed-origins", server.url) as hall,
        # The shared server stands in for the other site, whose policy would be its own affair.
        browser.new_context(bypass_csp=True) as context,
    ):
        page = context.new_page()
        page.goto(server.url)
        assert page.evaluate(script, hall.url) == [200, '{"type":"welcome"}']
        page.goto(hall.url)
        assert (
            page.evaluate(f"(hall) => ({script})(hall).catch((error) => error.name)", server.url)
            == "TypeError"
        )
