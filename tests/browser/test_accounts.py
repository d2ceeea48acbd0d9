import json

import pytest
from playwright.sync_api import expect

from bench.postgres import free_port
from tests.browser.visitor import PHONE, TEST_CLOCK
from tests.fixtures.openid import OpenIdServer
from tests.fixtures.server import Server


def fill(person, **fields):
    for label, value in fields.items():
        person.page.get_by_label(label.replace("_", " "), exact=True).fill(value)


def confirm(person, action):
    person.page.get_by_role("dialog").get_by_role("button", name=action, exact=True).click()


def test_a_password_carries_a_player_to_another_browser_until_they_sign_out_everywhere(visit):
    laptop, phone = visit("Heron"), visit("Passing guest", viewport=PHONE)
    laptop.link("Profile").click()
    laptop.button("Link Password").click()
    fill(laptop, Account_name="grey-heron", New_password="wades at dawn")
    laptop.page.keyboard.press("Enter")
    laptop.sees("Linked as grey-heron")

    phone.link("Profile").click()
    phone.button("Sign in").click()
    phone.sees("You would leave Passing guest behind")
    phone.expected_errors.append("status of 403")
    fill(phone, Account_name="grey-heron", Password="wades at dusk")
    confirm(phone, "Sign in")
    phone.sees("do not go together")
    fill(phone, Password="wades at dawn")
    confirm(phone, "Sign in")
    expect(phone.page.get_by_label("Nickname", exact=True)).to_have_value("Heron")

    phone.button("Sign out everywhere").click()
    confirm(phone, "Sign out")
    expect(phone.button("Enter the hall")).to_be_visible()
    laptop.sees("You are signed out")
    laptop.finds_no_barrier()
    laptop.button("Sign in").click()
    fill(laptop, Account_name="grey-heron", Password="wades at dawn")
    confirm(laptop, "Sign in")
    laptop.sees("Linked as grey-heron")
    laptop.read_token()


def test_a_friend_sees_a_new_name_and_face_and_then_that_the_account_is_gone(visit):
    person, friend = visit("Wren"), visit("Swift")
    person.link("Profile").click()
    fill(person, Nickname="<b>Finch</b>")
    person.choose("Face 3")
    person.button("Save").click()
    person.sees("Saved.")
    face = person.page.locator(".looks .avatar").inner_html()
    person.api(f"/me/friends/{friend.api('/me')['player']['id']}", method="PUT")

    friend.link("Friends").click()
    assert friend.region("Requests").locator(".avatar").inner_html() == face
    friend.button("<b>Finch</b>", exact=True).click()
    confirm(friend, "Accept")
    friend.sees("You are friends")
    confirm(friend, "Close")
    expect(friend.region("Your friends")).to_contain_text("<b>Finch</b>Online")

    with person.page.expect_download() as download:
        person.button("Export").click()
    assert json.loads(download.value.path().read_text())["players"][0]["name"] == "<b>Finch</b>"
    person.button("Delete account").click()
    confirm(person, "Delete for good")
    expect(person.button("Enter the hall")).to_be_visible()
    person.token = None
    friend.page.reload()
    friend.sees("No friends yet")


@pytest.fixture(scope="module")
def openid(browser, tmp_path_factory):
    """A provider that answers as Apple does, by a form, with a hall that uses it."""
    folder, port = tmp_path_factory.mktemp("openid"), free_port()
    with OpenIdServer(folder) as provider:
        hall = Server(folder, *TEST_CLOCK, **provider.settings("APPLE", f"http://127.0.0.1:{port}"))
        hall.port = port
        with hall:
            yield provider, hall


def authorize(person):
    person.page.get_by_placeholder("sub").fill("heron@example.org")
    person.button("Authorize").click()
    person.button("Continue").click()


def test_a_provider_links_and_signs_in_only_the_browser_that_set_out(visit, openid):
    provider, hall = openid
    laptop, phone = visit("Heron", at=hall), visit(at=hall)
    laptop.other_hosts = phone.other_hosts = [provider.url]
    laptop.link("Profile").click()
    laptop.button("Link Apple").click()
    laptop.page.wait_for_url(f"{provider.url}/**")
    # The provider takes each nonce only once.
    phone.page.goto(laptop.page.url.replace("nonce=", "nonce=other"))
    authorize(phone)
    phone.sees("not begun in this browser")
    authorize(laptop)
    laptop.sees("Linked as heron@example.org")

    phone.button("Go back").click()
    phone.button("Sign in").click()
    phone.button("Sign in with Apple").click()
    authorize(phone)
    expect(phone.link("Profile")).to_contain_text("Heron")
