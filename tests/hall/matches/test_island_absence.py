import pytest

from tests.fixtures.harness import seconds_until
from tests.fixtures.island import SHORT, UNLOCKED, asked, play_opening, ranked


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=UNLOCKED)


def pieces(person):
    built = person.match()["view"]["board"]["pieces"][person.seat()["seat"]]
    return [len(built[kind]) for kind in ("settlements", "roads", "cities")]


def test_auto_play_starts_after_5_seconds_acts_at_once_and_ends_on_connecting(harness):
    people = ranked(harness, 4)
    gone = asked(people)
    gone.disconnect()
    harness.advance(4.999)
    assert pieces(gone) == [0, 0, 0]
    harness.advance(0.001)
    assert (pieces(gone), gone.seat()["presence"]) == ([1, 1, 0], "left")
    gone.connect()
    assert (gone.seat()["presence"], gone.me()["match"]) == ("present", gone.match_id)


def test_auto_play_never_builds_and_its_player_is_placed_and_rated_like_the_others(open_harness):
    harness = open_harness(rulebook=SHORT.replace("turn_limit = 4", "turn_limit = 60"))
    gone, *others = ranked(harness, 4)
    gone.disconnect()
    harness.advance(86400)
    match = others[0].match()
    assert (match["ended_by"], pieces(gone), match["view"]["players"][0]["development_cards"]) == (
        "score",
        [2, 2, 0],
        0,
    )
    assert gone.standing("island-4p")["score"] == (1584, 1547, 1491, 1379)[match["places"][0] - 1]
    assert gone.get(f"/players/{gone.id}/matches")["matches"][0]["outcome"] in ("won", "lost")


@pytest.mark.parametrize("go", ["hide", "disconnect", "another table"])
def test_a_1v1_is_lost_by_3_minutes_off_the_screen_and_both_see_the_countdown(harness, go):
    gone, stayer = people = ranked(harness, 2)
    play_opening(people)
    {
        "hide": lambda: gone.look(False),
        "disconnect": gone.disconnect,
        "another table": lambda: gone.look(True, "lh_other"),
    }[go]()
    harness.advance(179)
    for person in people:
        assert seconds_until(person.match()["seats"][0]["forfeits_at"], person.match()) == 1
    harness.advance(1)
    assert (stayer.match()["ended_by"], stayer.match()["places"]) == ("forfeit", [2, 1])
    assert [person.standing("island-1v1")["score"] for person in people] == [1421, 1579]


def test_coming_back_in_time_cancels_it_and_any_visible_socket_will_do(harness):
    person, _ = ranked(harness, 2)
    person.look(False)
    harness.advance(179)
    person.connect()
    harness.advance(179)
    assert (person.match()["state"], person.seat()["forfeits_at"]) == ("playing", None)


def test_hiding_and_then_disconnecting_is_one_absence(harness):
    person, _ = ranked(harness, 2)
    person.look(False)
    harness.advance(100)
    person.disconnect()
    harness.advance(80)
    assert person.match()["ended_by"] == "forfeit"


@pytest.mark.both_databases
def test_a_match_found_in_a_background_tab_starts_the_countdown(harness):
    person, other = harness.guest(), harness.guest()
    person.look(False)
    for searcher in (person, other):
        searcher.search("island-ranked-1v1")
    harness.in_order([person, other])
    assert seconds_until(person.seat()["forfeits_at"], person.match()) == 180
    person.look(True, person.match_id)
    assert person.seat()["forfeits_at"] is None


def test_a_hidden_tab_loses_nothing_among_four(harness):
    person, *_ = ranked(harness, 4)
    person.look(False)
    harness.advance(600)
    assert (person.match()["state"], person.seat()["presence"], person.seat()["forfeits_at"]) == (
        "playing",
        "present",
        None,
    )


@pytest.mark.parametrize("players", [2, 4])
def test_with_everyone_gone_for_60_seconds_the_scores_decide(harness, players):
    hider, *others = people = ranked(harness, players)
    play_opening(people)
    order = hider.match()["view"]["order"]
    hider.look(False)
    harness.advance(1)
    for person in others:
        person.disconnect()
    harness.advance(59.999)
    assert (hider.match()["state"], seconds_until(hider.match()["decides_at"], hider.match())) == (
        "playing",
        0.001,
    )
    harness.advance(0.001)
    match = hider.match()
    assert (match["state"], match["ended_by"], match["totals"]) == ("finished", "absence", [2] * players)
    # Whoever placed their second settlement first reached the score first.
    assert [match["places"][seat] for seat in order[::-1]] == list(range(1, players + 1))
    assert hider.reasons() == ["match"]
    assert hider.get(f"/matches/{match['id']}/replay")["count"] > 4 * players


@pytest.mark.parametrize("players", [2, 4])
def test_in_the_opening_it_is_void_and_unrated_instead(harness, players):
    people = ranked(harness, players)
    asked(people).move_if_asked()
    for person in people:
        person.disconnect()
    harness.advance(60)
    match = people[0].match()
    assert (match["state"], match["ended_by"], match["view"]["turn_number"]) == ("void", "absence", 0)
    assert [(person.entries(), person.me()["match"]) for person in people] == [([], None)] * players


@pytest.mark.both_databases
def test_one_player_coming_back_keeps_the_game_on(harness):
    people = ranked(harness, 4)
    for person in people:
        person.disconnect()
    harness.advance(59)
    people[0].connect()
    harness.advance(1)
    assert (people[0].match()["decides_at"], asked(people)) == (None, people[0])


def test_an_outage_neither_decides_nor_forfeits(harness):
    people = ranked(harness, 2)
    play_opening(people)
    people[0].look(False)
    harness.advance(170)
    harness.restart(after=3600)
    harness.advance(39)
    for person in people:
        person.connect()
    harness.advance(60)
    assert people[0].match()["state"] == "playing"


def test_it_is_void_even_if_auto_play_finishes_the_opening_after_the_last_has_gone(harness):
    people = ranked(harness, 2)
    for _ in range(6):
        asked(people).move_if_asked()
    last = asked(people)
    last.disconnect()
    harness.advance(1)
    for person in people:
        person.disconnect()
    harness.advance(60)
    assert (last.match()["state"], last.match()["view"]["turn_number"] > 0) == ("void", True)


def test_if_nobody_comes_back_from_an_outage_it_is_void(harness):
    people = ranked(harness, 4)
    play_opening(people)
    harness.restart(after=600)
    harness.advance(90)
    assert (people[0].match()["state"], people[0].entries()) == ("void", [])
