import pytest

from ladderhall.core.voice.sdp import safe_candidate, safe_description

OWN_ADDRESSES = ["192.168.1.7", "198.51.100.7", "2001:db8::7", "annas-laptop"]
HOST = "candidate:1 1 udp 2122260223 192.168.1.7 50000 typ host generation 0"
REFLEXIVE = "candidate:2 1 udp 1686052607 198.51.100.7 50001 typ srflx raddr 192.168.1.7 rport 50000"
RELAYED = "candidate:3 1 UDP 41885439 203.0.113.1 60000 typ relay raddr 198.51.100.7 rport 50001 ufrag a+/b"
NEEDED = [
    "a=group:BUNDLE 0",
    "a=ice-ufrag:a+/b",
    "a=fingerprint:sha-256 AB:CD",
    "a=rtpmap:111 opus/48000/2",
    "a=rtcp-mux",
]
DESCRIPTION = "\r\n".join(
    [
        "v=0",
        "o=anna 46 2 IN IP6 2001:db8::7",
        "s=annas-laptop",
        "m=audio 50001 UDP/TLS/RTP/SAVPF 111",
        "c=IN IP4 198.51.100.7",
        "a=rtcp:50001 IN IP4 198.51.100.7",
        "a=ssrc:1 cname:anna@annas-laptop",
        "a=remote-candidates:1 192.168.1.7 50000",
        "a=not-yet-invented:2001:db8::7",
        *(f"a={candidate}" for candidate in (HOST, REFLEXIVE, RELAYED)),
        *NEEDED,
    ]
)


@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r"])
def test_a_relayed_description_keeps_what_a_call_needs_and_no_address_of_the_players(line_end):
    safe = safe_description(DESCRIPTION.replace("\r\n", line_end), "relayed")
    assert [own for own in [*OWN_ADDRESSES, "50001"] if own in safe] == []
    assert safe.endswith("\r\n".join([f"a={safe_candidate(RELAYED, 'relayed')}", *NEEDED, ""]))


def test_a_relayed_candidate_keeps_only_the_relays_address():
    foundation, rest = safe_candidate(f"{RELAYED} base 192.168.1.7", "relayed").split(" ", 1)
    assert foundation != "candidate:3"
    assert rest == "1 UDP 41885439 203.0.113.1 60000 typ relay raddr 0.0.0.0 rport 9 ufrag a+/b"


@pytest.mark.parametrize(
    ("candidate", "routes"),
    [
        ("", {"relayed", "local", "none"}),
        (RELAYED, {"relayed"}),
        (RELAYED.replace("203.0.113.1", "lookup.example"), set()),
        (f"{RELAYED}\r\na={HOST}", set()),
        (REFLEXIVE, set()),
        (HOST, {"local"}),
        (HOST.replace("192.168.1.7", "1f4712db-ea17-4bcf-a596-105139dfd8bf.local"), {"local"}),
        (HOST.replace("192.168.1.7", "annas-laptop.local"), set()),
        (HOST.replace("192.168.1.7", "2a00::7"), set()),
        ("192.168.1.7", set()),
    ],
)
def test_which_candidates_pass(candidate, routes):
    assert {
        route for route in ("relayed", "local", "none") if safe_candidate(candidate, route) is not None
    } == routes
    assert safe_candidate(candidate, "direct") == candidate
