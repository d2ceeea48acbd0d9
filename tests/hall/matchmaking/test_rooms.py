import pytest

from ladderhall.games.court import Court
from ladderhall.services.updates import RoomUpdate
from tests.fixtures.harness import RULEBOOK
from tests.fixtures.sockets import Socket


def sitting(room):
    return [seat["player"]["id"] if seat["player"] else seat["level"] for seat in room["seats"]]


def test_a_code_works_in_lower_case_and_with_spaces(harness):
    code, (host,) = harness.room("tiles-room", 1)
    guest = harness.guest()
    room = guest.post(f"/rooms/ {code[:3].lower()} {code[3:].lower()}/join")
    assert (room["code"], room["host"], sitting(room)) == (code, host.id, [host.id, guest.id, None, None])
    assert (guest.me()["room"], guest.post(f"/rooms/{code}/join")) == (code, room)
    assert host.heard[-1].room.seq == room["seq"]


@pytest.mark.both_databases
def test_the_lobby_lists_rooms_newest_first_but_no_unlisted_or_ranked_ones(harness):
    harness.table()
    codes = []
    for mode in ("tiles-room", "court-room", "tiles-room"):
        codes.append(harness.room(mode, 1)[0])
        harness.advance(1)
    hidden = harness.guest().post("/rooms", mode="tiles-room", listed=False)["code"]
    first = harness.public.get("/rooms", limit=2)
    assert [
        r["code"] for r in first["rooms"] + harness.public.get("/rooms", cursor=first["next"])["rooms"]
    ] == codes[::-1]
    assert [room["code"] for room in harness.public.get("/rooms", game="court")["rooms"]] == [codes[1]]
    assert harness.guest().post(f"/rooms/{hidden}/join")["listed"] is False


@pytest.mark.both_databases
def test_a_full_started_or_unknown_room_is_refused_and_the_player_keeps_what_they_had(harness):
    full, _ = harness.room("tiles-room", 4)
    started, _ = harness.room_match("tiles-room", 2)
    (person,) = harness.searching(1)
    assert person.refused("POST", f"/rooms/{full}/join") == (409, "room_full")
    assert person.refused("POST", f"/rooms/{started}/join") == (409, "room_started")
    assert {person.refused("POST", f"/rooms/{code}/join") for code in ("NOSUCH", "%00", "Ж")} == {
        (404, "not_found")
    }
    assert person.refused("POST", "/rooms", mode="tiles-ranked") == (422, "wrong_mode")
    assert (person.ticket()["state"], person.me()["room"]) == ("waiting", None)


def test_court_players_choose_seats_and_play_to_7(harness):
    code, (host, guest) = harness.room("court-room", 2)
    path = f"/rooms/{code}"
    assert guest.refused("POST", f"{path}/join", seat=0) == (409, "seat_taken")
    assert guest.refused("POST", f"{path}/join", seat=4) == (422, "invalid_request")
    guest.post(f"{path}/join", seat=2)
    host.post(f"{path}/bots")
    assert host.refused("POST", f"{path}/start") == (409, "room_not_ready")
    assert sitting(host.post(f"{path}/bots")) == [host.id, "standard", guest.id, "standard"]
    host.post(f"{path}/start")
    match = harness.play_match(harness.in_order([host, guest]))
    assert ([seat["player"] for seat in match["seats"]], match["totals"]) == (
        [host.id, None, guest.id, None],
        [7, 0],
    )
    assert (match["room"], host.entries()) == (code, [])


def test_only_the_host_adds_bots_removes_and_starts(harness):
    code, (host, guest) = harness.room("tiles-room", 2)
    path = f"/rooms/{code}"
    assert sitting(host.post(f"{path}/bots", seat=3, level="hard"))[2:] == [None, "hard"]
    assert host.refused("POST", f"{path}/bots", level="god") == (422, "invalid_request")
    for method, part in [
        ("POST", "bots"),
        ("DELETE", "bots/3"),
        ("DELETE", f"players/{host.id}"),
        ("POST", "start"),
    ]:
        assert guest.refused(method, f"{path}/{part}") == (403, "not_host")
    host.call("DELETE", f"{path}/players/{guest.id}")
    assert (guest.me()["room"], guest.heard[-1].room.players) == (None, [host.id])
    assert {guest.refused("POST", f"{path}/{way}") for way in ("join", "watch")} == {
        (403, "removed_from_room")
    }
    match = host.get(f"/matches/{host.post(f'{path}/start')['match']}")
    assert [seat["level"] for seat in match["seats"]] == [None, "hard"]


def test_a_rematch_keeps_the_seats(harness):
    code, table = harness.room_match("tiles-room", 2)
    assert table[0].refused("POST", f"/rooms/{code}/start") == (409, "room_started")
    first = harness.play_match(table)
    assert (harness.public.get(f"/rooms/{code}")["state"], table[1].me()["room"]) == ("open", code)
    again = table[0].post(f"/rooms/{code}/start")["match"]
    assert (harness.in_order(table), table[1].match_id) == (table, again)
    assert again != first["id"]


def test_a_host_who_goes_is_followed_and_the_last_to_go_closes_the_room(harness):
    code, (host, second, third) = harness.room("tiles-room", 3)
    assert host.post(f"/rooms/{code}/leave")["host"] == second.id
    second.disconnect()
    harness.advance(119)
    assert harness.public.get(f"/rooms/{code}")["host"] == second.id
    harness.advance(1)
    room = harness.public.get(f"/rooms/{code}")
    assert (room["host"], sitting(room)) == (third.id, [None, None, third.id, None])
    assert third.post(f"/rooms/{code}/leave")["state"] == "closed"
    assert harness.public.get("/rooms")["rooms"] == []


def test_an_idle_room_expires_but_a_lone_host_may_be_offline_until_then(harness):
    code, (host,) = harness.room("tiles-room", 1)
    host.disconnect()
    harness.advance(1799)
    host.connect()
    assert host.me()["room"] == code
    harness.advance(1)
    assert (host.me()["room"], host.heard[-1].room.state) == (None, "closed")


def test_a_room_outlasts_an_outage(harness):
    code, people = harness.room("tiles-room", 2)
    harness.restart(after=86400)
    people[1].connect()
    harness.advance(149)
    people[0].connect()
    assert people[0].post(f"/rooms/{code}/start")["state"] == "playing"


def test_sitting_cancels_a_search_and_searching_gives_up_the_seat(harness):
    person, stayer = harness.searching(2)
    code, (host,) = harness.room("court-room", 1)
    person.post(f"/rooms/{code}/watch")
    assert person.ticket()["state"] == "waiting"
    person.post(f"/rooms/{code}/join")
    assert (person.ticket()["state"], stayer.ticket()["waiting"], stayer.ticket()["starts_at"]) == (
        "cancelled",
        1,
        None,
    )
    person.search()
    assert (person.me()["room"], sitting(host.get(f"/rooms/{code}"))) == (None, [host.id, None, None, None])


def test_a_player_is_in_one_room_and_holds_one_seat(harness):
    first, (host, guest) = harness.room("tiles-room", 2)
    second = guest.post("/rooms", mode="tiles-room")["code"]
    assert (guest.me()["room"], sitting(host.get(f"/rooms/{first}"))[1]) == (second, None)
    for busy in (harness.table()[0], harness.room_match("tiles-room", 2)[1][0]):
        assert busy.refused("POST", f"/rooms/{first}/join") == (409, "already_playing")
        assert busy.refused("POST", "/rooms", mode="tiles-room") == (409, "already_playing")


def test_leaving_the_room_gives_up_a_live_seat_for_good(harness):
    code, (quitter, *others) = harness.room_match("court-room", 4)
    quitter.post(f"/rooms/{code}/leave")
    assert (quitter.seat()["presence"], quitter.search()["state"]) == ("left", "waiting")
    assert harness.play_match(others)["state"] == "finished"


def test_a_spectator_gets_the_public_view_and_no_ranked_table(open_harness):
    harness = open_harness(Court())
    code, table = harness.room("court-room", 4)
    early, late, stranger = harness.guest(), harness.guest(), harness.guest()
    early.post(f"/rooms/{code}/watch")
    path = f"/matches/{table[0].post(f'/rooms/{code}/start')['match']}"
    late.post(f"/rooms/{code}/watch")
    seen = early.get(path)
    assert (seen["you"], seen["view"]["hand"], seen) == (None, [], late.get(path))
    assert early.refused("POST", f"{path}/moves", ask=1, move=None) == (403, "forbidden")
    assert stranger.refused("GET", path) == (403, "forbidden")
    assert early.refused("GET", f"/matches/{harness.table()[0].match_id}") == (403, "forbidden")
    table[0].call("DELETE", f"/rooms/{code}/players/{late.id}")
    assert late.refused("GET", path) == (403, "forbidden")
    assert all(isinstance(push, RoomUpdate) for push in early.heard)


@pytest.mark.parametrize("way", ["leaves", "moves on", "is dropped"])
def test_a_spectator_who_goes_during_the_match_sees_no_more_of_it(open_harness, way):
    harness = open_harness(
        rulebook=RULEBOOK.replace('drop_offline_after = "2m"', 'drop_offline_after = "1s"')
    )
    code, table = harness.room_match("tiles-room", 2)
    gone, stayer, path = harness.guest(), harness.guest(), f"/matches/{table[0].match_id}"
    for person in (gone, stayer):
        person.post(f"/rooms/{code}/watch")
    if way == "leaves":
        gone.post(f"/rooms/{code}/leave")
    elif way == "moves on":
        gone.post("/rooms", mode="court-room")
    else:
        gone.disconnect()
        harness.advance(1)
    assert gone.refused("GET", path) == (403, "forbidden")
    harness.play_match(table)
    stayer.post(f"/rooms/{code}/leave")
    assert stayer.get(f"{path}/replay")["frames"]


@pytest.mark.both_databases
def test_a_removed_spectators_socket_is_pushed_no_more_of_the_match(harness):
    code, table = harness.room_match("tiles-room", 2)
    sockets = []
    for person in (harness.guest(online=False), removed := harness.guest(online=False)):
        person.post(f"/rooms/{code}/watch")
        sockets.append(Socket(person))
        sockets[-1].send(type="watch", match=table[0].match_id)
        sockets[-1].take("match")
    table[0].call("DELETE", f"/rooms/{code}/players/{removed.id}")
    harness.play_round(table)
    assert [bool(socket.drain("match")) for socket in sockets] == [True, False]
    for socket in sockets:
        socket.close()


@pytest.mark.parametrize("places", [0, 2])
def test_the_places_for_spectators_are_limited(open_harness, places):
    harness = open_harness(rulebook=RULEBOOK.replace("max_spectators = 20", f"max_spectators = {places}"))
    code, _ = harness.room("tiles-room", 1)
    for _ in range(places):
        harness.guest().post(f"/rooms/{code}/watch")
    assert harness.guest().refused("POST", f"/rooms/{code}/watch") == (409, "room_full")


def test_a_room_closes_when_its_mode_leaves_the_rulebook(harness):
    _, (host,) = harness.room("court-room", 1)
    harness.rulebook = RULEBOOK.replace("modes.court-room", "modes.court-lounge")
    harness.restart(after=1)
    assert host.me()["room"] is None
