"""Takes a player's network addresses out of WebRTC's descriptions and candidates (RFC 8866, RFC 8839).

Both are rebuilt from the parts that are known to hold no address, so a field that is new to us is left out.
"""

import re
from ipaddress import ip_address
from zlib import crc32

from ladderhall.core.voice.ice import Route

_CANDIDATE = re.compile(
    r"(?:a=)?candidate:\S+ (?P<component>[0-9]+) (?P<transport>udp|tcp) (?P<priority>[0-9]+) "
    r"(?P<address>[\w.:-]+) (?P<port>[0-9]+) typ (?P<type>\w+)(?P<rest>(?: \S+)*)",
    re.ASCII | re.IGNORECASE,
)
_EXTENSION = re.compile(r" (?:tcptype|generation|ufrag) [\w+/]+(?!\S)", re.ASCII)
# What a browser gives in place of its address on its own network. No name server is asked for it.
_MDNS_NAME = re.compile(r"[0-9a-f-]{36}\.local")

_WITHOUT_ADDRESS = re.compile(
    r"[vtb]=.*|a=(?:"
    r"group|mid|bundle-only|msid|msid-semantic|ssrc-group|rid|simulcast|sendrecv|sendonly|recvonly|inactive|"
    r"ice-ufrag|ice-pwd|ice-options|ice-lite|end-of-candidates|fingerprint|setup|tls-id|"
    r"rtpmap|fmtp|ptime|maxptime|extmap|extmap-allow-mixed|rtcp-fb|rtcp-mux|rtcp-mux-only|rtcp-rsize|"
    r"sctp-port|max-message-size"
    r")(?::.*)?|a=ssrc:[0-9]+ msid:.*|m=\w+ 0 .*"
)
# With the placeholders of an offer that has no candidate yet (RFC 8829).
_REWRITTEN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"o=\S+ ([0-9]+ [0-9]+) .*", r"o=- \1 IN IP4 0.0.0.0"),
        (r"s=.*", "s=-"),
        (r"c=.*", "c=IN IP4 0.0.0.0"),
        (r"m=(\w+) \S+ (.*)", r"m=\1 9 \2"),
        (r"a=rtcp:.*", "a=rtcp:9 IN IP4 0.0.0.0"),
        # Outside browsers, this name is often user@host.
        (r"a=ssrc:([0-9]+) cname:.*", r"a=ssrc:\1 cname:voice"),
    ]
]


def safe_candidate(candidate: str, route: Route) -> str | None:
    """None for one that may not be passed on. An empty one only says that no more will come."""
    if route == "direct" or not candidate:
        return candidate
    found = _CANDIDATE.fullmatch(candidate.strip())
    if found is None or not _is_allowed(found["type"], found["address"], route):
        return None
    component, transport, priority, address, port, kind, rest = found.groups()
    # A client may have made its foundation from the player's own address.
    foundation = crc32(f"{transport} {address}".encode())
    # A relayed candidate's related address is the player's, as the relay saw it.
    related = " raddr 0.0.0.0 rport 9" if kind == "relay" else ""
    tail = related + "".join(_EXTENSION.findall(rest))
    return f"candidate:{foundation} {component} {transport} {priority} {address} {port} typ {kind}{tail}"


def safe_description(sdp: str, route: Route) -> str:
    if route == "direct":
        return sdp
    return "".join(f"{safe}\r\n" for line in sdp.splitlines() if (safe := _safe_line(line, route)))


def _is_allowed(kind: str, address: str, route: Route) -> bool:
    """A candidate also makes its receiver send to that address, or look that name up."""
    try:
        public = ip_address(address).is_global
    except ValueError:
        return (route, kind) == ("local", "host") and bool(_MDNS_NAME.fullmatch(address))
    return (route, kind) == ("relayed", "relay") or ((route, kind) == ("local", "host") and not public)


def _safe_line(line: str, route: Route) -> str | None:
    if _WITHOUT_ADDRESS.fullmatch(line):
        return line
    for pattern, replacement in _REWRITTEN:
        if found := pattern.fullmatch(line):
            return found.expand(replacement)
    candidate = safe_candidate(line, route)
    return candidate and f"a={candidate}"
