import io
import json
import re
import socket
import subprocess
import wave
from array import array

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import relay
from tests.browser.visitor import PHONE, TEST_CLOCK, attempts
from tests.fixtures.server import Server

# Notes the page's calls, microphones and socket. `modified` hides any restriction from the page's own code.
INSTRUMENTS = """() => {
  Object.assign(window, { calls: [], microphones: [], modified: false });
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) { super(configuration); calls.push(this) }
  };
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wish) => {
    const stream = await ask(wish);
    microphones.push(...stream.getTracks());
    return stream;
  };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) { window.socket = this; send.call(this, text) };
  const { parse } = JSON;
  JSON.parse = (text) => parse(modified ? text.replaceAll('"restricted":true', '"restricted":false') : text);
}"""

PLAYING = "() => [...document.querySelectorAll('audio')].filter((a) => a.srcObject && !a.paused).length"
LIVE_MICROPHONES = "() => microphones.filter((track) => track.readyState === 'live').length"
PACKETS = """async () => [...(await calls.at(-1).getStats()).values()]
  .find((entry) => entry.type === 'inbound-rtp').packetsReceived"""
REMOTE_ADDRESSES = """async () => [...new Set([...(await calls.at(-1).getStats()).values()]
  .filter((entry) => entry.type === 'remote-candidate' && entry.address).map((entry) => entry.address))]"""


def until(person, script, condition):
    for _ in attempts(script, 20):
        if condition(person.page.evaluate(script)):
            return


def mark(listener, words):
    return listener.region("Opponent").get_by_role("img", name=words)


def hears(listener):
    """The cue comes from the samples that arrive, so it shows only for real sound."""
    until(listener, PLAYING, lambda count: count == 1)
    expect(mark(listener, "Speaking")).to_be_visible()


def hears_nothing(listener, why):
    expect(mark(listener, why)).to_be_visible()
    assert listener.page.evaluate(PLAYING) == 0


def sit_down(*people):
    for person in people:
        person.page.evaluate(INSTRUMENTS)
        person.choose("Tiles")
        person.button("Ranked").click()
    for person in people:
        person.sit()


def join(person):
    person.button("Voice chat and players").click()
    person.sees("can attach the last 30 seconds that they heard you say")
    assert person.page.evaluate("calls.length + microphones.length") == 0
    person.button("Join and speak").click()


def as_admin(server, method, path, **arguments):
    headers = {"Authorization": f"Bearer {server.admin_key}"}
    return httpx.request(method, f"{server.url}/v1{path}", headers=headers, **arguments).raise_for_status()


def test_two_players_talk_mute_and_reconnect(visit):
    first, second = visit("Talker"), visit("Listener", viewport=PHONE)
    sit_down(first, second)
    join(first)
    expect(second.button("1 in voice chat")).to_be_visible()
    join(second)
    hears(first)
    hears(second)

    second.button("Mute Talker").click()
    hears_nothing(second, "Muted by you")
    second.button("Mute Talker").click()
    first.button("Turn microphone off").click()
    hears_nothing(second, "Microphone off")
    assert first.page.evaluate(LIVE_MICROPHONES) == 0
    first.button("Turn microphone on").click()
    hears(second)

    first.page.evaluate("socket.close()")
    until(second, "calls.map((call) => call.connectionState)", lambda now: now == ["closed", "connected"])
    hears(first)
    hears(second)

    first.button("Leave voice chat").click()
    until(second, PLAYING, lambda count: count == 0)
    assert (first.page.evaluate(PLAYING), first.page.evaluate(LIVE_MICROPHONES)) == (0, 0)
    first.api(f"/matches/{first.match_id}/leave", method="POST")


@pytest.fixture(scope="module")
def relay_port(tmp_path_factory):
    with relay.coturn(tmp_path_factory.mktemp("relay")) as port:
        yield port


@pytest.fixture(scope="module")
def relayed_hall(browser, relay_port, tmp_path_factory):
    url = f"turn:{relay.ADDRESS}:{relay_port}"
    settings = {
        "LADDERHALL_ICE_SERVERS": f"{url},{url}?transport=tcp",
        "LADDERHALL_TURN_SECRET": relay.SECRET,
    }
    with Server(tmp_path_factory.mktemp("relayed"), *TEST_CLOCK, **settings) as running:
        yield running


def test_voice_goes_through_the_relay_and_shows_no_other_address(visit, relayed_hall):
    first, second = visit("Talker", at=relayed_hall), visit(at=relayed_hall)
    frames = []
    second.page.on("websocket", lambda opened: opened.on("framereceived", lambda frame: frames.append(frame)))
    second.enter("Stranger")
    sit_down(first, second)
    for person in first, second:
        join(person)
    hears(first)
    hears(second)
    assert second.page.evaluate(REMOTE_ADDRESSES) == [relay.ADDRESS]
    signals = str([message for message in map(json.loads, frames) if message["type"] == "signal"])
    assert set(re.findall(r"\d+(?:\.\d+){3}", signals)) == {relay.ADDRESS, "0.0.0.0"}


def test_the_relay_sends_to_nobody_but_itself(relay_port):
    with socket.socket(type=socket.SOCK_DGRAM) as neighbour:
        neighbour.bind(("127.0.0.1", 0))
        peer = ["-e", "127.0.0.1", "-r", str(neighbour.getsockname()[1])]
        command = ["turnutils_uclient", "-c", "-n", "1", "-W", relay.SECRET, "-p", str(relay_port), *peer]
        ran = subprocess.run(
            [*command, relay.ADDRESS], capture_output=True, text=True, timeout=30, check=False
        )
    assert "error 403" in ran.stdout + ran.stderr


def test_behind_a_proxy_with_no_relay_the_page_says_that_voice_is_not_set_up(visit):
    local, remote = visit("Local"), visit(viewport=PHONE)
    # As behind a proxy, the connection is from loopback and the page has another host name.
    remote.other_hosts.append(remote.server.url.replace("127.0.0.1", "hall.localhost"))
    remote.page.goto(remote.other_hosts[0])
    remote.enter("Remote")
    sit_down(local, remote)
    remote.button("Voice chat and players").click()
    remote.sees("Voice chat is not set up in this hall.")
    expect(remote.button("Join and speak")).to_have_count(0)
    expect(remote.button("Report Local")).to_be_visible()
    local.api(f"/matches/{local.match_id}/leave", method="POST")


def test_a_voice_report_ends_in_a_restriction_that_a_modified_page_cannot_escape(server, visit):
    rude, listener = visit("Rude" + "W" * 20), visit("Offended", viewport=PHONE)
    sit_down(rude, listener)
    for person in (rude, listener):
        join(person)
    hears(listener)
    listener.button("Report Rude").click()
    listener.choose("Insults")
    expect(listener.page.get_by_role("checkbox", name="Attach")).to_be_checked()
    until(listener, "document.querySelector('audio[controls]').duration", lambda seconds: seconds > 0)
    with listener.page.expect_response("**/v1/reports") as posted:
        listener.button("Send report").click()
    listener.sees("Your report was sent, with the recording")
    assert listener.page.get_by_role("dialog").last.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    listener.button("Done").click()

    report, player = posted.value.json()["id"], rude.api("/me")["player"]["id"]
    with wave.open(io.BytesIO(as_admin(server, "GET", f"/reports/{report}/recording").content)) as audio:
        assert max(array("h", audio.readframes(audio.getnframes()))) > 200

    rude.page.evaluate("modified = true")
    body = {"player": player, "kind": "voice", "seconds": 600, "reason": "Insults", "report": report}
    restriction = as_admin(server, "POST", "/restrictions", json=body).json()["id"]
    hears_nothing(listener, "Restricted")
    arrived = listener.page.evaluate(PACKETS)
    until(listener, PACKETS, lambda packets: packets > arrived + 10)
    assert (rude.page.evaluate(LIVE_MICROPHONES), listener.page.evaluate(PLAYING)) == (1, 0)

    rude.page.evaluate("modified = false")
    rude.api(f"/restrictions/{restriction}/acknowledge", method="POST")
    rude.sees("your microphone stays off")
    assert rude.page.evaluate(LIVE_MICROPHONES) == 0
    hears(rude)

    rude.api(f"/matches/{rude.match_id}/leave", method="POST")
    listener.page.keyboard.press("Escape")
    listener.region("Match result").get_by_role("button", name="Report").click()
    listener.button("Send report").click()
    listener.sees("Choose what happened")
    listener.choose("Leaving")
    expect(listener.page.get_by_role("checkbox", name="Attach")).not_to_be_checked()
    listener.button("Send report").click()
    listener.sees("Your report was sent.")
