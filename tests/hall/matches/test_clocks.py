from tests.fixtures.harness import refusal, seconds_until


def time_left(person):
    match = person.match()
    return seconds_until(match["you"]["deadline"], match)


def test_a_move_has_10_seconds_and_then_a_bank_that_refills_each_round(harness):
    person, *others = table = harness.table()
    match = person.match()
    assert (seconds_until(person.seat()["turn"]["move_ends_at"], match), time_left(person)) == (10, 30)
    harness.advance(17)
    for mover in table:
        mover.move_if_asked()
    assert (person.seat()["bank_seconds"], time_left(person), others[0].seat()["bank_seconds"]) == (
        13,
        23,
        20,
    )
    harness.play_rounds(table, 1)
    assert time_left(person) == 30


def test_a_late_move_is_refused_with_the_true_state(harness):
    person, other, *_ = harness.table()
    ask = person.match()["you"]["ask"]
    # Time has run out, and no timer has noticed yet.
    harness.hall.clock.at += 30_000
    reply = person.send("POST", f"/matches/{person.match_id}/moves", json={"ask": ask, "move": "person"})
    assert refusal(reply) == (409, "stale_move")
    assert reply.json()["current"]["seats"][0]["presence"] == "away"
    assert (person.match()["view"]["played"], person.seat()["bank_seconds"]) == (["bot"], 0)
    assert (other.match()["seats"][0]["presence"], person.come_back()["seats"][0]["presence"]) == (
        "away",
        "present",
    )


def test_away_costs_no_cups_but_is_recorded_and_warned_of(harness):
    person, other, *_ = table = harness.table()
    harness.advance(30)
    harness.play_rounds(table, 1)
    assert person.me()["notices"] == []
    harness.play_match(table)
    assert (person.cups(), person.standing()["rounds"]) == (1008, 3)
    assert person.get(f"/players/{person.id}/statistics")["modes"][0]["away"] == 1
    (notice,) = person.me()["notices"]
    assert (notice["kind"], notice["match"], other.me()["notices"]) == ("away", person.match_id, [])
    assert other.refused("POST", f"/notices/{notice['id']}/acknowledge") == (404, "not_found")
    person.post(f"/notices/{notice['id']}/acknowledge")
    assert person.me()["notices"] == []


def test_away_in_practice_brings_no_warning(harness):
    person = harness.guest()
    person.practise()
    harness.advance(600)
    assert (person.match()["state"], person.seat()["presence"], person.me()["notices"]) == (
        "finished",
        "away",
        [],
    )


def test_a_jump_of_months_runs_everything_in_order_and_is_no_outage(harness):
    person, _ = harness.searching(2)
    assert harness.advance(90 * 86400) == "2027-01-08T12:00:00Z"
    assert {(entry["season"], entry["at"][:15]) for entry in person.entries()} == {
        ("2026-10", "2026-10-10T12:0")
    }
    assert harness.sql("SELECT * FROM outages") == []


def test_the_test_clock_goes_only_forward_and_only_for_an_admin(harness):
    assert harness.admin.refused("POST", "/test-clock", advance=-1) == (422, "invalid_request")
    assert harness.guest().refused("POST", "/test-clock", advance=1) == (403, "forbidden")
    assert harness.advance(0) == "2026-10-10T12:00:00Z"
