import pytest

from ladderhall.rulebook.load import FaultyRulebook, parse_rulebook
from ladderhall.rulebook.tournaments import TournamentRules
from ladderhall.services.accounts import access
from ladderhall.services.hall import Hall
from ladderhall.services.matchmaking import queues, rooms
from ladderhall.services.rulebook import adoption
from ladderhall.services.tournaments import creation
from tests.fixtures.harness import RULEBOOK
from tests.fixtures.histories import stored

DAY = 86_400
MONTHLY = 'every = "month", zone = "Asia/Bishkek"'
QUARTERLY = 'every = "quarter", zone = "UTC"'
ELO = 'kind = "elo", start = 1200, k = 32, placement_k = 64, scale = 400'
# No tournament, which would have to be opened for each week that passes.
BASE = RULEBOOK.replace("min_rounds = 20", "min_rounds = 3").replace("placement = 10", "placement = 1")
BASE = BASE[: BASE.index("[tournaments.")]


def edited(changes, rulebook=BASE):
    for old, new in changes.items():
        assert old in rulebook
        rulebook = rulebook.replace(old, new)
    return rulebook


@pytest.fixture
def harness(open_harness):
    return open_harness(rulebook=BASE)


def change(harness, changes, after=0):
    harness.rulebook = edited(changes)
    harness.restart(after)
    for person in harness.people:
        person.connect()


def refusal_of(harness, changes):
    """Of a second server, which starts beside the first."""
    with pytest.raises(FaultyRulebook) as refused:
        beside(harness, changes).write(adoption.adopt)
    return str(refused.value)


def beside(harness, changes):
    games = harness.hall.games
    return Hall(harness.database, parse_rulebook(edited(changes), games, ""), games, harness.hall.clock)


def duel(harness, *people):
    """The winner first."""
    harness.play_match(people := harness.duel(*people))
    return people


def test_a_live_table_keeps_its_clock_and_scoring_though_its_mode_and_ladder_have_gone(harness):
    people = harness.duel()
    gone = {"modes.tiles-ranked": "modes.tiles-rated", 'move = "15s"': 'move = "1s"', "k = 64": "k = 8"}
    change(
        harness,
        gone
        | {"ladders.tiles]": "ladders.new]", 'ladder = "tiles"': 'ladder = "new"', ', seeding = "tiles"': ""},
    )
    people[0].move_if_asked()
    assert people[1].seat()["turn"]["move_seconds"] == 15
    assert harness.play_match(people)["state"] == "finished"
    assert [person.changes() for person in people] == [[("match", 32)], [("match", -32)]]
    assert people[0].standing("tiles", season="2026-Q4")["score"] == 1232
    assert people[0].standing("new")["score"] == 1200


def test_a_retired_games_tables_can_still_be_drawn(harness):
    harness.duel()
    harness.rulebook = BASE[: BASE.index("[modes.tiles-ranked]")] + BASE[BASE.index("[ladders.") :]
    harness.restart(0)
    assert [game["id"] for game in harness.public.get("/games")["games"]] == ["court", "tiles"]


@pytest.mark.both_databases
def test_a_past_season_keeps_its_bar_tiers_placement_frames_and_dates(harness):
    harness.play_match(table := harness.table())
    harness.play_round(short := harness.table())
    rated = duel(harness)
    for person in short:
        person.leave()
    harness.advance(100 * DAY)

    def past():
        seasons = [
            harness.public.get(f"/ladders/{ladder}/seasons")["seasons"][-1] for ladder in ("cups", "tiles")
        ]
        cups = [person.standing(season="2026-10") for person in (*table, *short, *rated)]
        tiles = [person.standing("tiles", season="2026-Q4") for person in (*rated, table[0])]
        return seasons, cups, tiles, harness.public.get("/ladders/cups/board", season="2026-10")

    before = past()
    assert (before[3]["rows"][0]["frame"]["look"], before[1][4]["rounds_needed"]) == ("gold", 2)
    assert [standing["tier"] for standing in before[2]] == ["Gold", "Silver", "Bronze"]
    changes = {
        "min_rounds = 3": "min_rounds = 50",
        'look = "gold"': 'look = "plain"',
        "start = 1000": "start = 0",
        "placement = 1": "placement = 9",
        'name = "Gold"': 'name = "Amber"',
        f"season = {{ {QUARTERLY} }}": "",
        MONTHLY: 'every = "quarter", zone = "America/Lima"',
    }
    change(harness, changes)
    assert past() == before
    assert table[0].standing()["rounds_needed"] == 50


@pytest.mark.parametrize(
    ("changes", "after", "coins"),
    [
        ({"coins = 1000": "coins = 7000"}, 0, 7000),
        ({"coins = 1000": "coins = 7000", "min_rounds = 3": "min_rounds = 50"}, 30 * DAY, 1000),
        ({"coins = 1000": "coins = 7000", MONTHLY: QUARTERLY}, 0, 1000),
        ({"ladders.cups]": "ladders.new]", 'ladder = "cups"': 'ladder = "new"'}, 0, 1000),
    ],
    ids=["changed in time", "changed after its end", "left for a quarter", "ladder removed"],
)
def test_a_season_pays_what_it_was_last_played_for(harness, changes, after, coins):
    harness.play_match(table := harness.table())
    change(harness, changes, after)
    harness.advance(30 * DAY)
    assert max(person.get(f"/players/{person.id}/wallet")["coins"] for person in table) == coins


def test_a_season_whose_zone_moves_west_stays_open_until_it_ends_there(harness):
    harness.play_match(harness.table())
    change(harness, {"Asia/Bishkek": "UTC"})
    harness.advance(21 * DAY + 8 * 3600)
    assert [s["closed"] for s in harness.public.get("/ladders/cups/seasons")["seasons"]] == [False]
    harness.advance(5 * 3600)
    assert [s["closed"] for s in harness.public.get("/ladders/cups/seasons")["seasons"]] == [False, True]
    assert "would reopen the season 2026-10" in refusal_of(harness, {"Asia/Bishkek": "America/Lima"})


@pytest.mark.both_databases
@pytest.mark.parametrize(("season", "named"), [(f"season = {{ {MONTHLY} }}", "2026-10"), ("", None)])
def test_ratings_carry_into_seasons_of_another_length_where_live_tables_then_count(harness, season, named):
    winner, _ = duel(harness)
    playing = harness.duel()
    change(harness, {f"season = {{ {QUARTERLY} }}": season})
    assert (winner.standing("tiles")["score"], winner.standing("tiles")["matches"]) == (1232, 0)
    assert "reopen" not in "".join(beside(harness, {}).read(lambda work: [*adoption.faults(work, ["tiles"])]))
    harness.play_match(playing)
    assert playing[0].entries()[0]["season"] == named
    assert len(harness.public.get("/ladders/tiles/board", season="2026-Q4")["rows"]) == 2
    assert "ladders.tiles.season: this would reopen the season 2026-Q4" in refusal_of(harness, {})


def test_a_new_start_for_points_waits_for_the_next_season(harness):
    harness.play_match(harness.table())
    change(harness, {"start = 1000": "start = 5000"})
    newcomers = harness.table()
    assert newcomers[0].cups() == 1000
    harness.play_match(newcomers)
    assert newcomers[0].cups() == 1008
    harness.advance(30 * DAY)
    assert newcomers[0].cups() == 5000


@pytest.mark.both_databases
def test_a_change_that_would_reinterpret_ratings_is_refused_with_the_way_out(harness):
    people = harness.duel()
    assert "ladders.tiles.model.kind: its scores were made by elo" in refusal_of(
        harness, {ELO: 'kind = "glicko2"'}
    )
    harness.play_match(people)
    refusal = refusal_of(harness, {"scale = 400": "scale = 200", "modes.court-room": "modes.lounge"})
    assert "ladders.tiles.model.scale: every stored gap" in refusal
    assert "Set it back to 400, run `ladderhall rerate`" in refusal
    assert "lounge" not in harness.sql("SELECT body FROM rulebook")[0][0]
    for command_has in ({ELO: 'kind = "openskill"'}, {QUARTERLY: MONTHLY}):
        with pytest.raises(FaultyRulebook, match=r"ladders\.tiles[.:]"):
            beside(harness, command_has).write(lambda work: adoption.adopt_ladder(work, "tiles"))
    change(harness, {ELO: 'kind = "elo", start = 1000, k = 10'})
    assert people[0].standing("tiles")["score"] == 1232


def test_an_unused_ladder_can_change_its_model_and_an_older_server_then_follows(harness):
    beside(harness, {ELO: 'kind = "openskill", start = 300'}).write(adoption.adopt)
    winner, _ = duel(harness)
    assert round(stored(harness.database, "tiles")[1][winner.id].value) == 28
    assert winner.standing("tiles")["score"] == 379
    assert "model.start" in refusal_of(harness, {ELO: 'kind = "openskill"'})


def test_a_table_plays_on_with_rules_that_a_newer_release_pinned(harness):
    people = harness.duel()
    harness.sql("""UPDATE rules SET body = replace(body, '"clock":{', '"clock":{"increment":"2s",')""")
    assert "increment" in harness.sql("SELECT body FROM rules")[0][0]
    change(harness, {})
    assert people[0].leave()["state"] == "finished"


@pytest.mark.both_databases
def test_an_older_server_looks_after_what_a_newer_one_began(harness):
    newer = beside(
        harness,
        {f"modes.{mode}]": f"modes.new-{mode}]" for mode in ("court-ranked", "court-room")}
        | {"tiles-knockout]": "cup]"},
    )
    newer.write(adoption.adopt)
    people, host = [harness.guest(), harness.guest()], harness.guest()
    for person in people:
        newer.write(lambda work, player=person.id: queues.join(work, [player], "new-court-ranked"))
    room = newer.write(
        lambda work: rooms.create(work, access.living_player(work, host.id), "new-court-room")
    ).result
    cup = newer.write(
        lambda work: creation.create(work, TournamentRules(title="Cup", mode="cup"), work.now + 1_000_000)
    ).result
    for person in (host, people[0]):
        person.disconnect()
        person.connect()
    host.post(f"/tournaments/{cup.id}/register")
    harness.advance(30)
    assert people[0].get(f"/matches/{people[0].me()['match']}")["mode"] == "new-court-ranked"
    assert host.get(f"/rooms/{room.code}")["state"] == "open"
    harness.advance(100)
    assert host.get(f"/tournaments/{cup.id}")["state"] == "check_in"
    # Once the older rulebook is the newest again, those modes have gone.
    change(harness, {}, after=1)
    harness.advance(0)
    assert host.get(f"/tournaments/{cup.id}")["state"] == "cancelled"
    assert host.me()["room"] is None


def test_a_room_whose_choice_has_gone_starts_with_the_default(harness):
    host = harness.guest()
    code = host.post("/rooms", mode="island-room", options={"dice": "ordinary"})["code"]
    host.post(f"/rooms/{code}/bots")
    change(harness, {'dice = ["deck", "ordinary"]': 'dice = ["deck"]'})
    room = host.post(f"/rooms/{code}/start")
    assert (room["state"], room["options"]) == ("playing", {"dice": "deck"})


def test_a_room_may_offer_numbers(harness):
    change(harness, {'dice = ["deck", "ordinary"]': "safe_cards = [1, 9]"})
    host = harness.guest()
    for wrong in ("9", 8, True):
        assert host.refused("POST", "/rooms", mode="island-room", options={"safe_cards": wrong})[0] == 422
    assert host.post("/rooms", mode="island-room")["options"] == {"safe_cards": 1}
    code = host.post("/rooms", mode="island-room", options={"safe_cards": 9})["code"]
    host.post(f"/rooms/{code}/bots")
    match = host.post(f"/rooms/{code}/start")["match"]
    assert host.get(f"/matches/{match}")["view"]["options"]["safe_cards"] == 9
