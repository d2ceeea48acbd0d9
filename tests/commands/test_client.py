import asyncio
import inspect
import json
import pickle
import subprocess
import sys
import threading
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from ladderhall import client
from ladderhall.api import result_bodies as bodies
from ladderhall.client import (
    AsyncClient,
    Client,
    Conflict,
    Match,
    Round,
    Side,
    calls,
    errors,
    models,
    verify_webhook,
)
from ladderhall.rulebook.load import BUNDLED, EXTERNAL
from tests.fixtures.server import Server

CLOCK = ("--test-clock", "2026-10-10T12:00:00Z")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With the bundled games, and two external modes."""
    folder, external = tmp_path_factory.mktemp("client"), EXTERNAL.read_text()
    teams = external[external.index("[modes.teams]") : external.index("[ladders.cups]")]
    pairs = external[external.index("[modes.rated-pairs]") : external.index("# Cups")]
    (folder / "rules.toml").write_text(f"{BUNDLED.read_text()}\n{teams}\n{pairs}")
    with Server(folder, "--rulebook", "rules.toml", *CLOCK) as running:
        yield running


@pytest.fixture
def hall(server):
    with Client(server.url, server.admin_key) as opened:
        yield opened


@pytest.fixture
def scripted(open_receiver, monkeypatch):
    """A client of a stand-in for the hall, which answers with these, and what that was sent."""
    monkeypatch.setattr(calls, "_FIRST_WAIT", 0.001)

    def start(*replies):
        def answer(handler):
            if reply := next(left):
                handler.reply(reply[0], json.dumps(reply[1]).encode(), **dict(reply[2:]))

        left, receiver = iter(replies), open_receiver(answer)
        return Client(receiver.url, "key"), receiver.received

    return start


def problem(status, code, *headers):
    return status, {"status": status, "code": code, "detail": "No."}, *headers


def first(socket, kind):
    while not isinstance(push := socket.receive(timeout=30), kind):
        pass
    return push


def test_importing_it_loads_nothing_heavy():
    code = "import sys, ladderhall.client; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "ladderhall.client" in loaded
    assert not {"httpx", "pydantic", "sqlalchemy", "websockets", "ladderhall.core"} & set(loaded)


def test_put_result_takes_every_field_of_a_result():
    assert set(bodies.MatchResult.model_fields) <= set(inspect.signature(Client.put_result).parameters)


def test_a_route_without_a_method_returns_its_model(hall):
    assert hall.request_as(models.Key, "GET", "/keys/own").role == "admin"
    assert hall.request_as(models.NewKey, "POST", "/keys", {"role": "server"}).role == "server"
    assert len(hall.request_as(models.Keys, "GET", "/keys", limit=1).keys) == 1
    with pytest.raises(ValueError, match="missing required field `coins`"):
        hall.request_as(models.Wallet, "GET", "/keys/own")
    modes = hall.request_as(models.Modes, "GET", "/modes").modes
    ladders = [hall.request_as(models.Ladder, "GET", f"/ladders/{m.ladder}") for m in modes if m.ladder]
    assert {ladder.model.kind for ladder in ladders} == {"points", "elo", "openskill", "adaptive"}


def test_a_games_server_runs_a_match_from_its_tickets_to_its_events(hall):
    cursor, players = hall.request("GET", "/events", cursor="now")["next"], ["a|1", "b+2", "..", "d@4"]
    assert hall.put_player("..", "Dots") == hall.player("..")
    assert hall.cancel_ticket(hall.create_ticket("teams", "..").id).state == "cancelled"
    ticket, *_ = [hall.create_ticket("teams", player) for player in players]
    found = (event.data for event in hall.events(cursor) if event.type == "match.found")
    hall.report_failed(next(found).match)
    match = next(found)
    assert (hall.ticket(ticket.id).match, match.external) == (match.match, True)
    winner, gone = match.seats[0].player, match.seats[1].player
    hall.report_started(match.match)
    hall.report_away(match.match, gone, id="1")
    hall.report_returned(match.match, gone, id="2")
    hall.report_round(match.match, [3, 0], id="3")
    hall.report_left(match.match, gone, id="4", cause="connection")
    receipt = hall.report_ended(match.match, [1, 2])
    assert receipt == hall.report_ended(match.match, (1, 2))
    assert [(e.reason, e.change) for e in hall.entries(winner).entries] == [
        ("sweep", 3),
        ("win", 2),
        ("round", 3),
    ]
    assert receipt.standings[0] == hall.standing("cups", winner)
    assert hall.past_matches(winner).matches[0].outcome == "won"
    assert hall.void_match(match.match).state == "void"
    told = [e.type for e in hall.events(cursor, follow=False) if e.type.startswith("match.")]
    assert told == [
        "match.found",
        "match.ended",
        "match.found",
        "match.started",
        "match.ended",
        "match.voided",
    ]


def test_a_party_a_block_a_ready_check_and_a_cooldown(hall, server):
    def search(*players):
        return hall.create_ticket("rated-pairs", players=players, attributes={"version": "2"})

    assert [each.player.id for each in hall.block("p", "r").blocks] == ["r"]
    ours, theirs = search("p", "q"), search("r", "s")
    assert (theirs.state, theirs.players, theirs.attributes) == ("waiting", ["r", "s"], {"version": "2"})
    assert hall.queue("rated-pairs") == client.QueueActivity(searching=4, playing=0, expected_wait=None)
    assert hall.unblock("p", "r") == hall.blocks("p")
    for _ in range(2):
        assert hall.cancel_ticket(search("r", "s").id, player="s").state == "cancelled"
    with pytest.raises(client.Forbidden) as refused:
        search("r", "s")
    assert (refused.value.code, refused.value.parameters["player"]) == ("cooling_down", "s")
    assert (refused.value.until - hall.ticket(ours.id).now).total_seconds() == 300
    assert pickle.loads(pickle.dumps(refused.value)).until == refused.value.until

    async def accept(ticket):
        async with AsyncClient(server.url, server.admin_key) as awaiting:
            return await awaiting.accept_ticket(ticket.id)

    theirs = search("r", "t")
    assert hall.accept_ticket(ours.id, player="q").accepted == ["q"]
    assert [asyncio.run(accept(ticket)).state for ticket in (ours, theirs)] == ["proposed", "matched"]
    with pytest.raises(TypeError, match="a list of ids"):
        hall.create_ticket("rated-pairs", players="pq")


def test_a_whole_result_a_token_and_a_refusal(hall, server):
    sides, ended = [Side(["e", None], 1), Side(["f", "g"], 2)], datetime(2026, 10, 9, tzinfo=UTC)
    receipt = hall.put_result("cups", "whole", sides, rounds=[Round([3, 1], ended)], ended_at=ended)
    assert {row.player.id: row.score for row in receipt.standings} == {"e": 1004, "f": 998, "g": 998}
    assert hall.board("cups", season="2026-10").season == "2026-10"
    with pytest.raises(Conflict, match="id_reused: ") as refused:
        hall.put_result("cups", "whole", sides, rounds=[Round([3, 2])])
    assert (refused.value.match, pickle.loads(pickle.dumps(refused.value)).code) == ("whole", "id_reused")
    with pytest.raises(client.Invalid) as refused:
        hall.create_ticket("chess", "e")
    assert refused.value.message_code == "unknown_mode.name"
    assert "teams" in refused.value.parameters["modes"]
    assert hall.credit_purchase("e", 50, id="order").coins == hall.wallet("e").coins == 50
    with (
        Client(f"{server.url}/v1/", hall.mint_token("e", seconds=60).token) as player,
        player.connect() as socket,
    ):
        made = hall.request(
            "POST", "/restrictions", {"player": "e", "kind": "voice", "seconds": 9, "reason": "Loud"}
        )
        assert player.acknowledge_restriction(first(socket, client.Restriction).id).id == made["id"]
        hall.revoke_tokens("e")
        with pytest.raises(client.Unauthorized):
            first(socket, Match)
    hall.delete_player("e")
    assert list(hall.events(follow=False))[-1].data.player == "e"


def test_stakes_a_career_and_opponents(hall, server):
    stake = hall.preview_stakes("tiles", [Side(["h"]), Side(["i"])]).players[0]
    hall.put_result("tiles", "staked", [Side(["h"], 1), Side(["i"], 2)])
    career = hall.career("tiles", "h", season="2026-Q4")
    assert (career.won, career.peak.score) == (1, stake.score + stake.win.most)
    assert [(row.player.id, row.lost) for row in hall.opponents("tiles", "i", opponent="h").opponents] == [
        ("h", 1)
    ]
    with Client(server.url, hall.mint_token("h").token) as player:
        match = player.start_match("island-solo-1v1")
        assert [own.player for own in player.stakes(match.id).players] == ["h"]
        player.leave_match(match.id)


def test_friends_form_a_party_and_take_it_to_a_room(hall, server):
    first_guest, second_guest = hall.create_guest("Ann"), hall.create_guest("Bob")
    ann_id, bob_id = first_guest.player.id, second_guest.player.id
    with (
        Client(server.url, first_guest.token) as ann,
        Client(server.url, second_guest.token) as bob,
        bob.connect() as socket,
    ):
        ann.request("PUT", f"/me/friends/{bob_id}")
        bob.request("PUT", f"/me/friends/{ann_id}")
        room = ann.create_room("court-room", listed=False).code
        bob.dismiss_invitation(ann.invite_to_room(room, bob_id).id)
        assert [first(socket, client.Invitation).open for _ in range(2)] == [True, False]
        sent = ann.invite_to_party(bob_id)
        assert bob.invitations().invitations == [sent]
        assert bob.party(sent.code).code is None
        assert bob.join_party(sent.code) == first(socket, client.Party) == hall.party_of(ann_id)
        assert bob.set_ready("court-ranked").members[1].ready == "court-ranked"
        assert bob.clear_ready().members[1].ready is None
        assert ann.pass_lead(bob_id).leader == bob_id
        assert [seat.seat for seat in bob.bring_party(room).seats if seat.player] == [0, 2]
        assert bob.remove_from_party(ann_id) == bob.create_party()
        bob.leave_party()


def test_a_player_plays_in_a_room_and_their_socket_outlives_a_restart(hall, server):
    with Client(server.url, hall.create_guest("Maple").token) as player, player.connect() as socket:
        code = player.create_room("tiles-room").code
        assert [room.code for room in player.rooms().rooms] == [player.join_room(code).code]
        player.add_bot(code)
        player.start_room(code)
        while not (match := first(socket, Match)).you.moves:
            pass
        assert player.move(match.id, match.you.ask, match.you.moves[0]).seq > match.seq
        with pytest.raises(Conflict, match="stale_move") as refused:
            player.move(match.id, match.you.ask, match.you.moves[0])
        assert refused.value.current.id == player.me().match == player.room(code).match
        socket.send({"type": "watch", "match": "none"})
        assert first(socket, client.NotFound).code == "not_found"
        server.kill()
        (restarting := threading.Thread(target=server.start)).start()
        assert first(socket, dict) == {"type": "welcome"}
        restarting.join()
        assert player.return_to_match(first(socket, Match).id).id == player.leave_match(match.id).id
        player.leave_room(code)
        cup = player.register_for_tournament(
            next(t.id for t in player.tournaments().tournaments if t.team_size == 1)
        )
        with pytest.raises(Conflict, match="check_in_not_open"):
            player.check_in_to_tournament(cup.id)
        assert (player.tournament(cup.id).entrants, player.withdraw_from_tournament(cup.id).entrants) == (
            1,
            0,
        )


def test_an_organiser_runs_a_tournament(server):
    with Client(server.url, server.admin_key) as admin:
        far, further = (datetime(year, 1, 1, tzinfo=UTC) for year in (2040, 2041))
        made = admin.create_tournament("teams", "Open", far, format="swiss", rounds=1, prizes=[5]).id
        for team in ("ab", "cd", "xy"):
            assert admin.enter_player(made, *team).you.checked_in
        assert admin.remove_entrant(made, "x", "Late").entrants == len(admin.entrants(made).entrants) == 2
        assert admin.extend_tournament(made, further, "A storm").starts_at == further
        assert [row.players for row in admin.tournament_standings(made, player="c").rows] == [["c", "d"]]
        assert admin.pairings(made, undecided=True).pairings == []
        assert b"a & b" in admin.tournament_standings_csv(made)
        with pytest.raises(Conflict, match="tournament_not_running"):
            admin.pause_tournament(made, "A storm")
        assert admin.cancel_tournament(made).cut_short.reason == "organiser"


def test_the_asyncio_client_does_the_same(server):
    async def main():
        async with AsyncClient(server.url, server.admin_key) as hall:
            cursor = (await hall.request("GET", "/events", cursor="now"))["next"]
            async with (
                AsyncClient(server.url, (await hall.create_guest()).token) as player,
                player.connect() as socket,
            ):
                assert (await player.request_as(models.Friends, "GET", "/me/friends")).friends == []
                started = await player.start_match("court-practice")
                assert (await anext(aiter(socket))).id == started.id
                with pytest.raises(client.Forbidden):
                    await player.mint_token("anyone")
            return started.id, [event.data.match async for event in hall.events(cursor, follow=False)]

    match, found = asyncio.run(main())
    assert found == [match]


def test_what_is_safe_is_sent_again_after_a_503_a_proxys_error_or_no_answer(scripted):
    hall, sent = scripted(
        problem(503, "unavailable"), (502, "Bad gateway"), None, (200, {"coins": 5, "giftable": 5})
    )
    assert hall.credit_purchase("a", 5, id="order").coins == 5
    assert [request.json for request in sent] == [{"coins": 5}] * 4
    hall, sent = scripted(*[problem(503, "unavailable")] * 9)
    with pytest.raises(client.Unavailable):
        hall.move("m", 1, "a")
    assert len(sent) == 5
    hall, sent = scripted(None, problem(409, "not_proposed"))
    with pytest.raises(Conflict):
        hall.accept_ticket("t")
    assert len(sent) == 2


def test_what_could_happen_twice_is_sent_again_only_after_a_429_with_a_short_wait(scripted):
    hall, sent = scripted(
        (429, "Slow down"),
        problem(503, "unavailable"),
        None,
        problem(429, "too_many_requests", ("retry_after", 3600)),
    )
    for error in (client.Unavailable, client.Unreachable, client.Throttled):
        with pytest.raises(error) as raised:
            hall.create_guest()
    assert (len(sent), raised.value.retry_after) == (4, 3600)


def test_a_socket_that_a_busy_hall_puts_off_is_opened_again(hall, monkeypatch):
    monkeypatch.setattr(calls, "_FIRST_WAIT", 0.001)
    waits = [0, 0, 10]

    def refuse(_):
        raise errors.refusal_for(models.Problem(429, "too_many_requests", "Busy.", retry_after=waits.pop(0)))

    monkeypatch.setattr(type(hall.connect()), "_connect", refuse)
    with pytest.raises(client.Throttled) as raised, hall.connect():
        pass
    assert raised.value.retry_after == 10


def test_the_feed_waits_through_an_outage_and_passes_on_a_type_that_it_does_not_know(scripted, caplog):
    new = {"id": "2", "type": "moon.rose", "at": "2026-10-10T12:00:00Z", "data": {"full": True}}
    hall, sent = scripted(
        (200, {"events": [], "next": "1"}), *[None] * 12, (200, {"events": [new], "next": "2"})
    )
    event = next(hall.events("now", poll_seconds=0))
    assert (event.type, event.name, event.data, sent[-1].path[-8:]) == (
        "unknown",
        "moon.rose",
        new["data"],
        "cursor=1",
    )
    assert ["did not answer" in r.message for r in caplog.records if r.name == "ladderhall.client"] == [True]


def test_a_webhook_is_verified(hall, server, open_receiver):
    receiver = open_receiver()
    made = hall.request("POST", "/webhooks", {"url": receiver.url})
    hall.cancel_ticket(hall.create_ticket("teams", "h").id)
    server.advance(0)
    hall.request("DELETE", f"/webhooks/{made['id']}")
    (request,), secret = receiver.received, made["secret"]
    assert verify_webhook(secret, request.body, request.headers) == list(hall.events(follow=False))[-1]
    signed_in_1970 = Webhook(secret).sign(request.json["id"], datetime.fromtimestamp(1, UTC), request.body)
    old = request.headers | {"webhook-timestamp": "1", "webhook-signature": signed_in_1970}
    for body, headers in [(request.body + b" ", request.headers), (request.body, {}), (request.body, old)]:
        with pytest.raises(client.BadWebhook):
            verify_webhook(secret, body, headers)
    assert verify_webhook(f"{secret}\n", request.body, request.headers).id == request.json["id"]
    with pytest.raises(ValueError, match="whsec_"):
        verify_webhook(server.admin_key, request.body, request.headers)
    with pytest.raises(TypeError, match="not parsed"):
        verify_webhook(secret, request.json, request.headers)


def test_a_key_may_come_from_a_file_and_a_spoiled_one_is_not_repeated(server):
    with Client(server.url, f"{server.admin_key}\n") as hall:
        for route in ("/keys/own", "keys/own", "/v1/keys/own"):
            assert hall.request("GET", route)["role"] == "admin"
        for spoiled in ("secret\nsecret", "secret…"):
            hall.token = spoiled
            with pytest.raises(ValueError, match="Copy it again") as refused:
                hall.me()
            assert "secret" not in str(refused.value)
