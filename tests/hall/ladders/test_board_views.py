"""A board around a player, of named players and of friends."""

from random import Random

import pytest

from ladderhall.store.database import queries
from ladderhall.store.database.driver import on_driver
from ladderhall.store.ladders import boards
from tests.fixtures.harness import Caller
from tests.hall.ladders.test_boards import fill, whole_board

BOARD = "/ladders/cups/board"


def places(caller, **query):
    return [(row["rank"], row["player"]["id"]) for row in caller.get(BOARD, **query)["rows"]]


@pytest.mark.both_databases
def test_the_rows_around_anyone_are_a_slice_of_the_board_with_them_in_the_middle(harness, monkeypatch):
    monkeypatch.setattr(boards, "_REACH", 1)
    random = Random(3)
    fill(harness, [(f"p{n}", random.randint(-4, 4), random.randint(19, 22)) for n in range(40)])
    whole = whole_board(harness)
    assert 20 < len(whole) < 40
    for index, row in enumerate(whole):
        for limit in (1, 2, 7, 100):
            first = max(0, min(index - (limit - 1) // 2, len(whole) - limit))
            found = harness.public.get(BOARD, around=row["player"]["id"], limit=limit)
            assert found == {"season": "2026-10", "rows": whole[first : first + limit], "next": None}


def test_there_is_nothing_around_a_player_without_a_place(harness):
    fill(harness, [("placed", 1, 20), ("short", 5, 19)])
    assert places(harness.public, around="short") == places(harness.public, around=harness.guest().id) == []
    assert harness.public.refused("GET", f"{BOARD}?around=nobody") == (404, "not_found")


@pytest.mark.both_databases
def test_named_players_keep_the_ladders_ranks_and_order_through_pages(harness):
    fill(harness, [*((f"p{n}", 50 - n // 4, 20) for n in range(10)), ("short", 99, 19)])
    named = "p7,short,p2,nobody,p4,p2"
    assert places(harness.public, players=named) == [(3, "p2"), (5, "p4"), (8, "p7")]
    assert whole_board(harness, players=named, limit=1) == [whole_board(harness)[n] for n in (2, 4, 7)]


def test_friends_are_the_caller_and_those_who_accepted(harness):
    me, friend, asked, asking, stranger = people = [harness.guest() for _ in range(5)]
    for one, other in [(me, friend), (friend, me), (me, asked), (asking, me)]:
        one.call("PUT", f"/me/friends/{other.id}")
    fill(harness, [(person.id, number, 20) for number, person in enumerate(people)])
    assert places(me, friends="true") == [(4, friend.id), (5, me.id)]
    assert places(stranger, friends="true") == [(1, stranger.id)]
    first = me.get(BOARD, friends="true", limit=1)
    assert places(me, friends="true", cursor=first["next"]) == [(5, me.id)]
    assert len(places(me, friends="false")) == 5


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "view", [{"around": "p15"}, {"players": ",".join(f"p{n}" for n in range(100))}], ids=["around", "players"]
)
def test_no_view_reads_a_whole_season(harness, view, monkeypatch):
    fill(harness, [(f"p{n}", n // 3, 20) for n in range(30)])
    steps = []

    def explaining(db, statement, values):
        plan = on_driver(db, f"EXPLAIN QUERY PLAN {statement}", values).rows
        steps.extend(step for *_, step in plan if " standings " in step)
        return on_driver(db, statement, values)

    harness.advance(0)
    monkeypatch.setattr(queries, "on_driver", explaining)
    assert len(places(harness.public, **view)) == 30
    assert steps
    assert [step for step in steps if "place>" not in step and "player=" not in step] == []


def test_each_view_reads_a_past_season(harness):
    me = harness.guest()
    fill(harness, [("best", 9, 20), (me.id, 1, 20)])
    harness.advance(30 * 86_400)
    for view in ({"around": me.id, "limit": 1}, {"players": me.id}, {"friends": "true"}):
        assert (places(me, **view), places(me, season="2026-10", **view)) == ([], [(2, me.id)])


def test_only_friends_needs_a_players_token(harness):
    stale = Caller(harness, "stale")
    assert places(stale) == places(stale, players="a") == []
    found = [
        caller.refused("GET", f"{BOARD}?friends=true") for caller in (harness.public, stale, harness.admin)
    ]
    assert found == [(401, "unauthorized"), (401, "unauthorized"), (403, "forbidden")]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("around=a&players=a", "around and players cannot be used together"),
        ("players=a&friends=true", "players and friends cannot"),
        ("around=a&friends=true", "around and friends cannot"),
        ("around=a&cursor=abc", "around and cursor cannot"),
        ("around=", "an id is 1 to 128"),
        ("players=", "give 1 to 100 ids"),
        ("players=a,,b", "give 1 to 100 ids"),
        ("players=a%00", "give 1 to 100 ids"),
        (f"players={'a,' * 100}a", "give 1 to 100 ids"),
        ("friends=maybe", "friends"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_query_is_refused_with_the_reason(harness, query, words):
    reply = harness.guest().send("GET", f"{BOARD}?{query}")
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_request")
    assert words in reply.json()["detail"]


def test_every_ladder_is_listed(harness):
    listed = harness.public.get("/ladders")["ladders"]
    assert listed == [harness.public.get(f"/ladders/{name}") for name in harness.hall.rulebook.ladders]
