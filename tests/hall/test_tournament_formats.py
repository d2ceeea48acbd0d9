"""Each format through the API, and the settings that they share."""

import json
from base64 import urlsafe_b64encode

import pytest

from tests.fixtures.game_server import sides
from tests.fixtures.knockout import SLOW, Knockout
from tests.fixtures.tournament import RULEBOOK, Event


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=RULEBOOK)


def told(person):
    return [notice["kind"] for notice in person.me()["notices"] if notice["tournament"]]


@pytest.mark.both_databases
def test_a_round_robin_feeds_a_knockout_whose_order_comes_first(harness):
    cup = Event(harness, "abcde", format="round_robin", playoff=2, prizes=[30, 20, 10]).start()
    for _ in range(5):
        assert len(cup.play_round()) == 2
    assert (cup.get()["in_playoff"], list(cup.live())) == (True, ["ab"])
    assert [[p["round"] for p in own] for own in cup.get("/bracket")["rounds"]] == [[5]]
    cup.play_out("ba")
    assert cup.table() == [(1, "b", 3), (2, "a", 4), (3, "c", 2), (4, "d", 1), (5, "e", 0)]
    assert (cup.champion(), cup.coins("abcd")) == ("b", [20, 30, 10, 0])
    assert [event["champion"] for event in cup.server.events("tournament.ended")] == [["b"]]
    assert len(cup.get("/pairings", player="a")["pairings"]) == 5
    assert len(cup.get("/pairings", round=1)["pairings"]) == 2


@pytest.mark.both_databases
def test_those_who_share_a_rank_split_its_prizes_and_keep_it_across_pages(harness):
    cup = Event(harness, "abcd", format="round_robin", prizes=[30, 21, 10]).start().play_out("a")
    assert (cup.table(), cup.coins("abcd")) == (
        [(1, "a", 3), (2, "b", 1), (2, "c", 1), (2, "d", 1)],
        [30, 10, 10, 10],
    )
    first = cup.get("/standings", limit=2)
    assert [row["rank"] for row in cup.get("/standings", cursor=first["next"])["rows"]] == [2, 2]
    assert [(row["rank"], row["players"]) for row in cup.get("/standings", player="d")["rows"]] == [
        (2, ["d"])
    ]
    assert Event(harness, "ab", format="round_robin").start().play_out("").champion() == ""


def test_a_drawn_final_is_played_again_with_the_seats_changed(harness):
    cup = Event(harness, "ab").start()
    assert (list(cup.play_round("")), cup.champion(), list(cup.live())) == (["ab"], "", ["ba"])
    assert cup.play_out("ba").champion() == "b"


def test_the_loser_of_the_first_final_of_a_double_elimination_gets_another(harness):
    cup = Event(harness, "abc", format="double_elimination").start()
    assert [list(cup.play_round()) for _ in range(3)] == [["bc"], ["ab"], ["bc"]]
    assert [list(cup.play_round("b")), cup.champion(), list(cup.live())] == [["ab"], "", ["ba"]]
    assert cup.play_out().table() == [(1, "a", 2), (2, "b", 3), (3, "c", 0)]


def test_a_swiss_takes_late_entrants_lets_them_pause_and_is_cut_to_the_rounds_that_it_can_have(harness):
    cup = Event(harness, "abcdef", format="swiss", rounds=9).start()
    assert (cup.get()["rounds"], cup.get()["cut_short"]["reason"]) == (5, "too_many_rounds")
    cup.enter("g")
    resting = cup.server.person("f")
    resting.post(f"{cup.path}/withdraw")
    cup.play_round()
    assert sorted("".join(cup.live())) == list("abcdeg")
    assert resting.post(f"{cup.path}/register")["you"]["contending"]
    assert cup.play_out().champion() == "a"
    assert cup.server.refused("PUT", f"{cup.path}/entrants/h") == (409, "registration_closed")


def test_whoever_misses_a_swiss_game_sits_out_and_a_larger_table_plays_without_them(harness):
    cup = Event(harness, "abcd", "tables", format="swiss", rounds=1).start()
    (match,) = cup.live().values()
    cup.server.report(match, "failed", missing=["a"])
    assert sorted(*cup.live()) == list("bcd")
    assert (told(absent := cup.server.person("a")), absent.me()["tournaments"]) == (["match_missed"], [])
    assert [(who, round(points, 2)) for _, who, points in cup.play_out().table()] == [
        *(("b", 1), ("c", 0.67), ("d", 0.33), ("a", 0))
    ]


@pytest.mark.both_databases
def test_an_arena_pairs_again_at_once_doubles_a_streak_and_ignores_what_ends_too_late(harness):
    cup = Event(harness, "", format="arena", lasts=100, prizes=[5]).start()
    for player in "ab":
        cup.enter(player)
    assert [list(cup.play_round()) for _ in range(3)] == [["ab"], ["ba"], ["ab"]]
    assert (cup.table(), cup.get("/standings")["rows"][0]["on_streak"]) == ([(1, "a", 8), (2, "b", 0)], True)
    (pausing := cup.server.person("b")).post(f"{cup.path}/withdraw")
    cup.play_round("b")
    assert cup.live() == {}
    you = pausing.post(f"{cup.path}/register")["you"]
    assert (you["opponents"][0]["players"][0]["id"], you["standing"]["rank"]) == ("a", 2)
    assert cup.get()["top_match"] == you["pairing"]["match"]
    harness.advance(21)
    cup.play_round("b")
    assert (cup.get()["state"], cup.table(), cup.coins("ab")) == (
        "finished",
        [(1, "a", 8), (2, "b", 2)],
        [5, 0],
    )


def test_a_hosted_arena_pairs_only_those_who_are_there(open_harness):
    harness = open_harness(rulebook=SLOW)
    cup = Knockout(harness, 3, format="arena", lasts=600).start(offline=[0, 1])
    harness.advance(30)
    assert harness.public.get(f"{cup.path}/pairings")["pairings"] == []
    cup.people[1].connect()
    assert cup.people[1].me()["match"] == cup.people[2].me()["match"] is not None


@pytest.mark.parametrize("rated", [False, True])
def test_its_matches_count_on_the_ladder_only_if_it_is_rated(harness, rated):
    cup = Event(harness, "ab", rated=rated).start().play_out()
    assert cup.server.standing("elo", "a")["score"] == (1232 if rated else 1200)


def test_entry_conditions_bind_players_and_not_the_server(harness):
    cup = Event(harness, "", entry={"min_rating": 1200, "min_matches": 1})
    cup.server.result("elo", sides=sides("a", "b"))
    strong, weak, new = map(cup.server.person, "abc")
    assert strong.post(f"{cup.path}/register")["entrants"] == 1
    assert {person.refused("POST", f"{cup.path}/register") for person in (weak, new)} == {
        (403, "not_eligible")
    }
    assert cup.enter("b")["you"]["checked_in"]
    closed = Event(harness, "", entry={"invited": True})
    assert strong.refused("POST", f"{closed.path}/register") == (403, "not_eligible")


@pytest.mark.both_databases
def test_a_party_enters_as_a_team_and_each_of_its_players_gets_the_prize(harness):
    cup = Event(harness, ["cd"], "teams", check_in=False, prizes=[7], seeding="registration")
    leader, friend = map(cup.server.person, "ab")
    friend.post(f"/parties/{leader.post('/parties')['code']}/join")
    assert friend.refused("POST", f"{cup.path}/register", party=True) == (403, "not_leader")
    for _ in range(2):
        assert leader.post(f"{cup.path}/register", party=True)["you"]["entrant"]["checked_in"]
    assert cup.server.refused("PUT", f"{cup.path}/entrants/e", team_mates=["a"]) == (
        409,
        "already_registered",
    )
    ((seated, match),) = cup.start().live().items()
    cup.server.result("cups", match, sides=sides(["a", "b"], ["c", "d"]), rounds=[{"points": [3, 0]}])
    assert (seated, cup.champion(), cup.coins("abc")) == ("cdab", "ab", [7, 7, 0])


def test_in_correspondence_nobody_need_be_there_and_live_play_goes_on(open_harness):
    days = '[modes.days]\ngame = "tiles"\nplayers = [2]\nmatch = { rounds = 1 }\npace = "correspondence"\n'
    harness = open_harness(rulebook=SLOW + days + 'clock = { move = "3d" }\nknockout = {}')
    cup = Knockout(harness, 2, mode="days", format="round_robin", cycles=2)
    away, busy = cup.people
    away.disconnect()
    harness.duel(busy)
    harness.advance(3600)
    assert away.me()["correspondence"] == busy.me()["correspondence"] == [cup.get()["top_match"]]
    assert (busy.match()["state"], away.search()["state"]) == ("playing", "waiting")
    harness.advance(7 * 86_400)
    assert cup.get()["state"] == "finished"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"format": "swiss"}, "invalid_request"),
        ({"format": "arena"}, "invalid_request"),
        ({"rounds": 3}, "invalid_request"),
        ({"format": "swiss", "rounds": 9, "max_entrants": 6}, "invalid_request"),
        ({"format": "swiss", "rounds": 3, "table_size": 3}, "invalid_request"),
        ({"format": "round_robin", "max_entrants": 201}, "invalid_request"),
        ({"format": "arena", "lasts": 60, "best_of": 3}, "invalid_request"),
        ({"prizes": [1, 2]}, "invalid_request"),
        ({"entry": {"min_rating": 2, "max_rating": 1}}, "invalid_request"),
        ({"mode": "tables"}, "wrong_mode"),
        ({"mode": "knockout", "rated": True}, "wrong_mode"),
    ],
)
def test_settings_that_cannot_work_are_refused(harness, settings, code):
    body = {"mode": "duel", "title": "Cup", "starts_at": "2030-01-01T00:00:00Z"} | settings
    assert harness.admin.refused("POST", "/tournaments", **body) == (422, code)


def test_a_schedule_has_any_format_and_an_arena_that_nobody_joins_is_removed(open_harness):
    harness = open_harness(
        rulebook=RULEBOOK.replace('every = "saturday"', 'every = "day"\nformat = "arena"\nlasts = 3600')
    )

    def listed():
        return [(t["state"], t["ends_at"]) for t in harness.public.get("/tournaments")["tournaments"]]

    harness.advance(6 * 3600)
    assert listed() == [("registration", "2026-10-11T19:00:00Z"), ("running", "2026-10-10T19:00:00Z")]
    harness.advance(3600)
    assert listed() == [("registration", "2026-10-11T19:00:00Z")]


@pytest.mark.both_databases
def test_the_largest_cursors_give_empty_pages_and_an_unreadable_team_code_is_refused(harness):
    cup, most = Event(harness, ["ab", "cd"], "teams", format="swiss", rounds=1), 2**31 - 1
    assert cup.server.person("e").refused("POST", f"{cup.path}/register", team="A\0") == (404, "not_found")
    cup.start()
    for part, rows, after in (
        ("entrants", "entrants", most),
        ("pairings", "pairings", [most, most]),
        ("standings", "rows", [2**62, most, most]),
    ):
        assert cup.get(f"/{part}", cursor=urlsafe_b64encode(json.dumps(after).encode()).decode())[rows] == []
