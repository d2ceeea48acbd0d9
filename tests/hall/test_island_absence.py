import pytest

from tests.hall.island import SHORT, UNLOCKED, asked, play_opening, ranked
from tests.venue import seconds_until


@pytest.fixture
def venue(open_venue):
    return open_venue(rulebook=UNLOCKED)


def pieces(person):
    built = person.match()["view"]["board"]["pieces"][person.seat()["seat"]]
    return [len(built[kind]) for kind in ("settlements", "roads", "cities")]


def test_auto_play_starts_after_5_seconds_acts_at_once_and_ends_on_connecting(venue):
    people = ranked(venue, 4)
    gone = asked(people)
    gone.disconnect()
    venue.advance(4.999)
    assert pieces(gone) == [0, 0, 0]
    venue.advance(0.001)
    assert (pieces(gone), gone.seat()["presence"]) == ([1, 1, 0], "left")
    gone.connect()
    assert (gone.seat()["presence"], gone.me()["match"]) == ("present", gone.match_id)


def test_auto_play_never_builds_and_its_player_is_placed_and_rated_like_the_others(open_venue):
    venue = open_venue(rulebook=SHORT.replace("turn_limit = 4", "turn_limit = 60"))
    gone, *others = ranked(venue, 4)
    gone.disconnect()
    venue.advance(86400)
    match = others[0].match()
    assert (match["ended_by"], pieces(gone), match["view"]["players"][0]["development_cards"]) == (
        "score",
        [2, 2, 0],
        0,
    )
    assert gone.standing("island-4p")["score"] == (1584, 1547, 1491, 1379)[match["places"][0] - 1]
    assert gone.get(f"/players/{gone.id}/matches")["matches"][0]["outcome"] in ("won", "lost")


@pytest.mark.parametrize("go", ["hide", "disconnect", "another table"])
def test_a_1v1_is_lost_by_3_minutes_off_the_screen_and_both_see_the_countdown(venue, go):
    gone, stayer = people = ranked(venue, 2)
    play_opening(people)
    {
        "hide": lambda: gone.look(False),
        "disconnect": gone.disconnect,
        "another table": lambda: gone.look(True, "lh_other"),
    }[go]()
    venue.advance(179)
    for person in people:
        assert seconds_until(person.match()["seats"][0]["forfeits_at"], person.match()) == 1
    venue.advance(1)
    assert (stayer.match()["ended_by"], stayer.match()["places"]) == ("forfeit", [2, 1])
    assert [person.standing("island-1v1")["score"] for person in people] == [1421, 1579]


def test_coming_back_in_time_cancels_it_and_any_visible_socket_will_do(venue):
    person, _ = ranked(venue, 2)
    person.look(False)
    venue.advance(179)
    person.connect()
    venue.advance(179)
    assert (person.match()["state"], person.seat()["forfeits_at"]) == ("playing", None)


def test_hiding_and_then_disconnecting_is_one_absence(venue):
    person, _ = ranked(venue, 2)
    person.look(False)
    venue.advance(100)
    person.disconnect()
    venue.advance(80)
    assert person.match()["ended_by"] == "forfeit"


@pytest.mark.both_databases
def test_a_match_found_in_a_background_tab_starts_the_countdown(venue):
    person, other = venue.guest(), venue.guest()
    person.look(False)
    for searcher in (person, other):
        searcher.search("island-ranked-1v1")
    venue.in_order([person, other])
    assert seconds_until(person.seat()["forfeits_at"], person.match()) == 180
    person.look(True, person.match_id)
    assert person.seat()["forfeits_at"] is None


def test_a_hidden_tab_loses_nothing_among_four(venue):
    person, *_ = ranked(venue, 4)
    person.look(False)
    venue.advance(600)
    assert (person.match()["state"], person.seat()["presence"], person.seat()["forfeits_at"]) == (
        "playing",
        "present",
        None,
    )


@pytest.mark.parametrize("players", [2, 4])
def test_with_everyone_gone_for_60_seconds_the_scores_decide(venue, players):
    hider, *others = people = ranked(venue, players)
    play_opening(people)
    order = hider.match()["view"]["order"]
    hider.look(False)
    venue.advance(1)
    for person in others:
        person.disconnect()
    venue.advance(59.999)
    assert (hider.match()["state"], seconds_until(hider.match()["decides_at"], hider.match())) == (
        "playing",
        0.001,
    )
    venue.advance(0.001)
    match = hider.match()
    assert (match["state"], match["ended_by"], match["totals"]) == ("finished", "absence", [2] * players)
    # Whoever placed their second settlement first reached the score first.
    assert [match["places"][seat] for seat in order[::-1]] == list(range(1, players + 1))
    assert hider.reasons() == ["match"]
    assert hider.get(f"/matches/{match['id']}/replay")["count"] > 4 * players


@pytest.mark.parametrize("players", [2, 4])
def test_in_the_opening_it_is_void_and_unrated_instead(venue, players):
    people = ranked(venue, players)
    asked(people).move_if_asked()
    for person in people:
        person.disconnect()
    venue.advance(60)
    match = people[0].match()
    assert (match["state"], match["ended_by"], match["view"]["turn_number"]) == ("void", "absence", 0)
    assert [(person.entries(), person.me()["match"]) for person in people] == [([], None)] * players


@pytest.mark.both_databases
def test_one_player_coming_back_keeps_the_game_on(venue):
    people = ranked(venue, 4)
    for person in people:
        person.disconnect()
    venue.advance(59)
    people[0].connect()
    venue.advance(1)
    assert (people[0].match()["decides_at"], asked(people)) == (None, people[0])


def test_an_outage_neither_decides_nor_forfeits(venue):
    people = ranked(venue, 2)
    play_opening(people)
    people[0].look(False)
    venue.advance(170)
    venue.restart(after=3600)
    venue.advance(39)
    for person in people:
        person.connect()
    venue.advance(60)
    assert people[0].match()["state"] == "playing"


def test_it_is_void_even_if_auto_play_finishes_the_opening_after_the_last_has_gone(venue):
    people = ranked(venue, 2)
    for _ in range(6):
        asked(people).move_if_asked()
    last = asked(people)
    last.disconnect()
    venue.advance(1)
    for person in people:
        person.disconnect()
    venue.advance(60)
    assert (last.match()["state"], last.match()["view"]["turn_number"] > 0) == ("void", True)


def test_if_nobody_comes_back_from_an_outage_it_is_void(venue):
    people = ranked(venue, 4)
    play_opening(people)
    venue.restart(after=600)
    venue.advance(90)
    assert (people[0].match()["state"], people[0].entries()) == ("void", [])


def test_a_short_drop_does_not_use_up_a_practice_game(open_venue):
    venue = open_venue(rulebook=SHORT)
    person = venue.guest()
    person.practise("island-practice")
    venue.advance(1)
    person.disconnect()
    venue.advance(5 + 119)
    assert pieces(person) == [1, 0, 0]
    venue.advance(1)
    assert person.match()["state"] == "finished"
