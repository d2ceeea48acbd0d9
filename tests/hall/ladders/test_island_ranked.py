import pytest

from tests.fixtures.harness import RULEBOOK
from tests.fixtures.island import SHORT, UNLOCKED, asked, play_opening, ranked, seconds_left

LADDERS = ["island-4p", "island-1v1", "island-solo-4p", "island-solo-1v1"]
BOTH = ["island-ranked-4p", "island-ranked-1v1"]


def ratings(person):
    return [person.standing(ladder)["score"] for ladder in LADDERS]


@pytest.fixture
def locked(open_harness):
    return open_harness(
        rulebook=RULEBOOK.replace("options = { target = 10, safe_cards = 7 }", "options = { turn_limit = 1 }")
    )


def test_a_format_is_locked_at_first_and_says_what_unlocks_it(locked):
    person = locked.guest()
    reply = person.send("POST", "/tickets", json={"mode": "island-ranked-4p"})
    assert (reply.status_code, reply.json()["code"], person.me()["locked"]) == (403, "not_eligible", BOTH)
    assert "finish a match with 3 or 4 players" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("mode", "players", "opened"),
    [
        ("island-practice", 2, "island-ranked-1v1"),
        ("island-solo-4p", 4, "island-ranked-4p"),
        ("island-room", 2, "island-ranked-1v1"),
        ("island-room", 3, "island-ranked-4p"),
    ],
)
def test_one_finished_game_of_a_format_unlocks_that_format(locked, mode, players, opened):
    if mode == "island-room":
        _, people = locked.room_match(mode, players)
    else:
        people = [locked.guest()]
        people[0].practise(mode, players=players)
    locked.play_match(people)
    assert people[0].me()["locked"] == [name for name in BOTH if name != opened]
    assert people[0].search(opened)["state"] == "waiting"


def test_resigning_or_another_game_unlocks_nothing(locked):
    person = locked.guest()
    person.practise("island-practice")
    person.leave()
    person.practise("tiles-ai")
    locked.play_match([person])
    assert person.me()["locked"] == BOTH


def test_four_new_players_are_rated_by_place_on_that_ladder_alone(open_harness):
    harness = open_harness(rulebook=SHORT)
    people = ranked(harness, 4)
    match = harness.play_match(people)
    by_place = sorted(people, key=lambda person: match["places"][people.index(person)])
    assert (sorted(match["places"]), match["ended_by"]) == ([1, 2, 3, 4], "score")
    assert [ratings(person) for person in by_place] == [
        [score, 1500, 1500, 1500] for score in (1584, 1547, 1491, 1379)
    ]
    assert by_place[0].match()["you"]["rating"] | {"expected": 0} == {
        "before": 1500,
        "after": 1584,
        "opponents": 1500,
        "expected": 0,
        "result": 1,
        "k": None,
        "placement_left": 0,
        "tier_before": None,
        "tier": None,
    }


def test_a_place_on_the_board_needs_three_games_and_there_are_no_seasons(open_harness):
    harness = open_harness(rulebook=SHORT)
    people = [harness.guest(), harness.guest()]
    for _ in range(3):
        assert harness.public.get("/ladders/island-1v1/board") == {"season": None, "rows": [], "next": None}
        for person in people:
            person.search("island-ranked-1v1")
        harness.advance(180 * (people[0].me()["match"] is None))
        harness.play_match(harness.in_order(people))
        harness.advance(200 * 86400)
    assert [row["matches"] for row in harness.public.get("/ladders/island-1v1/board")["rows"]] == [3, 3]


def test_three_searchers_never_get_a_bot(open_harness):
    harness = open_harness(rulebook=UNLOCKED)
    people = [harness.guest() for _ in range(3)]
    for person in people:
        person.search("island-ranked-4p")
    people[0].look(False)
    harness.advance(599)
    assert [(person.ticket()["state"], person.ticket()["waiting"]) for person in people] == [
        ("waiting", 3)
    ] * 3
    harness.advance(1)
    assert {person.ticket()["state"] for person in people} == {"expired"}


def test_a_ranked_game_cannot_be_left_or_watched(open_harness):
    harness = open_harness(rulebook=UNLOCKED)
    person, _ = ranked(harness, 2)
    before = person.match()
    assert person.refused("POST", f"/matches/{before['id']}/leave") == (409, "cannot_leave")
    assert harness.guest().refused("GET", f"/matches/{before['id']}") == (403, "forbidden")
    assert (person.match(), before["you"]["leave"]) == (before, "refused")


def test_each_phase_has_its_time_and_auto_play_takes_one_step_for_a_present_player(open_harness):
    harness = open_harness(rulebook=UNLOCKED.replace("safe_cards = 9", "safe_cards = 99"))
    people = ranked(harness, 2)
    first = asked(people)
    assert seconds_left(first) == 60
    harness.advance(60)
    assert (first.match()["view"]["phase"], seconds_left(first), first.seat()["presence"]) == (
        "opening_road",
        20,
        "present",
    )
    play_opening(people)
    assert seconds_left(first) == 15
    while first.match()["view"]["phase"] != "main":
        harness.advance(seconds_left(first))
    harness.advance(40)
    hand = first.match()["view"]["hand"]
    give = [int(n == hand.index(max(hand))) for n in range(5)]
    offer = {"type": "offer", "give": give, "take": give[1:] + give[:1]}
    first.post(f"/matches/{first.match_id}/moves", ask=first.match()["you"]["ask"], move=offer)
    (other,) = set(people) - {first}
    assert (seconds_left(first), seconds_left(other)) == (50, 15)
    harness.advance(15)
    assert (first.match()["view"]["offer"], seconds_left(first)) == (None, 35)


def test_what_cannot_be_afforded_is_refused_with_its_reason_and_changes_nothing(open_harness):
    harness = open_harness(rulebook=UNLOCKED)
    people = ranked(harness, 2)
    play_opening(people)
    while (before := (person := asked(people)).match())["view"]["phase"] != "main":
        person.move_if_asked()
    offer = {"type": "offer", "give": [15, 0, 0, 0, 0], "take": [0, 1, 0, 0, 0]}
    for move in (offer, {"type": "accept", "offer": 0}, {"type": "discard", "cards": [1, 0, 0, 0, 0]}):
        path = f"/matches/{before['id']}/moves"
        assert person.refused("POST", path, ask=before["you"]["ask"], move=move) == (422, "illegal_move")
    assert person.match() == before


@pytest.mark.parametrize(("players", "target", "safe"), [(2, 15, 9), (3, 10, 7), (4, 10, 7)])
def test_practice_has_the_1v1_rules_for_two(harness, players, target, safe):
    options = harness.guest().practise("island-practice", players=players)["view"]["options"]
    assert (options["target"], options["safe_cards"], options["dice"]) == (target, safe, "deck")


def test_a_room_may_choose_ordinary_dice(harness):
    host = harness.guest()
    assert host.refused("POST", "/rooms", mode="island-room", options={"target": "3"}) == (
        422,
        "invalid_request",
    )
    assert host.post("/rooms", mode="island-room")["options"] == {"dice": "deck"}
    code = host.post("/rooms", mode="island-room", options={"dice": "ordinary"})["code"]
    host.post(f"/rooms/{code}/bots")
    options = host.get(f"/matches/{host.post(f'/rooms/{code}/start')['match']}")["view"]["options"]
    assert (options["dice"], options["target"]) == ("ordinary", 15)
