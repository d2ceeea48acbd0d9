"""A player who is looking at something else: another tab, or another screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.halls import hall
from tests.browser.visitor import attempts

# A driven browser never hides a tab, so this does to the page what Chromium does to one long hidden.
# It also has a phone's Notification, which cannot be constructed, and
# keeps the sockets where a test can cut them.
BACKGROUND = """
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
for (const name of ["setTimeout", "setInterval"]) {
  const set = window[name];
  window[name] = (run, ms) => set(run, document.hidden ? Math.max(ms ?? 0, 60_000) : ms);
}
window.Notification = class {
  static permission = "default";
  static requestPermission = async () => (this.permission = "granted");
  constructor() { throw new TypeError("Illegal constructor") }
};
PushManager.prototype.subscribe = () => Promise.reject(new Error("No push service"));
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("message", ({ data }) => (this.answered ||= JSON.parse(data).type === "pong"));
  }
};
"""
# The headless browser has no notification tray, so this is one, inside the service worker.
TRAY = """() => {
  Object.assign(self, { tray: [], broughtForward: [] });
  const close = () => tray.pop();
  registration.showNotification = async (title, { data }) => tray.push({ title, data, close });
  registration.getNotifications = async () => tray;
  WindowClient.prototype.focus = async function () { broughtForward.push(this.id) };
  clients.openWindow = async (url) => broughtForward.push(url);
  self.tap = (data) => new Promise((waitUntil) => {
    const notification = { data, close() {} };
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
  }).then(() => broughtForward.pop());
}"""


@pytest.fixture(scope="module")
def open_hall(browser, tmp_path_factory):
    with hall(
        tmp_path_factory.mktemp("open"), {", requires = { matches = 1, players = [2] }": ""}
    ) as running:
        yield running


@pytest.fixture
def pair(visit, open_hall):
    first, second = visit("First", at=open_hall), visit("Second", at=open_hall)
    first.page.add_init_script(BACKGROUND)
    first.page.reload()
    for person in (first, second):
        person.choose("Island")
    first.button("Ranked, 1v1").click()
    first.sees("Finding an opponent")
    return first, second


def cut_socket(person):
    """Returns once the page has dialled again and had a ping answered."""
    person.page.evaluate("sockets[0].close()")
    for _ in attempts("a new socket's ping", 15):
        if person.page.evaluate("sockets[1]?.answered"):
            return


def await_tray(worker, count):
    for _ in attempts(f"{count} notifications", 15):
        if len(tray := worker.evaluate("tray.map(({ title, data }) => ({ title, data }))")) == count:
            break
    return tray


def test_a_search_outlasts_a_throttled_tab_and_its_match_is_announced(open_hall, pair):
    away, other = pair
    assert away.page.evaluate("Notification.permission") == "default"
    with away.context.expect_event("serviceworker") as started:
        away.button("Notify me").click()
    worker = started.value
    worker.evaluate(TRAY)
    away.sees("will be notified")
    assert len(away.page.evaluate("navigator.locks.query()")["held"]) == 1

    away.page.evaluate("setHidden(true)")
    cut_socket(away)
    open_hall.advance(8 * 60)
    assert away.api("/me")["ticket"] is not None

    other.button("Ranked, 1v1").click()
    expect(away.page).to_have_title(re.compile(r"^Match found! Return within \d:\d\d"))
    (shown,) = await_tray(worker, 1)
    assert shown["title"] == "Match found"
    assert worker.evaluate("(data) => tap(data)", shown["data"]) == shown["data"]["tab"]
    assert worker.evaluate("(data) => tap(data)", shown["data"] | {"tab": "closed"}) == away.page.url

    away.page.evaluate("setHidden(false)")
    away.sit()
    expect(away.page).not_to_have_title(re.compile("Match found|Return"))
    await_tray(worker, 0)
    assert away.page.evaluate("caches.keys()") == []


def test_another_screen_starts_the_countdown_and_going_back_ends_it(open_hall, pair):
    wanderer, stayer = pair
    stayer.button("Ranked, 1v1").click()
    wanderer.sit()

    def await_counting(expected):
        for _ in attempts(f"the countdowns to number {expected}", 10):
            if sum(seat["forfeits_at"] is not None for seat in wanderer.match()["seats"]) == expected:
                return

    await_counting(0)
    wanderer.page.goto(f"{open_hall.url}/#/games")
    wanderer.button("Step away").click()
    expect(wanderer.region("Your match")).to_contain_text(re.compile(r"lose your match in (3:00|2:\d\d)"))
    expect(wanderer.page).to_have_title(re.compile("^Return within"))

    # A new socket counts as looking until it says otherwise.
    cut_socket(wanderer)
    await_counting(1)

    wanderer.button("Go back").click()
    wanderer.sit()
    await_counting(0)
    expect(wanderer.region("Your match")).to_have_count(0)
