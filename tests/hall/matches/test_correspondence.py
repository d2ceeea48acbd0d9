"""Clocks for the whole match, correspondence and offers, through the API."""

import asyncio

import pytest

from ladderhall.store.accounts import notices
from tests.fixtures.harness import seconds_until
from tests.fixtures.sockets import Socket
from tests.fixtures.turns import BLITZ, DAYS, OFFERS, Turns

DAY = 86_400
_SHARED = f'game = "court"\nplayers = [2]\nmatch = {{ rounds = 1 }}\nladder = "elo"\n{OFFERS}'
RULEBOOK = f"""
[modes.blitz]
{_SHARED}
{BLITZ}
queue = {{ cooldown = {{ steps = ["1m"] }} }}

[modes.days]
{_SHARED}
{DAYS}
queue = {{}}

[ladders.elo]
model = {{ kind = "elo" }}

[correspondence]
max_matches = 3
holiday_days = 10

[moderation]
repeats = {{ rated = 2 }}
"""


@pytest.fixture
def hall(open_harness):
    return open_harness(court=Turns(), rulebook=RULEBOOK)


def paired(hall, mode, *people):
    """In the order of their seats."""
    people = [*people, *(hall.guest(online=mode == "blitz") for _ in range(2 - len(people)))]
    return seated(hall, people, [person.search(mode) for person in people][-1]["match"])


def seated(hall, people, match):
    for person in people:
        person.match_id = match
    return sorted(people, key=lambda person: hall.newest(match).table.match.seat_of(person.id))


def opened(people):
    for person in people:
        person.move_if_asked()
    return people


def offer(person, kind):
    return person.post(f"/matches/{person.match_id}/offers", kind=kind)


def time_left(person):
    match = person.match()
    return seconds_until(match["you"]["deadline"], match)


def turn_events(hall):
    events = hall.admin.get("/events")["events"]
    return [(e["type"], e["data"]["player"]) for e in events if e["type"].startswith("turn.")]


def test_a_loss_on_time_is_rated_after_an_outage_has_been_given_back(hall):
    first, second = opened(paired(hall, "blitz"))
    hall.advance(3)
    hall.restart(after=900)
    assert time_left(first) == 300 + 30
    hall.advance(330)
    match = first.match()
    assert (match["ended_by"], match["places"], match["seats"][0]["bank_seconds"]) == ("timeout", [2, 1], 0)
    assert first.standing("elo")["score"] < second.standing("elo")["score"]
    assert first.me()["cooldowns"] == {}


def test_an_abort_is_unrated_and_counts_toward_the_absent_players_cooldown(hall):
    first, second = paired(hall, "blitz")
    first.move_if_asked()
    hall.advance(300)
    assert (first.match()["state"], first.match()["ended_by"]) == ("void", "aborted")
    assert (first.entries(), second.entries(), first.ticket()["state"]) == ([], [], "matched")
    assert (list(first.me()["cooldowns"]), list(second.me()["cooldowns"])) == ([], ["blitz"])


def test_resigning_brings_no_cooldown(hall):
    first, _ = opened(paired(hall, "blitz"))
    assert (first.leave()["places"], first.me()["cooldowns"]) == ([2, 1], {})


@pytest.mark.both_databases
def test_a_search_and_a_match_outlast_the_page_a_restart_and_live_play(hall):
    person = hall.guest()
    ticket = person.search("days")["id"]
    person.search("blitz")
    person.cancel()
    person.disconnect()
    hall.restart(after=60)
    hall.advance(DAY)
    person.connect()
    live = paired(hall, "blitz", person)[0].match_id
    assert person.me()["correspondence_tickets"] == [ticket]
    slow = hall.guest(online=False).search("days")["match"]
    assert (person.me()["match"], person.me()["matches"]) == (live, [live, slow])
    before = hall.newest(slow)
    person.disconnect()
    person.connect()
    hall.restart(after=60)
    assert hall.newest(slow) is before


@pytest.mark.both_databases
def test_outages_are_given_back_once_without_stepping_the_table(hall):
    hall.restart(after=500)
    first, second = opened(paired(hall, "days"))
    hall.advance(DAY)
    hall.restart(after=5 * DAY)
    hall.restart(after=100)
    assert time_left(first) == 2 * DAY + 60
    hall.advance(2 * DAY + 59)
    assert (time_left(first), first.match()["view"]["played"]) == (1, ["pass", "pass"])
    hall.advance(1)
    assert first.match()["ended_by"] == "timeout"
    assert [notice["kind"] for notice in second.me()["notices"]] == ["result"]


def test_makers_hear_of_each_turn_and_of_low_time_once(hall):
    first, second = paired(hall, "days")
    first.move_if_asked()
    hall.advance(2.25 * DAY - 1)
    assert turn_events(hall) == [("turn.started", first.id), ("turn.started", second.id)]
    hall.advance(3600)
    offer(first, "draw")
    opened(paired(hall, "blitz"))
    assert turn_events(hall)[2:] == [("turn.low_time", second.id)]


def test_the_list_has_own_turns_first_and_a_limit_that_counts_searches(hall):
    person, matches = hall.guest(online=False), []
    for waits in (True, False):
        table = paired(hall, "days", person)
        if (table[0] is person) == waits:
            table[0].move_if_asked()
        matches.append(person.match_id)
    person.search("days")
    listed = person.get(f"/players/{person.id}/correspondence")["matches"]
    assert [(row["id"], row["your_turn"]) for row in listed] == [(matches[1], True), (matches[0], False)]
    hall.guest(online=False).search("days")
    assert person.refused("POST", "/tickets", mode="days") == (409, "too_many_matches")


@pytest.mark.both_databases
def test_a_holiday_stops_old_and_new_matches_and_unused_days_come_back(hall):
    first, _ = opened(paired(hall, "days"))
    route = f"/players/{first.id}/holiday"
    assert first.refused("PUT", route, days=11) == (409, "not_enough_holiday")
    assert [first.call("PUT", route, json={"days": 8})["days_left"] for _ in range(2)] == [2, 2]
    hall.advance(4.5 * DAY)
    assert time_left(first) == (3.5 + 3) * DAY
    old = first.match_id
    paired(hall, "days", first)
    assert first.seat()["holiday_until"] == first.get(route)["until"]
    assert first.call("DELETE", route) == {"began_at": None, "until": None, "days_left": 5}
    first.match_id = old
    assert time_left(first) == 3 * DAY


def test_a_deleted_account_resigns_its_matches_and_ends_its_search(hall):
    first, second = opened(paired(hall, "days"))
    first.search("days")
    first.call("DELETE", "/me")
    assert second.match()["places"] == [2, 1]
    assert hall.public.get("/modes/days/queue")["searching"] == 0


def test_a_mode_that_becomes_live_expires_its_correspondence_searches(hall):
    (person := hall.guest(online=False)).search("days")
    hall.rulebook = RULEBOOK.replace(DAYS, BLITZ)
    hall.restart(after=1)
    assert person.ticket()["state"] == "expired"


@pytest.mark.both_databases
def test_rematches_swap_seats_and_stop_being_rated(hall):
    people, ladders = paired(hall, "blitz"), []
    for _ in range(3):
        first, second = opened(people)
        offer(second, "draw")
        assert offer(first, "draw")["ended_by"] == "agreement"
        assert offer(first, "rematch")["offers"][0]["seats"] == [0]
        following, repeated = (offer(second, "rematch")["rematch"] for _ in range(2))
        people = seated(hall, people, following)
        assert (people, repeated) == ([second, first], following)
        ladders.append(first.match()["ladder"])
    assert ladders == ["elo", "elo", None]


@pytest.mark.both_databases
def test_a_correspondence_rematch_is_told_once_and_only_while_it_stands(hall):
    first, second = opened(paired(hall, "days"))
    first.leave()

    def told():
        return [notice["match"] for notice in first.get("/me")["notices"] if notice["kind"] == "rematch"]

    for _ in range(2):
        offer(second, "rematch")
    assert told() == [first.match_id]
    second.call("DELETE", f"/matches/{first.match_id}/offers/rematch")
    assert told() == []
    offer(second, "rematch")
    hall.advance(DAY)
    assert told() == [first.match_id]
    assert offer(first, "rematch")["rematch"]
    assert told() == []

    first, second = opened(paired(hall, "days"))
    first.leave()
    offer(second, "rematch")
    hall.advance(7 * DAY)
    assert told() == []


@pytest.mark.both_databases
def test_each_correspondence_result_is_told_and_hides_no_other_notice(hall, monkeypatch):
    person, matches = hall.guest(online=False), []
    for _ in range(2):
        other = next(each for each in opened(paired(hall, "days", person)) if each is not person)
        matches.append(person.match_id)
        other.leave()
    assert [(n["match"], n["cause"]) for n in person.me()["notices"]] == [
        (m, "correspondence") for m in matches
    ]
    monkeypatch.setattr(notices, "MOST_SHOWN", 2)
    offer(other, "rematch")
    assert [notice["kind"] for notice in person.me()["notices"]] == ["result", "rematch"]


def test_a_rematch_respects_blocks_restrictions_and_other_matches(hall):
    first, second = opened(paired(hall, "blitz"))
    route, block = f"/matches/{first.match_id}/offers", f"/players/{second.id}/blocks/{first.id}"
    first.leave()
    second.call("PUT", block)
    assert first.refused("POST", route, kind="rematch") == (409, "opponent_unavailable")
    second.call("DELETE", block)
    offer(first, "rematch")
    paired(hall, "blitz", first)
    assert second.refused("POST", route, kind="rematch") == (409, "opponent_unavailable")
    hall.admin.post("/restrictions", player=second.id, kind="ranked", seconds=600, reason="Cheating")
    assert second.refused("POST", route, kind="rematch") == (403, "restricted")
    assert hall.guest().refused("DELETE", f"{route}/rematch") == (403, "forbidden")
    assert second.call("DELETE", f"{route}/rematch")["offers"] == []


@pytest.mark.both_databases
@pytest.mark.parametrize("order", [1, -1])
def test_an_accepted_draw_and_a_winning_move_sent_together_give_one_result(hall, order):
    first, second = opened(paired(hall, "blitz"))
    route, ask = f"/matches/{first.match_id}", offer(first, "draw")["you"]["ask"]

    async def both():
        move = first.request("POST", f"{route}/moves", json={"ask": ask, "move": "win"})
        accept = second.request("POST", f"{route}/offers", json={"kind": "draw"})
        return (await asyncio.gather(*[move, accept][::order]))[::order]

    statuses = [reply.status_code for reply in hall.run(both())]
    hall.restart(after=5)
    assert statuses == {"score": [200, 409], "agreement": [409, 200]}[first.match()["ended_by"]]
    assert len(first.entries()) == 1


def test_a_socket_gives_its_measured_lag_to_a_move(hall):
    first, _ = opened(paired(hall, "blitz"))
    socket = Socket(first)
    socket.lag = 300
    hall.advance(10)
    socket.send(type="move", match=first.match_id, ask=2, move="pass")
    socket.take("match", lambda push: len(push["match"]["view"]["played"]) == 3)
    socket.close()
    assert first.seat()["bank_seconds"] == 303 - 10 + 0.3 + 3


def test_the_guide_explains_each_pace(hall):
    blitz, days = (str(hall.public.get(f"/modes/{mode}/guide")) for mode in ("blitz", "days"))
    assert "You have 5 minutes for the whole match." in blitz
    assert "10 days of holiday" in days
    assert "bot plays" not in blitz + days
