"""Proxies, other origins and the security headers, as `serve` is told of them."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ladderhall.api.middleware.settings import NO_RATES, Admission
from ladderhall.cli.options import BadSetting
from ladderhall.cli.server.access_flags import read_admission
from tests.fixtures.server import Server

SITE = "https://play.example.com"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Allows 20 guests an hour."""
    flags = ["--rate-limits", "0.01", "--trusted-proxies", "127.0.0.1, 10.1.0.0/16"]
    origins = f"{SITE}:443/,capacitor://localhost"
    with Server(tmp_path_factory.mktemp("admission"), *flags, LADDERHALL_ALLOWED_ORIGINS=origins) as running:
        yield running


@pytest.fixture
def http(server, request):
    """Each test comes from an address of its own."""
    own = {"X-Forwarded-For": f"2001:db8:{sum(request.node.name.encode()):x}::1"}
    with httpx.Client(base_url=server.url, headers=own) as client:
        yield client


def guests(client, forwarded):
    replies = [client.post("/v1/guests", headers={"X-Forwarded-For": each}) for each in forwarded]
    return sum(reply.is_success for reply in replies)


def test_behind_a_proxy_each_player_has_their_own_address_and_cannot_forge_another(http):
    assert guests(http, [f"198.51.100.{n}" for n in range(30)]) == 30
    assert guests(http, [f"198.51.100.{n}, 192.0.2.1, 10.1.2.3" for n in range(30)]) == 20
    assert guests(http, [f"nonsense {n}" for n in range(30)]) == 20


def test_a_proxy_that_is_not_named_is_not_believed_and_the_log_says_so_once(tmp_path):
    with Server(tmp_path, "--rate-limits", "0.01") as server, httpx.Client(base_url=server.url) as http:
        assert guests(http, [f"198.51.100.{n}" for n in range(30)]) == 20
        assert (
            "strict-transport-security" not in http.get("/", headers={"X-Forwarded-Proto": "https"}).headers
        )
        assert server.errors.count("--trusted-proxies") == 1


def test_an_allowed_site_may_ask_and_may_read_refusals(http):
    asking = {"Origin": SITE, "Access-Control-Request-Method": "PATCH"}
    allowed = http.options("/v1/me", headers=asking | {"Access-Control-Request-Headers": "authorization"})
    assert (allowed.status_code, allowed.headers["access-control-allow-headers"]) == (200, "authorization")
    refused = [http.get("/v1/me", headers={"Origin": SITE}) for _ in range(40)]
    assert {reply.status_code for reply in refused} == {401, 429}
    assert {reply.headers["access-control-allow-origin"] for reply in [allowed, *refused]} == {SITE}
    assert refused[-1].headers["access-control-expose-headers"] == "Retry-After"


@pytest.mark.parametrize(
    "origin", [f"{SITE}.evil.example", "http://play.example.com", "http://127.0.0.1:1", "null"]
)
def test_another_site_can_neither_read_nor_write_nor_open_a_socket(server, http, origin):
    assert "access-control-allow-origin" not in http.get("/v1/modes", headers={"Origin": origin}).headers
    assert http.post("/v1/guests", headers={"Origin": origin}).json()["code"] == "forbidden"
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/v1/socket", origin=origin, proxy=None)


def test_the_halls_own_page_allowed_sites_and_programs_may_open_a_socket(server):
    for origin in (server.url, SITE, "capacitor://localhost", None):
        with connect(f"ws://127.0.0.1:{server.port}/v1/socket", origin=origin, proxy=None) as socket:
            assert socket.response.status_code == 101


def test_apple_may_post_its_answer_from_its_own_site(http):
    reply = http.post("/v1/providers/apple/callback", headers={"Origin": "https://appleid.apple.com"})
    assert reply.json()["detail"] == "This hall has no such sign-in provider."


def test_every_reply_has_the_security_headers(http):
    page, *others = replies = [
        http.get(path) for path in ("/", "/v1/modes", "/v1/me", "/healthz", "/nothing")
    ]
    for reply in replies:
        policy = reply.headers["content-security-policy"]
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert (reply.headers["x-content-type-options"], reply.headers["referrer-policy"]) == (
            "nosniff",
            "same-origin",
        )
        assert not {"strict-transport-security", "cross-origin-opener-policy"} & set(reply.headers)
    assert "microphone=(self)" in page.headers["permissions-policy"]
    assert (page.headers["cache-control"], {reply.headers["cache-control"] for reply in others}) == (
        "no-cache",
        {"no-store"},
    )
    assert http.get("/", headers={"X-Forwarded-Proto": "https"}).headers["strict-transport-security"]


def test_rates_are_off_on_the_test_clock_unless_asked_for(monkeypatch):
    monkeypatch.setenv("LADDERHALL_PUBLIC_URL", "https://Hall.example.com/")
    assert read_admission(None, None, ["*"]) == Admission(1, (), ("*",), "https://hall.example.com")
    assert (
        read_admission(None, None, None, default_rates="off").rates
        == read_admission("OFF", [], []).rates
        == NO_RATES
    )
    assert read_admission("2.5", None, None, default_rates="off").rates == 2.5


@pytest.mark.parametrize(
    ("given", "default", "capacity"),
    [("off", "on", 1), ("0.5", "on", 1), ("4", "on", 4), ("on", "off", 1), (None, "off", NO_RATES)],
)
def test_only_the_test_clock_does_without_the_overload_limits(given, default, capacity):
    assert read_admission(given, None, None, default).capacity == capacity


@pytest.mark.parametrize(
    ("flag", "values"),
    [
        ("rate-limits", ["0", "-1", "nan", "inf", "fast"]),
        ("trusted-proxies", ["*", "0.0.0.0/0", "::/0", "nginx", "10.0.0.1:80"]),
        ("allowed-origins", ["example.com", f"{SITE}/game", "https://*.example.com", "null"]),
    ],
)
def test_a_bad_setting_is_refused_by_name(flag, values):
    for value in values:
        given = {"rate-limits": None, "trusted-proxies": None, "allowed-origins": None}
        given[flag] = value if flag == "rate-limits" else [value]
        with pytest.raises(BadSetting, match=f"--{flag} "):
            read_admission(*given.values())
