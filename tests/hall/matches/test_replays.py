import json

import pytest

from ladderhall.games.court import Court
from ladderhall.games.tiles import Tiles
from tests.fixtures.harness import RULEBOOK
from tests.fixtures.scripted import Scripted

SHORT = RULEBOOK.replace("first_to = 7", "first_to = 1").replace(
    'game = "tiles"\n', 'game = "tiles"\noptions = { turns = 4 }\n'
)


def replay(caller, match):
    frames, page = [], {"next": ""}
    while page["next"] is not None:
        page = caller.get(f"/matches/{match}/replay", cursor=page["next"], limit=10)
        frames += page["frames"]
    assert len(frames) == page["count"]
    return frames


@pytest.mark.parametrize("mode", ["court-room", "tiles-room"])
def test_a_replay_shows_each_viewer_just_what_they_saw(open_harness, mode):
    harness = open_harness(Court(), Tiles(), rulebook=SHORT)
    code, table = harness.room(mode, 2)
    spectator = harness.guest()
    spectator.post(f"/rooms/{code}/watch")
    for _ in range(2):
        table[0].post(f"/rooms/{code}/bots")
    table[0].post(f"/rooms/{code}/start")
    harness.in_order(table)
    assert table[0].refused("GET", f"/matches/{table[0].match_id}/replay") == (409, "match_not_over")
    # Someone runs out of time, so that auto-play or a covering bot is in the record too.
    harness.advance(45)
    match = harness.play_match(table)
    for viewer, seat in [(table[0], 0), (table[1], 1), (spectator, None)]:
        seen = {
            (s.table.round, s.table.moves): json.loads(bytes(s.views[seat].view)) for s in harness.snapshots
        }
        frames = replay(viewer, match["id"])
        assert [frame["view"] for frame in frames] == list(seen.values())
        assert (frames[0]["seat"], frames[-1]["totals"]) == (None, match["totals"])
    assert harness.guest().refused("GET", f"/matches/{match['id']}/replay") == (403, "forbidden")


def test_a_match_that_was_cut_short_replays_as_far_as_it_went(harness):
    first, second = harness.duel()
    first.move_if_asked()
    second.leave()
    assert [frame["view"]["played"] for frame in replay(first, first.match_id)] == [[], ["person"]]


class Renumbered(Scripted):
    version = 2


class Stricter(Scripted):
    def play(self, state, seat, move, rng):
        return super().play(state, seat, "cheat", rng)


@pytest.mark.parametrize(
    "changed", [Renumbered(), Stricter(), Scripted((2, 0))], ids=["version", "rules", "scores"]
)
def test_after_the_game_has_changed_it_says_that_it_cannot_be_shown(harness, changed):
    table = harness.table()
    match = harness.play_match(table)
    harness.games["court"] = changed
    harness.restart(after=1)
    assert table[0].refused("GET", f"/matches/{match['id']}/replay") == (410, "replay_unavailable")
