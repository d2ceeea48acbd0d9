"""Nobody whose page has gone is seated from a queue."""

import pytest


def states(*people):
    return [person.ticket()["state"] for person in people]


def test_closing_the_page_late_in_the_countdown_costs_nothing_and_the_others_soon_start(harness):
    gone, *others = harness.searching(3)
    harness.advance(25)
    gone.disconnect()
    harness.advance(14.999)
    assert states(gone, *others) == ["waiting"] * 3
    harness.advance(0.001)
    assert states(gone, *others) == ["cancelled", "matched", "matched"]
    harness.play_match(harness.in_order(others))
    assert (gone.me()["match"], gone.entries()) == (None, [])


@pytest.mark.both_databases
def test_a_reload_at_the_end_of_the_countdown_keeps_the_seat(harness):
    reloading, other = harness.searching(2)
    harness.advance(29)
    reloading.disconnect()
    harness.advance(5)
    reloading.connect()
    assert reloading.ticket()["match"] == other.ticket()["match"] is not None


def test_players_who_drop_by_turns_hold_the_others_for_15_seconds_at_most(harness):
    first, second, third = harness.searching(3)
    harness.advance(29)
    first.disconnect()
    harness.advance(10)
    second.disconnect()
    first.connect()
    harness.advance(6)
    assert states(first, second, third) == ["matched", "waiting", "matched"]
    assert (second.ticket()["waiting"], second.ticket()["starts_at"]) == (1, None)


def test_a_table_fills_past_a_dropped_player_who_is_matched_on_returning(harness):
    mode = "tiles-ranked"
    dropped, second, third, fourth = (harness.guest() for _ in range(4))
    dropped.search(mode)
    dropped.disconnect()
    assert (second.search(mode)["waiting"], third.search(mode)["state"]) == (1, "matched")
    assert fourth.search(mode)["state"] == "waiting"
    dropped.connect()
    assert dropped.ticket()["match"] == fourth.ticket()["match"] is not None


def test_after_a_restart_only_those_who_come_back_are_seated(harness):
    gone, *others = harness.searching(3)
    harness.advance(29)
    harness.restart(after=5)
    for person in others:
        person.connect()
    harness.advance(120)
    assert states(gone, *others) == ["cancelled", "matched", "matched"]


def test_a_program_that_never_opens_a_socket_and_a_servers_ticket_are_matched(harness):
    program, taken_over = harness.guest(online=False), harness.guest()
    taken_over.search("tiles-ranked")
    taken_over.disconnect()
    assert program.search("tiles-ranked")["state"] == "waiting"
    ticket = harness.admin.post("/tickets", mode="tiles-ranked", player=taken_over.id)
    assert ticket["match"] == program.ticket()["match"] is not None
