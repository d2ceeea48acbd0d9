"""Whoever did not see their match end is told how it did, and what it cost."""

import pytest

from tests.fixtures import island
from tests.fixtures.sockets import Socket


def told(person):
    return [f"{notice['message']}. {notice['explanation']['message']}" for notice in person.me()["notices"]]


def name(person):
    return person.me()["player"]["name"]


@pytest.mark.both_databases
def test_a_forfeit_is_told_with_its_cost_until_a_void_takes_it_back(harness):
    gone, stayer = harness.duel()
    gone.disconnect()
    harness.advance(90)
    assert told(stayer) == []
    assert told(gone) == [
        "Tiles · Ranked: you lost by forfeit. "
        f"Your match against {name(stayer)} ended without you. RTG: \u221232."
    ]
    socket = Socket(gone)
    notice = socket.take("notice")["notice"]
    socket.close()
    assert notice == gone.me()["notices"][0]
    assert [notice[key] for key in ("kind", "match", "ladder", "place", "change")] == [
        "result", gone.match_id, "tiles", 2, -32,
    ]  # fmt: skip

    harness.admin.post(f"/matches/{gone.match_id}/void", reason="A mistake")
    assert told(gone) == [
        "Tiles · Ranked: your match is void. A moderator voided it. "
        f"The match against {name(stayer)} does not count, so your score was corrected by +32."
    ]
    assert [notice["change"] for notice in stayer.me()["notices"]] == [-32]


@pytest.mark.both_databases
def test_a_resignation_is_told_only_to_the_absent_winner_and_replaces_their_last_result(harness):
    winner, loser = harness.guest(), harness.guest()
    for _ in range(2):
        harness.duel(winner, loser)
        for person in (winner, loser):
            person.look(False)
        loser.leave()
        assert (told(loser), [n["match"] for n in winner.me()["notices"]]) == ([], [winner.match_id])
    assert told(winner)[0].startswith("Tiles · Ranked: you won.")
    assert winner.heard[-1].match_summary.opponents == (name(loser),)


def test_a_leaver_is_told_the_penalty_and_practice_is_not_worth_a_notice(harness):
    leaver, *others = harness.table()
    leaver.leave()
    leaver.look(False)
    harness.play_match(others)
    (text,) = told(leaver)
    assert ": you left before the end." in text
    assert text.endswith(", including \u22122 for leaving.")
    assert leaver.me()["notices"][0]["change"] == leaver.cups() - 1000
    assert [told(other) for other in others] == [[]] * 3

    learner = harness.guest()
    learner.practise("tiles-ai")
    learner.disconnect()
    learner.leave()
    assert told(learner) == []


@pytest.mark.both_databases
def test_a_deserted_table_tells_everyone_their_place_or_its_void(open_harness):
    harness = open_harness(rulebook=island.UNLOCKED)
    pair, four = island.ranked(harness, 2), island.ranked(harness, 4)
    island.play_opening(four)
    for person in pair + four:
        person.look(False)
    harness.advance(60)
    for person in pair:
        assert told(person)[0].startswith("Island · Ranked, 1v1: your match is void. Everyone was away.")
    four.sort(key=lambda person: person.match()["places"][person.seat()["side"]])
    assert [person.me()["notices"][0]["message"].split(": ")[1] for person in four] == [
        "you won", "you came 2nd", "you came 3rd", "you came 4th",
    ]  # fmt: skip
    assert four[2].get(f"/players/{four[2].id}/statistics")["modes"][0]["places"] == [0, 0, 1]


def test_a_void_by_an_outage_is_told_to_whoever_never_came_back(harness):
    gone, back = harness.duel()
    harness.restart(after=10)
    back.connect()
    harness.advance(150)
    assert (back.match()["ended_by"], told(back)) == ("outage", [])
    assert "void. A server fault cut a player off." in told(gone)[0]
