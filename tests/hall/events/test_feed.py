from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import msgspec
import pytest

from ladderhall.api import wire
from ladderhall.core.events import SHAPES as DATA_SHAPES
from ladderhall.core.events import EventType, PlayerData
from ladderhall.core.refusal import Refusal
from ladderhall.services.events import feed as events
from tests.fixtures.scripted import Scripted
from tests.hall.cluster.test_refunds import SLOW, drop_at, finish
from tests.hall.ladders.test_boards import ONE_ROUND_TO_PLACE
from tests.hall.ladders.test_seasons import LAST_HOUR

DAY = 86_400
SHAPES = {kind: shape for shape in get_args(wire.Event) for kind in get_args(shape.__annotations__["type"])}


def feed(harness, cursor="", limit=100):
    """All that follows a cursor, each event held to the type that the OpenAPI document gives it."""
    found = []
    while (page := harness.admin.get("/events", cursor=cursor, limit=limit))["events"]:
        found, cursor = found + page["events"], page["next"]
    for event in found:
        assert (
            msgspec.json.decode(msgspec.json.encode(msgspec.convert(event, SHAPES[event["type"]]))) == event
        )
    assert len({event["id"] for event in found}) == len(found)
    assert [event["cursor"] for event in found] == sorted(event["cursor"] for event in found)
    return found


def data_of(harness, kind):
    return [event["data"] for event in feed(harness) if event["type"] == kind]


def happen(harness, *players):
    harness.run(harness.node.write(events.record, [("player.deleted", PlayerData(p)) for p in players]))


def players_of(found):
    return [event["data"]["player"] for event in found]


def test_every_type_of_event_has_its_shape_in_the_api():
    assert SHAPES.keys() == set(get_args(EventType))
    assert {kind: shape.__annotations__["data"] for kind, shape in SHAPES.items()} == DATA_SHAPES


def test_a_found_match_tells_its_seats_sides_and_bots_and_nothing_of_the_game(harness):
    people = harness.table(2)
    (event,) = feed(harness)
    match = people[0].match()
    shown = ("seat", "side", "player", "bot", "level", "presence")
    assert (event["type"], event["at"]) == ("match.found", "2026-10-10T12:00:30Z")
    assert event["data"] == {
        "match": match["id"],
        "mode": "court-ranked",
        "external": False,
        "ladder": "cups",
        "origin": "queue",
        "room": None,
        "tournament": None,
        "state": "playing",
        "seats": [{name: seat[name] for name in shown} for seat in match["seats"]],
        "totals": [0, 0],
        "places": None,
        "ended_by": None,
    }
    assert sum(seat["bot"] for seat in event["data"]["seats"]) == 2


def test_a_result_and_its_voiding_tell_each_standing(harness):
    loser, winner = harness.duel()
    loser.leave()
    for _ in range(2):
        harness.admin.post(f"/matches/{loser.match_id}/void")
    found = feed(harness)
    changed = ["standing.changed"] * 2
    assert [event["type"] for event in found] == [
        "match.found",
        "match.ended",
        *changed,
        "match.voided",
        *changed,
    ]
    assert (found[1]["data"]["places"], found[1]["data"]["ended_by"]) == ([2, 1], "forfeit")
    won, undone = (data for data in data_of(harness, "standing.changed") if data["player"] == winner.id)
    assert won["entries"] == [
        {"match": loser.match_id, "round": None, "reason": "match", "change": 32, "cause": None}
    ]
    assert [(d["score"], d["change"], d["matches"]) for d in (won, undone)] == [(1232, 32, 1), (1200, -32, 0)]


@pytest.mark.both_databases
def test_the_events_add_up_to_the_ledger_with_penalties_and_refunds(open_harness):
    harness = open_harness(Scripted((5, 0)), rulebook=SLOW)
    drop_at(harness, [harness.table() for _ in range(5)])
    finish(harness)
    changes = data_of(harness, "standing.changed")
    told = sorted((d["player"], e["reason"], e["change"]) for d in changes for e in d["entries"])
    assert told == sorted(map(tuple, harness.sql("SELECT player, reason, change FROM entries")))
    assert "refund" in {reason for _, reason, _ in told}
    assert {d["player"]: d["score"] for d in changes} == dict(
        harness.sql("SELECT player, score FROM standings")
    )


def test_a_season_tells_its_close_and_each_prize_once(open_harness):
    harness = open_harness(Scripted((5, 0)), start=LAST_HOUR, rulebook=ONE_ROUND_TO_PLACE)
    harness.play_match(harness.table())
    harness.advance(90 * DAY)
    board = harness.public.get("/ladders/cups/board", season="2026-10")["rows"]
    season = {"ladder": "cups", "season": "2026-10"}
    assert data_of(harness, "season.closed") == [season]
    assert data_of(harness, "prize.granted") == [
        season | {"player": row["player"]["id"], "place": row["rank"], "coins": coins}
        for row, coins in zip(board, [1000, 600, 400, 200], strict=True)
    ]


def test_searches_restrictions_and_deletions_are_told_without_a_name(harness):
    person = harness.guest(name="Maplewood")
    expired = person.search("tiles-ranked")["id"]
    harness.advance(600)
    cancelled = person.search("tiles-ranked")["id"]
    made = harness.admin.post("/restrictions", player=person.id, kind="ranked", seconds=60, reason="Stalling")
    harness.admin.call("DELETE", f"/restrictions/{made['id']}")
    ticket = {"player": person.id, "players": [person.id], "mode": "tiles-ranked", "accept_by": None}
    restriction = {
        "restriction": made["id"],
        "player": person.id,
        "kind": "ranked",
        "seconds": 60,
        "reason": "Stalling",
        "disqualifies": False,
    }
    assert [(event["type"], event["data"]) for event in feed(harness)] == [
        ("ticket.expired", ticket | {"ticket": expired}),
        ("restriction.created", restriction),
        ("ticket.cancelled", ticket | {"ticket": cancelled}),
        ("restriction.lifted", restriction),
    ]
    person.practise()
    person.call("DELETE", "/me")
    assert data_of(harness, "player.deleted") == [{"player": person.id}]
    assert "Maplewood" not in str(feed(harness))


def test_a_write_that_is_refused_leaves_no_event_and_no_gap(harness):
    def refused(work):
        events.record(work, [("player.deleted", PlayerData("never"))])
        raise Refusal("forbidden.no_seat")

    happen(harness, "a")
    with pytest.raises(Refusal):
        harness.run(harness.node.write(refused))
    happen(harness, "b", "c")
    assert players_of(feed(harness)) == ["a", "b", "c"]
    assert harness.sql("SELECT max(number) FROM events") == [(3,)]


@pytest.mark.both_databases
def test_a_reader_can_resume_from_any_page_and_from_the_end(harness):
    empty = harness.admin.get("/events")
    assert harness.admin.get("/events", cursor="now") == empty == {"events": [], "next": empty["next"]}
    happen(harness, *"abcde")
    found = feed(harness, empty["next"], limit=2)
    assert players_of(found) == list("abcde")
    end = harness.admin.get("/events")["next"]
    assert (
        harness.admin.get("/events", cursor=end)
        == harness.admin.get("/events", cursor="now")
        == {"events": [], "next": end}
    )
    harness.restart(after=60)
    happen(harness, "f")
    assert (players_of(feed(harness, end)), players_of(feed(harness, found[3]["id"]))) == (["f"], ["e", "f"])
    for cursor in ("1", "lh_1_0", "\x00", end + "\n", "lh_" + "9" * 30 + "_0"):
        assert (
            harness.admin.send("GET", "/events", params={"cursor": cursor}).json()["code"]
            == "invalid_request"
        )


def test_what_happens_twice_has_two_ids_and_each_is_a_cursor(harness):
    happen(harness, "a", "a", "b")
    happen(harness, "a")
    found = feed(harness)
    for place, event in enumerate(found, 1):
        assert feed(harness, event["id"]) == feed(harness, event["cursor"]) == found[place:]


def test_an_event_of_the_first_release_keeps_its_id_which_sorts_before_later_ones(harness):
    happen(harness, "old")
    feed(harness)
    harness.sql("UPDATE events SET id = NULL")
    happen(harness, "new")
    old, new = feed(harness)
    assert old["id"] == f"lh_000000000001_{harness.hall.clock.at:x}" < new["id"]
    assert feed(harness, old["id"]) == [new]


def test_another_hall_gives_the_same_happening_another_id(harness):
    happen(harness, "a")
    (first,) = feed(harness)
    harness.sql("DELETE FROM events")
    harness.sql("UPDATE ladder_rules SET since = since - 1")
    happen(harness, "a")
    assert harness.admin.refused("GET", f"/events?cursor={first['id']}") == (410, "cursor_expired")


@pytest.mark.parametrize("by", ["id", "cursor"])
def test_a_cursor_from_after_a_restored_backup_is_refused_rather_than_skipping(harness, by):
    happen(harness, "a", "lost")
    kept, lost = (event[by] for event in feed(harness))
    harness.sql("DELETE FROM events WHERE number = 2")
    assert harness.admin.refused("GET", f"/events?cursor={lost}") == (410, "cursor_expired")
    harness.advance(1)
    happen(harness, "b", "c")
    assert harness.admin.refused("GET", f"/events?cursor={lost}") == (410, "cursor_expired")
    assert players_of(feed(harness, kept)) == ["b", "c"]


@pytest.mark.both_databases
def test_a_reader_among_concurrent_writers_skips_nothing(harness):
    def write(name):
        for number in range(15):
            pair = [("player.deleted", PlayerData(f"{name}{number}{half}")) for half in "xy"]
            # A query after the insert lets another writer overtake this one, if anything can.
            harness.hall.write(lambda work, pair=pair: (events.record(work, pair), events.page(work, "", 1)))

    seen, cursor = [], ""
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, name) for name in "abcd"]
        while True:
            over = all(writer.done() for writer in writers)
            page = harness.admin.get("/events", cursor=cursor)
            seen, cursor = seen + page["events"], page["next"]
            if over and not page["events"]:
                break
    assert [writer.exception() for writer in writers] == [None] * 4
    assert len(set(players_of(seen))) == len(seen) == 120
    assert seen == feed(harness)
