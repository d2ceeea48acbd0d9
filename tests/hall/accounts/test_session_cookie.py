from http.cookies import SimpleCookie

import pytest

from tests.fixtures.harness import Caller, refusal

NAME = "__Host-ladderhall"


def send(harness, method, token=None, cookie=None, origin="https://hall"):
    headers = {
        "Authorization": token and f"Bearer {token}",
        "Cookie": cookie and f"{NAME}={cookie}",
        "Origin": origin,
    }
    harness.http.cookies.clear()
    return harness.run(
        harness.http.request(method, "/session", headers={k: v for k, v in headers.items() if v})
    )


def cookie_of(reply):
    [morsel] = SimpleCookie(reply.headers["set-cookie"]).values()
    return morsel


def test_the_cookie_is_hidden_from_scripts_and_only_gives_the_token_back(harness):
    token = harness.guest(online=False).token
    cookie = cookie_of(send(harness, "PUT", token))
    assert (cookie.key, cookie["httponly"], cookie["secure"], cookie["path"]) == (NAME, True, True, "/")
    assert (cookie["samesite"], int(cookie["max-age"])) == ("lax", 400 * 24 * 3600)
    assert send(harness, "POST", cookie=cookie.value).json() == {"token": token}
    assert harness.run(harness.http.get("/me", headers={"Cookie": f"{NAME}={token}"})).status_code == 401


@pytest.mark.parametrize("origin", ["https://other.example", "https://sub.hall", "null", None])
def test_no_other_site_can_read_set_or_clear_it(harness, origin):
    token = harness.guest(online=False).token
    for method in "POST", "PUT", "DELETE":
        reply = send(harness, method, token, token, origin)
        assert (refusal(reply), "set-cookie" in reply.headers) == ((403, "forbidden"), False)


@pytest.mark.parametrize("end", ["/me/token", "/me/tokens", "/me"])
def test_a_cookie_whose_token_has_ended_is_cleared(harness, end):
    person = harness.guest(online=False)
    person.call("DELETE", end)
    reply = send(harness, "POST", cookie=person.token)
    assert (reply.json(), cookie_of(reply)["max-age"]) == ({"token": None}, "0")


def test_keys_and_minted_tokens_get_no_cookie(harness):
    harness.admin.send("PUT", "/players/ana", json={"name": "Ana"})
    minted = Caller(harness, harness.admin.post("/players/ana/tokens", seconds=60)["token"])
    for caller in minted, harness.admin:
        assert refusal(send(harness, "PUT", caller.token)) == (403, "forbidden")
