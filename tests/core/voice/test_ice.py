import pytest

from ladderhall.api.middleware.proxies import is_page_on_this_machine
from ladderhall.core.voice.ice import BadIceSetting, read_ice_settings


def read(**settings):
    return read_ice_settings({f"LADDERHALL_{name.upper()}": value for name, value in settings.items()})


def test_a_shared_secret_becomes_a_credential_that_expires():
    settings = read(
        ice_servers="stun:[::1]:3478, turns:localhost?transport=tcp", turn_secret="secret", relay_only="false"
    )
    # printf 44200:lh_a | openssl dgst -sha1 -hmac secret -binary | base64
    credentials = {"username": "44200:lh_a", "credential": "Tp2wm8Uns/1zgF2xvA/YGWA2kz0="}
    assert settings.configuration("lh_a", 1_000_000)["iceServers"] == [
        {"urls": ("stun:[::1]:3478",)},
        {"urls": ("turns:localhost?transport=tcp",), **credentials},
    ]


@pytest.mark.parametrize(
    ("settings", "routes"),
    [
        ({}, ["local", "none"]),
        ({"ice_servers": "stun:localhost"}, ["local", "none"]),
        ({"ice_servers": "turn:localhost", "turn_secret": "secret"}, ["relayed", "relayed"]),
        (
            {"ice_servers": "turn:localhost", "turn_secret": "secret", "relay_only": "true"},
            ["relayed", "relayed"],
        ),
        ({"relay_only": "false"}, ["direct", "direct"]),
    ],
)
def test_voice_is_direct_only_by_choice(settings, routes):
    assert [read(**settings).route(on_this_machine) for on_this_machine in (True, False)] == routes


@pytest.mark.parametrize(
    ("client", "headers", "local"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {"host": "[::1]:8000", "origin": "http://[::1]:8000"}, True),
        ("192.168.1.7", {}, False),
        ("127.0.0.1", {"x-forwarded-for": "127.0.0.1"}, False),
        ("127.0.0.1", {"host": "hall.example", "origin": "http://hall.example"}, False),
        # A proxy that adds no header and puts in a host of its own, with a browser or a program behind it.
        ("127.0.0.1", {"origin": "https://hall.example"}, False),
        ("127.0.0.1", {"origin": None}, False),
    ],
)
def test_a_visitor_behind_a_proxy_on_loopback_is_not_local(client, headers, local):
    headers = {"host": "localhost:8000", "origin": "http://localhost:8000"} | headers
    raw = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    assert is_page_on_this_machine({"client": (client, 50000), "headers": raw}) is local


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ice_servers": "stun:localhost stun://localhost"}, "URL 2 must look like"),
        ({"ice_servers": "stun:localhost:65536"}, "URL 1"),
        ({"ice_servers": "stun:localhost?transport=udp"}, "URL 1"),
        ({"ice_servers": "turn:hall:hidden@localhost"}, "URL 1"),
        ({"ice_servers": "stun:localhost " * 9}, "at most 8"),
        ({"ice_servers": "turn:localhost"}, "needs either"),
        ({"ice_servers": "turn:localhost", "turn_username": "hall"}, "needs either"),
        ({"ice_servers": "turn:localhost", "turn_secret": "hidden", "turn_password": "x"}, "needs either"),
        ({"ice_servers": "turn:localhost", "turn_secret": "hidden\udcff"}, "must be printable"),
        ({"ice_servers": "stun:localhost", "relay_only": "true"}, "RELAY_ONLY needs a turn:"),
        ({"turn_secret": "hidden"}, "TURN_SECRET needs a turn:"),
        ({"relay_only": "maybe"}, "true or false"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(settings, message):
    with pytest.raises(BadIceSetting, match=message) as raised:
        read(**settings)
    assert "hidden" not in str(raised.value)
