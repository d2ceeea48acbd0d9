import re

from playwright.sync_api import expect

from tests.browser.visitor import attempts


def test_a_refused_name_is_explained_and_none_at_all_will_do(visit):
    person = visit()
    person.expected_errors.append("status of 422")
    nickname = person.page.get_by_label("Nickname")
    nickname.fill("x" * 25)
    person.button("Enter the hall").click()
    expect(nickname).to_have_accessible_description(re.compile("24"))

    person.enter("")
    person.sees("Guest")


def erase_storage(person):
    """As Safari does after seven days without a visit."""
    person.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    person.page.reload()


def await_cookies(person, count):
    for _ in attempts(f"{count} cookies", 15):
        if len(cookies := person.context.cookies()) == count:
            break
    return cookies


def test_a_guest_outlasts_the_erasure_of_storage_until_they_sign_out(visit):
    person = visit("Dormouse")
    await_cookies(person, 1)
    # A guest from before there was a cookie.
    person.context.clear_cookies()
    person.page.reload()
    assert await_cookies(person, 1)[0]["httpOnly"]

    person.expected_errors.append("status of 503")
    person.page.route("**/v1/session", lambda route: route.fulfill(status=503), times=1)
    erase_storage(person)
    person.sees("The hall is out of reach")
    person.link("Profile").click()
    expect(person.page.get_by_label("Nickname", exact=True)).to_have_value("Dormouse")

    person.button("Sign out").click()
    person.page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    await_cookies(person, 0)
    person.page.reload()
    person.enter("Revoked")
    await_cookies(person, 1)
    person.context.request.delete(
        f"{person.server.url}/v1/me/tokens", headers={"Authorization": f"Bearer {person.token}"}
    )
    person.token = None
    person.sees("You are signed out")
    await_cookies(person, 0)


def test_a_token_handed_to_a_tab_does_not_replace_the_guests_cookie(visit):
    guest, other = visit("Owner"), visit("Handed")
    await_cookies(guest, 1)
    guest.open_tab(f"{guest.server.url}/#/profile?token={other.token}")
    expect(guest.page.get_by_label("Nickname", exact=True)).to_have_value("Handed")
    erase_storage(guest)
    expect(guest.page.get_by_label("Nickname", exact=True)).to_have_value("Owner")


def test_a_token_from_another_hall_leads_to_a_fresh_start(visit):
    person = visit()
    person.page.evaluate("localStorage.setItem('ladderhall.token', 'from-another-hall')")
    person.page.reload()
    person.button("Start afresh").click()
    person.enter("Newcomer")
    assert person.api("/me")["player"]["name"] == "Newcomer"
