"""The guard on push addresses. Nothing here connects: the resolver and the transport are mocks."""

import asyncio

import httpx
import pytest

from ladderhall.core.notifications.addresses import (
    USUAL_SETTINGS,
    BadPushSetting,
    is_public,
    read_push_settings,
)
from ladderhall.core.refusal import Refusal
from ladderhall.node.events import sender


def allowed(endpoint, settings=USUAL_SETTINGS):
    try:
        settings.require_allowed(endpoint)
    except Refusal:
        return False
    return True


def test_an_endpoint_is_https_at_a_name_on_the_usual_port():
    good = "https://push.example.com/a:b?c=%2f https://Push.Example.com:443/ https://a.xn--p1ai/b"
    bad = r"""
        http://push.example.com/ https://push.example.com:8443/ https://localhost/ https://a.localhost/
        https://db.internal/ https://127.0.0.1/ https://127.1/ https://0x7f.0x1/ https://2130706433/
        https://[::1]/ https://[/ https://a@push.example.com/ https://push.example.com\@b/ https:///a
        https://push.example.com/#a https://pü.example.com/ https://push.example.com./ file:///a
    """
    assert [each for each in good.split() if not allowed(each)] == []
    assert [each for each in [*bad.split(), "", "https://push.example.com/\n"] if allowed(each)] == []


def test_only_the_very_origin_that_the_operator_names_is_trusted():
    settings = read_push_settings({"LADDERHALL_PUSH_TRUSTED_ORIGINS": "http://push.lan:81/"})
    others = ("http://push.lan:811/a", "http://push.lan/a", "http://push.lan:81@other.lan/a")
    assert allowed("http://push.lan:81/a", settings)
    assert not any(allowed(each, settings) or settings.trusts(each) for each in others)
    for name in ("LADDERHALL_PUSH_TRUSTED_ORIGINS", "LADDERHALL_PUSH_CONTACT"):
        with pytest.raises(BadPushSetting, match=name):
            read_push_settings({name: "*"})
    assert read_push_settings({"LADDERHALL_PUBLIC_URL": "https://hall.example"}).contact


def test_which_addresses_are_public():
    private = """
        0.0.0.0 127.0.0.1 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 192.0.0.192
        224.0.0.1 240.0.0.1 ff02::1
        :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1 fd00::1 fe80::1%1 fec0::1
    """
    assert [each for each in private.split() if is_public(each)] == []
    assert all(map(is_public, ["11.0.0.1", "2a00::1", "64:ff9b::b00:1"]))


def test_a_request_goes_only_to_an_address_that_was_checked(monkeypatch):
    answers, asked = [["2a00::1", "11.0.0.1"], ["11.0.0.1", "10.0.0.1"]], []

    async def look_up(_):
        return answers.pop(0)

    def answer(request):
        asked.append((request.url.host, request.headers["host"], request.extensions["sni_hostname"]))
        if ":" in request.url.host:
            raise httpx.ConnectError("No IPv6")
        return httpx.Response(307, headers={"location": "/other"}, stream=httpx.ByteStream(b""))

    async def post_twice():
        own = sender.Sender("test", 1)
        replies = [await own.post("https://push.example/a", lambda: ({}, b""), True) for _ in range(2)]
        await own.close()
        return [reply.error for reply in replies]

    monkeypatch.setattr(sender, "look_up", look_up)
    monkeypatch.setattr(sender.Sender, "_transport", httpx.MockTransport(answer))
    errors = asyncio.run(post_twice())
    assert errors == ["HTTP 307, and redirects are not followed", "Its address is not public"]
    assert asked == [(address, "push.example", "push.example") for address in ("2a00::1", "11.0.0.1")]
