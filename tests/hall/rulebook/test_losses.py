"""What a change of rulebook is said to lose is what it then loses."""

import pytest

from ladderhall.rulebook.load import parse_rulebook
from ladderhall.services.hall import Hall
from ladderhall.services.rulebook import losses
from tests.fixtures.harness import RULEBOOK
from tests.hall.rulebook.test_changed_rulebook import BASE, DAY, MONTHLY, QUARTERLY, duel, edited

RULES = BASE + RULEBOOK[RULEBOOK.index("[shop]") :]
NO_KNOCKOUT = {"modes.tiles-knockout": "modes.tiles-cup"}
NO_QUEUE = {"modes.court-ranked": "modes.court-rated"}
SHORT_REPLAYS = {'kept_for = "90d"': 'kept_for = "2d"'}


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=RULES)


def foreseen(harness, changes):
    games = harness.hall.games
    rules = parse_rulebook(edited(changes, RULES), games, "")
    return Hall(harness.database, rules, games, harness.hall.clock).read(losses.of_change)


def change(harness, changes):
    harness.rulebook = edited(changes, RULES)
    harness.restart(0)


def said(harness, changes):
    return [f"{loss.key}: {loss.what}" for loss in foreseen(harness, changes).losses]


def tournament(harness, title="Cup"):
    made = harness.admin.post(
        "/tournaments", mode="tiles-knockout", title=title, starts_at="2026-10-20T12:00:00Z"
    )
    return f"/tournaments/{made['id']}"


def test_a_harmless_change_loses_nothing(harness):
    duel(harness), harness.duel(), harness.searching(1), harness.room("court-room", 2), tournament(harness)
    harmless = {
        "k = 32": "k = 20",
        'kept_for = "90d"': 'kept_for = "forever"',
        'move = "15s"': 'move = "5s"',
        "meadow =": "field =",
        "coins = 1000": "coins = 2000",
        "ladders.island-4p]": "ladders.four]",
        'ladder = "island-4p"': 'ladder = "four"',
    }
    assert said(harness, {}) == said(harness, harmless) == []
    assert not foreseen(harness, harmless).ends_modes


@pytest.mark.both_databases
def test_tournaments_rooms_and_tickets_whose_modes_go(harness):
    (searcher,), (code, (host, _)), cup = (
        harness.searching(1),
        harness.room("court-room", 2),
        tournament(harness),
    )
    host.post(f"{cup}/register")
    changes = NO_KNOCKOUT | NO_QUEUE | {"modes.court-room": "modes.court-den"}
    assert said(harness, changes) == [
        "modes.tiles-knockout: the tournament 'Cup' (1 player) would be cancelled",
        "modes.court-room: 1 room would close",
        "modes.court-ranked: 1 waiting ticket would expire",
    ]
    change(harness, changes)
    harness.advance(60)
    assert (host.get(cup)["state"], searcher.ticket()["state"]) == ("cancelled", "expired")
    assert host.refused("GET", f"/rooms/{code}") == (404, "not_found")


@pytest.mark.both_databases
def test_a_mode_that_changes_its_shape_or_its_game(harness):
    harness.room("island-room", 2), tournament(harness)
    book = harness.hall.rulebook
    modes = {
        "island-room": book.modes["island-room"].model_copy(update={"players": (2,)}),
        "tiles-knockout": book.modes["tiles-knockout"].model_copy(update={"game": "island"}),
    }
    hall = Hall(
        harness.database, book.model_copy(update={"modes": book.modes | modes}), {}, harness.hall.clock
    )
    assert [loss.what for loss in hall.read(losses.of_change).losses] == [
        "the tournament 'Cup' (0 players) would go on with the game island, in place of tiles",
        "1 room would close",
    ]


@pytest.mark.both_databases
def test_shorter_retention_counts_replays(harness):
    old = duel(harness)[0]
    harness.restart(3 * DAY)
    new = duel(harness)[0]
    assert said(harness, SHORT_REPLAYS) == [
        "replays.kept_for: 1 replay would be deleted at once, and 1 more kept for 2d instead of 90d"
    ]
    change(harness, SHORT_REPLAYS)
    harness.advance(60)
    assert old.refused("GET", f"/matches/{old.match_id}/replay") == (410, "replay_unavailable")
    assert new.get(f"/matches/{new.match_id}/replay")


@pytest.mark.both_databases
def test_shorter_retention_counts_the_events_that_can_be_removed(harness, monkeypatch):
    duel(harness)
    harness.restart(5 * DAY)
    shorter = {'[events]\nkept_for = "30d"': '[events]\nkept_for = "4d"'}
    assert said(harness, shorter) == []
    monkeypatch.setattr(losses, "NEWEST_KEPT", harness.sql("SELECT count(*) FROM events")[0][0] - 2)
    assert said(harness, shorter) == [
        "events.kept_for: 2 events would be deleted at once, and 0 more kept for 4d instead of 30d"
    ]


def test_a_ladder_with_scores_and_a_live_table(harness):
    duel(harness), harness.duel()
    gone = {"ladders.tiles]": "ladders.new]", 'ladder = "tiles"': 'ladder = "new"', ', seeding = "tiles"': ""}
    assert said(harness, gone) == [
        "ladders.tiles: the scores of 2 players would no longer be shown",
        "ladders.tiles: 1 live table would score on a ladder that is not shown",
    ]


@pytest.mark.both_databases
def test_a_season_that_is_cut_short_and_prizes_that_shrink(harness):
    harness.play_match(harness.table())
    assert said(harness, {MONTHLY: QUARTERLY}) == [
        "ladders.cups.season: the season 2026-10, with 4 players, would take no more matches"
    ]
    assert said(harness, {"coins = 1000": "coins = 900", "coins = 200": "coins = 150"}) == [
        "ladders.cups.prizes: as the season 2026-10 stands, 2 places would be paid 150 coins less in all"
    ]
    assert said(harness, {"min_rounds = 3": "min_rounds = 99"}) == [
        "ladders.cups.prizes: as the season 2026-10 stands, 4 places would be paid 2,200 coins less in all"
    ]


def test_a_plate_that_was_bought(harness):
    buyer = harness.guest()
    buyer.link_password()
    harness.admin.call("PUT", f"/players/{buyer.id}/purchases/first", json={"coins": 50})
    buyer.post("/shop/plates/meadow")
    assert said(harness, {"meadow =": "field =", "ember =": "coal ="}) == [
        "shop.plates.meadow: 1 player who paid for it would lose it"
    ]


@pytest.mark.both_databases
def test_live_tables_whose_game_goes_and_paused_ones_whose_mode_goes(harness):
    person = harness.guest()
    person.practise("island-solo-1v1")
    person.disconnect()
    harness.advance(120)
    assert said(harness, {"modes.island-solo-1v1": "modes.alone"}) == [
        "modes.island-solo-1v1: 1 paused game would be left without a mode"
    ]
    other = '[modes.other]\ngame = "other"\nexternal = true\nplayers = [2]\nmatch.rounds = 1'
    hall = Hall(harness.database, parse_rulebook(other, {}, ""), {}, harness.hall.clock)
    assert "1 live table of island would end without a result" in [
        loss.what for loss in hall.read(losses.of_change).losses
    ]


def test_a_code_outlasts_play_and_fits_no_other_change(harness):
    changes = NO_KNOCKOUT | NO_QUEUE | SHORT_REPLAYS
    duel(harness), tournament(harness)
    code = foreseen(harness, changes).code
    duel(harness), harness.searching(1)
    assert not foreseen(harness, changes).unconfirmed(code)
    assert foreseen(harness, changes | {'kept_for = "90d"': 'kept_for = "1d"'}).unconfirmed(code)
    change(harness, {"k = 32": "k = 20"})
    assert foreseen(harness, changes).unconfirmed(code)
    change(harness, {})
    assert foreseen(harness, changes).unconfirmed(code)
    code = foreseen(harness, changes).code
    tournament(harness, "Another")
    assert foreseen(harness, changes).unconfirmed(code)
