import asyncio

import pytest

from tests.fixtures.harness import Caller


@pytest.mark.both_databases
def test_requests_that_share_a_read_get_what_each_would_get_alone(harness):
    first, second = harness.duel()
    first.post(f"/matches/{first.match_id}/leave")
    idle = harness.guest(online=False)
    key = Caller(harness, harness.admin.post("/keys", name="Game", role="server")["key"])
    asked = [
        (who, "/me") for who in (first, second, first, key, Caller(harness, "lhk_x"), Caller(harness, "x"))
    ]
    for ladder in (*harness.hall.rulebook.ladders, "missing"):
        for query in ("", "?season=2026-09", "?season=!"):
            paths = [f"players/{who}" for who in (first.id, second.id, idle.id, "nobody")] + ["board"] * 2
            asked += [(harness.public, f"/ladders/{ladder}/{path}{query}") for path in paths]
        asked.append((harness.public, f"/ladders/{ladder}/board?limit=1"))

    async def together():
        return await asyncio.gather(*(who.request("GET", path) for who, path in asked))

    shared = [(reply.status_code, reply.json()) for reply in harness.run(together())]
    alone = [who.send("GET", path) for who, path in asked]
    assert shared == [(reply.status_code, reply.json()) for reply in alone]
    assert {status for status, _ in shared} == {200, 401, 403, 404, 422}
