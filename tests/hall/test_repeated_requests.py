import pytest

pytestmark = pytest.mark.both_databases


def test_a_request_with_the_same_id_creates_once_through_a_restart(venue):
    player = venue.guest()
    requests = {
        "/keys": {"role": "moderator", "name": "Twice"},
        "/webhooks": {"url": "http://127.0.0.1/hook", "types": ["season.closed"]},
        "/restrictions": {"player": player.id, "kind": "voice", "seconds": 60, "reason": "Rude"},
    }
    first = {path: venue.admin.post(path, **body, request_id="a") for path, body in requests.items()}
    logged = venue.admin.get("/audit-log")
    venue.restart(1)
    again = {path: venue.admin.post(path, **body, request_id="a") for path, body in requests.items()}
    assert venue.admin.get("/audit-log") == logged

    secrets = [made["/keys"].pop("key") for made in (first, again)]
    assert again == first
    lost, received = (type(venue.admin)(venue, secret) for secret in secrets)
    assert lost.refused("GET", "/keys/own") == (401, "unauthorized")
    assert received.get("/keys/own") == first["/keys"]

    # A second webhook for one URL is refused anyway.
    del requests["/webhooks"]
    for path, body in requests.items():
        others = [venue.admin.post(path, **body, request_id=other) for other in ("b", None, None)]
        assert len({made["id"] for made in [first[path], *others]}) == 4
    assert venue.admin.post("/keys", role="server", request_id="a")["role"] == "server"
