"""Real Court, with people who play, stall, drop, leave and return at random."""

import json
import re
from base64 import b64encode
from random import Random

import msgspec
import pytest

from ladderhall.api import serializers
from ladderhall.games.court import Court
from ladderhall.services.updates import Snapshot

CARD = re.compile(r'"([2-9TJQKA][SHDC])"')


def meddle(harness, person, random):
    action = random.choice(["leave", "drop", "return", "return", "return", "wait", "stall", "restart"])
    if action == "leave":
        person.leave()
    elif action == "drop":
        person.disconnect()
    elif action == "return":
        person.connect()
        person.send("POST", f"/matches/{person.match_id}/return")
    elif action == "restart":
        online = [other for other in harness.people if other.sockets]
        harness.restart(after=random.randint(0, 100))
        for other in online:
            other.connect()
    else:
        harness.advance(random.uniform(0, 8) if action == "wait" else 30)


def assert_keeps_secrets(person, snapshot):
    """Whatever is pushed to a player holds their own cards and those played, and never the seed."""
    table = snapshot.table
    seat = table.match.seat_of(person.id)
    hands = msgspec.json.decode(table.state, type=Court.state_type).hands
    text = msgspec.json.encode(serializers.match(snapshot, person.id, 0)).decode()
    hidden = {card for other, hand in enumerate(hands) if other != seat for card in hand}
    assert not hidden & set(CARD.findall(text))
    assert set(json.loads(text)["view"]["hand"]) <= set(hands[seat])
    assert b64encode(table.seed).decode() not in text
    assert table.seed.hex() not in text


def expected_changes(snapshots, seat):
    """Works out a seat's entries afresh, from the presences that everyone was shown."""
    changes, counts, penalty, before = [], True, False, None
    for table in (snapshot.table for snapshot in snapshots):
        match, side = table.match, table.match.seats[seat].side
        here = match.seats[seat].presence != "left"
        if before and table.round > before.round:
            counts = False
        if before and not here and before.match.seats[seat].presence != "left":
            opponents = [n for n, s in enumerate(match.seats) if s.player and s.side != side]
            there = [[t.match.seats[n].presence != "left" for n in opponents] for t in (before, table)]
            # Who went first within one step is not shown, and has a test of its own.
            penalty = (
                any(there[1]) if any(there[0]) == any(there[1]) else not match.seats[seat].departure.waived
            )
        counts = counts or here
        if before and len(match.rounds) > len(before.match.rounds) and counts:
            changes.append(("round", match.rounds[-1].points[side] - match.rounds[-1].points[1 - side]))
        before = table
    if not here:
        return changes + [("leave", -2)] * penalty
    if match.totals[side] >= 3:
        return [*changes, ("win", 2), *[("sweep", 3)] * (match.totals[1 - side] == 0)]
    return changes


@pytest.mark.parametrize("seed", range(5))
def test_standings_equal_the_ledger_and_no_view_holds_another_hand(open_harness, seed):
    harness, random = open_harness(Court(), seed=seed), Random(seed)
    table = harness.table(2 + seed % 3)
    while (match := table[0].match())["state"] == "playing":
        if random.random() < 0.15:
            meddle(harness, random.choice(table), random)
            assert harness.faults() == []
        elif asked := [
            p
            for p in table
            if any(s["turn"] and s["player"] == p.id and s["presence"] == "present" for s in match["seats"])
        ]:
            you = asked[0].match()["you"]
            asked[0].post(f"/matches/{match['id']}/moves", ask=you["ask"], move=random.choice(you["moves"]))
        else:
            harness.advance(5)
    for person in table:
        snapshots = [updates for updates in person.heard if isinstance(updates, Snapshot)]
        assert snapshots
        for snapshot in snapshots:
            assert_keeps_secrets(person, snapshot)
        assert person.cups() == 1000 + sum(change for _, change in person.changes())
        assert person.standing()["rounds"] == person.reasons().count("round")
        scored = [change for change in person.changes() if change[0] != "refund"]
        assert scored == expected_changes(harness.snapshots, person.seat()["seat"])
        assert person.me()["match"] is None
