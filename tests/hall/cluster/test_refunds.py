import pytest

from tests.fixtures.harness import RULEBOOK
from tests.fixtures.scripted import Scripted

# Long turns keep the tables alive while connections drop, and one round ends a match.
SLOW = RULEBOOK.replace('move = "10s"', 'move = "1h"')


@pytest.fixture
def harness(open_harness):
    return open_harness(Scripted((5, 0)), rulebook=SLOW)


def drop_at(harness, tables, apart=0):
    for table in tables:
        table[3].disconnect()
        harness.advance(apart)


def finish(harness):
    harness.advance(6 * 3600)


def refunded(tables):
    assert all("leave" in table[3].reasons() for table in tables)
    return [table[3].changes().count(("refund", 2)) for table in tables]


def idle_tables(harness, count):
    for _ in range(count):
        harness.guest().practise()


@pytest.mark.both_databases
def test_five_tables_within_30_seconds_are_refunded_and_told(harness):
    tables = [harness.table() for _ in range(5)]
    drop_at(harness, tables, apart=7.5)
    finish(harness)
    assert refunded(tables) == [1] * 5
    assert [(n["kind"], n["change"]) for n in tables[0][3].me()["notices"]] == [("result", -7), ("refund", 2)]
    assert tables[0][3].cups() == 995


@pytest.mark.both_databases
def test_five_tables_over_a_longer_time_are_not(harness):
    tables = [harness.table() for _ in range(5)]
    drop_at(harness, tables, apart=7.501)
    finish(harness)
    assert refunded(tables) == [0] * 5


def test_five_players_at_four_tables_are_not(harness):
    tables = [harness.table() for _ in range(4)]
    tables[0][2].disconnect()
    drop_at(harness, tables)
    finish(harness)
    assert refunded(tables) == [0] * 4


@pytest.mark.both_databases
@pytest.mark.parametrize(("others", "refunds"), [(11, 1), (12, 0)])
def test_it_takes_30_percent_of_the_live_tables(harness, others, refunds):
    tables = [harness.table() for _ in range(5)]
    idle_tables(harness, others)
    drop_at(harness, tables)
    finish(harness)
    assert refunded(tables) == [refunds] * 5


@pytest.mark.parametrize(("resumed", "refunds"), [(11, 1), (12, 0)])
def test_paused_games_do_not_water_that_down(harness, resumed, refunds):
    alone = [harness.guest() for _ in range(13)]
    for person in alone:
        person.practise("island-solo-1v1")
        person.look(False)
    harness.advance(60)
    for person in alone[:resumed]:
        person.look(True)
    tables = [harness.table() for _ in range(5)]
    drop_at(harness, tables)
    harness.advance(1)
    for person in alone:
        person.leave()
    finish(harness)
    assert refunded(tables) == [refunds] * 5


def test_pressing_leave_is_never_counted(harness):
    tables = [harness.table() for _ in range(5)]
    tables[0][3].leave()
    drop_at(harness, tables)
    finish(harness)
    assert refunded(tables) == [0] * 5


def test_pressing_leave_is_never_refunded_even_after_an_excused_drop(harness):
    tables = [harness.table() for _ in range(5)]
    drop_at(harness, tables)
    harness.advance(10)
    tables[0][3].connect()
    tables[0][3].come_back()
    tables[0][3].leave()
    finish(harness)
    assert refunded(tables) == [0, 1, 1, 1, 1]


def test_a_later_drop_of_ones_own_is_not_refunded(harness):
    tables = [harness.table() for _ in range(5)]
    drop_at(harness, tables)
    harness.advance(60)
    tables[0][3].connect()
    tables[0][3].come_back()
    tables[0][3].disconnect()
    finish(harness)
    assert refunded(tables) == [0, 1, 1, 1, 1]


def test_a_penalty_charged_before_the_failure_was_clear_is_refunded_in_its_own_season(open_harness):
    harness = open_harness(Scripted((5, 0)), start="2026-10-31T17:59:40Z")
    early, *later = [harness.table() for _ in range(5)]
    early[3].disconnect()
    harness.advance(5)
    harness.play_match(early)
    assert early[3].reasons() == ["round", "leave"]
    harness.advance(10)
    drop_at(harness, later)
    refund = early[3].entries()[-1]
    assert (refund["reason"], refund["at"], refund["season"]) == ("refund", "2026-10-31T18:00:05Z", "2026-10")
    assert (early[3].standing(season="2026-10")["score"], early[3].cups()) == (995, 1000)
