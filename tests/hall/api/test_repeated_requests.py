import pytest

pytestmark = pytest.mark.both_databases


def test_a_request_with_the_same_id_creates_once_through_a_restart(harness):
    player = harness.guest()
    requests = {
        "/keys": {"role": "moderator", "name": "Twice"},
        "/webhooks": {"url": "http://127.0.0.1/hook", "types": ["season.closed"]},
        "/restrictions": {"player": player.id, "kind": "voice", "seconds": 60, "reason": "Rude"},
    }
    first = {path: harness.admin.post(path, **body, request_id="a") for path, body in requests.items()}
    logged = harness.admin.get("/audit-log")
    harness.restart(1)
    again = {path: harness.admin.post(path, **body, request_id="a") for path, body in requests.items()}
    assert harness.admin.get("/audit-log") == logged

    secrets = [made["/keys"].pop("key") for made in (first, again)]
    assert again == first
    lost, received = (type(harness.admin)(harness, secret) for secret in secrets)
    assert lost.refused("GET", "/keys/own") == (401, "unauthorized")
    assert received.get("/keys/own") == first["/keys"]

    rotate = f"/webhooks/{first['/webhooks']['id']}/secret"
    one, repeat, other = (harness.admin.post(rotate, request_id=id_)["secret"] for id_ in "aab")
    assert first["/webhooks"]["secret"] != one == repeat != other

    # A second webhook for one URL is refused anyway.
    del requests["/webhooks"]
    for path, body in requests.items():
        others = [harness.admin.post(path, **body, request_id=other) for other in ("b", None, None)]
        assert len({made["id"] for made in [first[path], *others]}) == 4
    assert harness.admin.post("/keys", role="server", request_id="a")["role"] == "server"
