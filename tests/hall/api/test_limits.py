import asyncio

import httpx
import pytest

from ladderhall.api import capacity, limits
from ladderhall.api.middleware import rate_counters, rate_limits
from ladderhall.api.middleware.rate_limits import Quotas
from ladderhall.core.refusal import Refusal
from tests.fixtures.harness import ADMIN, APP, refusal
from tests.fixtures.sockets import Socket

TOO_MANY = (429, "too_many_requests")


@pytest.fixture
def limit(harness):
    """Switches the rates on, and has them follow the test clock."""
    unlimited, began = APP.state.quotas, harness.hall.clock.at

    def limit(times):
        APP.state.quotas = Quotas(times, lambda: (harness.hall.clock.at - began) / 1000)

    yield limit
    APP.state.quotas = unlimited


def statuses(caller, times, path="/me"):
    return [caller.send("GET", path).status_code for _ in range(times)]


def guest_from(harness, address, **headers):
    http = httpx.AsyncClient(transport=httpx.ASGITransport(APP, client=(address, 1)), base_url="http://hall")
    return harness.run(http.post("/v1/guests", headers=headers))


def test_a_player_past_the_rate_is_told_how_long_to_wait_and_holds_up_nobody_else(harness, limit):
    limit(0.01)
    hasty, classmate = harness.guest(), harness.guest()
    assert statuses(hasty, 3) == [200] * 3
    reply = hasty.send("GET", "/me")
    assert (refusal(reply), reply.headers["retry-after"]) == (TOO_MANY, "2")
    assert statuses(hasty, 30) == [429] * 30
    assert statuses(classmate, 1) + statuses(harness.public, 1, "/modes") == [200, 200]
    harness.advance(2)
    assert statuses(hasty, 2) == [200, 429]


def test_a_key_that_only_reads_public_routes_does_not_count_against_its_address(harness, limit):
    limit(0.01)
    assert statuses(harness.admin, 40, "/ladders/cups/board") == [200] * 40
    assert statuses(harness.public, 1, "/ladders/cups/board") == [429]


def test_stalled_bodies_share_a_limit_that_spares_whole_ones(harness, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNFINISHED_BYTES", 19)

    async def post(go_on):
        async def parts():
            yield b'{"name": "'
            await go_on.wait()
            yield b'Maple"}'

        return (await harness.http.post("/guests", content=parts())).status_code

    async def together():
        go_on = asyncio.Event()
        stalled = [asyncio.create_task(post(go_on)) for _ in range(2)]
        await asyncio.wait(stalled, return_when=asyncio.FIRST_COMPLETED)
        whole = await harness.http.post("/guests")
        go_on.set()
        return sorted(await asyncio.gather(*stalled)), whole.status_code, await post(go_on)

    assert harness.run(together()) == ([200, 429], 200, 200)


def test_made_up_tokens_count_against_the_address_which_spares_players_keys_and_health(harness, limit):
    limit(0.01)
    player = harness.guest()
    assert statuses(harness.admin, 1, "/keys") == [200]
    tried = [
        harness.run(harness.http.get("/me", headers={"Authorization": f"Bearer {n}"})) for n in range(20)
    ]
    assert [reply.status_code for reply in tried] == [401] * 18 + [429] * 2
    assert statuses(player, 1) + statuses(harness.admin, 40, "/keys") == [200] * 41
    assert statuses(harness.public, 1, "http://hall/healthz") == [200]


def test_a_revoked_key_loses_its_freedom_from_rates(harness, limit):
    limit(0.01)
    made = harness.admin.post("/keys", role="server")
    harness.public.token = made["key"]
    assert statuses(harness.public, 1, "/keys/own") == [200]
    harness.admin.call("DELETE", f"/keys/{made['id']}")
    assert statuses(harness.public, 25, "/keys/own")[-1] == 429


@pytest.mark.both_databases
def test_moves_are_counted_together_over_http_and_the_socket_and_a_refused_one_is_not_played(harness, limit):
    player = harness.table()[0]
    socket, path = Socket(player), f"/matches/{player.match_id}/moves"
    before = player.match()
    move = {"ask": before["you"]["ask"], "move": before["you"]["moves"][0]}
    limit(0.01)
    second = Socket(player)
    second.send(type="move", match=player.match_id, ask=0, move=None)
    assert second.take("error")["code"] == "stale_move"
    assert player.refused("POST", path, ask=0, move=None) == (409, "stale_move")
    second.send(type="move", match=player.match_id, **move)
    error = second.take("error")
    assert (error["code"], error["match"], error["retry_after"]) == ("too_many_requests", player.match_id, 4)
    assert "moves" in player.send("POST", path, json=move).json()["detail"]
    harness.advance(4)
    assert player.post(path, **move)["seq"] == before["seq"] + 1
    socket.close()
    second.close()


def test_guests_are_counted_per_address_across_restarts_and_a_key_is_not(harness, limit):
    limit(0.001)
    made = [guest_from(harness, address).status_code for address in ("192.0.2.1", "::ffff:192.0.2.1")]
    harness.restart(after=600)
    limit(0.001)
    reply = guest_from(harness, "192.0.2.1")
    assert (made, refusal(reply), reply.headers["retry-after"]) == ([200, 200], TOO_MANY, "3000")
    assert guest_from(harness, "192.0.2.1", Authorization=f"Bearer {ADMIN}").status_code == 200
    assert guest_from(harness, "192.0.2.2", Authorization="Bearer dead").status_code == 200
    assert len(harness.sql("SELECT * FROM players")) == 4
    harness.advance(3000)
    assert guest_from(harness, "192.0.2.1").status_code == 200


def test_an_ipv6_subscriber_gains_little_by_changing_address(harness, limit):
    limit(1)
    APP.state.quotas.guests_per_hour = 2
    assert [guest_from(harness, f"2001:db8:1::{n}").status_code for n in range(3)] == [200, 200, 429]
    assert [guest_from(harness, f"2001:db8:1:{n + 1}::1").status_code for n in range(7)] == [200] * 6 + [429]
    assert guest_from(harness, "2001:db8:2::1").status_code == 200


def test_a_burst_waits_its_turn_for_a_place(harness, limit, monkeypatch):
    monkeypatch.setattr(capacity, "PLACES", 2)
    monkeypatch.setattr(capacity, "WAIT_SECONDS", 20)
    limit(1)

    async def together():
        return await asyncio.gather(*(harness.public.request("POST", "/guests") for _ in range(5)))

    assert [reply.status_code for reply in harness.run(together())] == [200] * 5


def test_a_crowded_node_puts_off_newcomers_and_serves_those_at_a_table(harness, limit, monkeypatch):
    seated, _ = harness.duel()
    newcomer = harness.guest(online=False)
    monkeypatch.setattr(capacity, "PLACES", 0)
    monkeypatch.setattr(capacity, "WAIT_SECONDS", 0)
    limit(1)
    reply = newcomer.send("POST", "/tickets", json={"mode": "tiles-ranked"})
    assert (refusal(reply), reply.headers["retry-after"]) == (TOO_MANY, "2")
    assert newcomer.me()["ticket"] is None
    assert statuses(seated, 1, f"/matches/{seated.match_id}") == [200]
    Socket(seated).close()
    put_off = Socket(newcomer, first="error")
    assert (put_off.first["message_code"], put_off.first["retry_after"]) == ("too_many_requests.busy", 2)
    put_off.close()


def test_a_place_is_given_back_after_a_refusal(harness, limit, monkeypatch):
    monkeypatch.setattr(capacity, "PLACES", 1)
    limit(1)
    assert statuses(harness.public, 3, "/ladders/missing") == [404] * 3


def test_a_crowd_of_addresses_neither_grows_the_counts_nor_frees_one_that_is_busy(monkeypatch):
    monkeypatch.setattr(rate_counters, "GENERATION", 50)
    rate = rate_counters.Rate("tries", 1, 1, 1, lambda: 7.0)
    rate.take("busy")
    for number in range(1000):
        rate.take(str(number))
        with pytest.raises(Refusal):
            rate.take("busy")
    assert len(rate._full_at) <= 100


def test_closed_sockets_leave_no_count_behind():
    counting = Quotas(1)
    for _ in range(rate_limits.SOCKETS_PER_PLAYER + 1):
        with counting.socket_of("one"):
            pass
    assert not counting._sockets
