"""Importing into a hall that is being served."""

import pytest

from ladderhall.analysis.history import importing, planning
from ladderhall.analysis.history.reader import read_history
from ladderhall.core.ladders.record import Edit
from ladderhall.services.ladders.rebuild import Overtaken, Rebuild
from ladderhall.store.ladders import standings
from tests.fixtures.game_server import rounds, sides
from tests.fixtures.histories import WITH_GLICKO, Killed, Maker, as_file, before_each_write, simulated_games

DAY = 86_400
DUELS = "date,winner,loser\n"
GAMES = simulated_games(12)


@pytest.fixture
def maker(open_harness, tmp_path):
    return Maker(open_harness(rulebook=WITH_GLICKO), tmp_path)


def interrupted(maker, ladder, text, between_writes, monkeypatch, **asked):
    """Imports, and calls `between_writes` with the number of each write that is about to be made."""
    (path := maker.folder / "other.csv").write_text(text)
    hall = maker.harness.hall
    request = planning.Request(ladder, hall.ladder(ladder), hall.clock.now(), hall.clock.now(), **asked)
    plan = hall.read(lambda work: planning.plan(work.db, read_history(path), request))
    with before_each_write(monkeypatch, between_writes):
        importing.apply_plan(hall, plan)


def test_the_command_prints_parts_of_a_board_with_the_ladders_ranks(maker):
    maker.reports("chess", [([[f"won{n}"], [f"lost{n}"]], [1, 0]) for n in range(15)])
    around = maker.printed_board("chess", "--around", "lost0")
    assert (around, around["rows"][0]["rank"]) == (maker.board("chess", around="lost0", limit=21), 6)
    printed = maker.command("board", "chess", "--players", "lost0, won0").splitlines()
    assert [line.split()[:2] for line in printed[2:]] == [["1", "won0"], ["16", "lost0"]]
    assert "--players" in maker.command("board", "chess", "--around", "a", "--players", "b", code=2)


@pytest.mark.parametrize("ladder", ["cups", "tiles", "island-4p", "chess"])
def test_it_scores_as_the_same_results_do_live(maker, ladder):
    games = simulated_games(16, two_sides=ladder == "cups")
    maker.imports(ladder, as_file(games[:12]))
    maker.reports(ladder, games[12:])
    mixed = maker.stored(ladder)
    assert maker.harness.faults() == []
    assert maker.printed_board(ladder) == maker.board(ladder)

    wiped = "entries standings rank_counts ratings results recent_results ladders"
    for table in wiped.split():
        maker.harness.sql(f"DELETE FROM {table}")
    maker.reports(ladder, games)
    assert maker.stored(ladder) == mixed
    assert len(mixed[0]) == 6


def test_old_seasons_keep_their_boards_and_ratings_carry_into_this_one(maker):
    said = maker.imports("tiles", DUELS + "2019-03-31,Ann,Bo\n" * 10 + "2025-12-31,Bo,Ann\n")
    assert "ladderhall board tiles --season 2025-Q4" in said
    assert maker.printed_board("tiles") == {"season": "2026-Q4", "rows": [], "next": None}
    last = maker.printed_board("tiles", "--season", "2025-Q4")
    assert last == maker.board("tiles", season="2025-Q4")
    assert [(row["player"]["id"], row["matches"]) for row in last["rows"]] == [("Ann", 1), ("Bo", 1)]
    seasons = maker.get("/ladders/tiles/seasons")["seasons"]
    assert [(s["id"], s["closed"]) for s in seasons] == [
        ("2026-Q4", False),
        ("2025-Q4", True),
        ("2019-Q1", True),
    ]

    ann = maker.standing("tiles", "Ann")
    assert (ann["score"], ann["placement"], ann["matches"]) == (last["rows"][0]["score"], False, 0)
    assert (
        maker.standing("tiles", "Ann", season="2022-Q1")["score"]
        == maker.scores("tiles", season="2019-Q1")["Ann"]
    )
    rated = maker.result("tiles", sides=sides("Ann", "Bo"))["ratings"][0]
    assert (rated["before"], rated["k"]) == (ann["score"], 32)
    assert len(maker.get("/ladders/tiles/players/Ann/history")["points"]) == 12


def test_old_games_bring_no_prizes_or_events_even_when_their_season_ends(maker):
    wins = (
        "date,home,away,home_score,away_score\n" + "2026-09-30,a,b,1,0\n" * 20 + "2026-10-01,a,b,2,1\n" * 20
    )
    maker.imports("cups", wins)
    assert maker.scores("cups", season="2026-09") == {"a": 1120, "b": 980}
    assert maker.scores("cups") == {"a": 1060, "b": 980}
    late = {"sides": sides("a", "b"), "rounds": [{"points": [1, 0]}], "ended_at": "2026-09-20T00:00:00Z"}
    assert maker.refused("PUT", "/ladders/cups/results/late", **late)[1] == "season_closed"
    maker.harness.advance(40 * DAY)
    assert maker.get("/players/a/wallet")["coins"] == 0
    assert maker.get("/events")["events"] == []
    assert maker.count("notices") == 0


def test_it_is_safe_to_repeat_and_takes_only_what_is_new_from_a_longer_file(maker):
    maker.imports("island-4p", as_file(GAMES[:7]))
    shorter = maker.stored("island-4p")
    assert "Nothing to import" in maker.imports("island-4p", as_file(GAMES[:7]))
    assert "Nothing to import" in maker.imports("island-4p", as_file(GAMES[:3]).upper())
    assert "Would import 5 matches" in maker.imports("island-4p", as_file(GAMES), "--dry-run")
    assert maker.stored("island-4p") == shorter

    assert "It already had the other 7" in maker.imports("island-4p", as_file(GAMES))
    maker.imports("island-1v1", as_file(GAMES))
    assert maker.stored("island-4p") == maker.stored("island-1v1") != shorter
    assert maker.count("standings") == 12

    maker.result("island-4p", sides=sides("a", "b"))
    assert "Nothing to import" in maker.imports("island-4p", as_file(GAMES))


@pytest.mark.both_databases
def test_files_without_dates_are_known_by_how_they_start(maker):
    games = "winner,loser\n" + "a,b\nb,c\nc,a\n" * 2
    maker.imports("chess", games)
    assert "Imported 1 match " in maker.imports("chess", games + "a,c\n")
    assert "row 7: the file starts like" in maker.imports("chess", games[:-4] + "b,a\na,c\n", code=1)
    assert "Imported 2 matches" in maker.imports("chess", "winner,loser\nc,b\na,b\n")
    assert "Imported 1 match " in maker.imports("chess", "winner,loser\na,b\n", "--append")
    assert maker.standing("chess", "a")["matches"] == 7


@pytest.mark.both_databases
def test_a_changed_history_is_refused_unless_it_replaces_the_old(maker):
    right, wrong = (DUELS + f"2024-01-01,a,b\n2024-01-02,{last}\n" for last in ("a,b", "b,a"))
    maker.imports("island-1v1", wrong)
    assert "row 3: this match is new, while one" in maker.imports("island-1v1", right, code=1)
    maker.imports("island-1v1", right, "--replace")
    maker.imports("island-4p", right)
    assert maker.stored("island-1v1") == maker.stored("island-4p")
    assert len(maker.get("/players/a/entries")["entries"]) == 4 == maker.count("entries") / 2


@pytest.mark.parametrize(
    ("later", "flags", "matches"),
    [
        ("2024-01-02,a,b\n2024-01-03,c,d", [], 6),
        ("2024-01-02,a,b\n2024-01-03,c,d", ["--skip-known"], 5),
        ("2024-01-02,a,b\n2024-01-02,c,d\n2024-01-02,a,d\n2024-01-02,a,b", [], 5),
        ("2024-01-01,a,c\n2024-01-02,a,b\n2024-01-02,c,d\n2024-01-02,a,d\n2024-01-03,c,d", [], 5),
    ],
)
def test_a_rematch_in_a_later_file_counts_and_a_repeat_does_not(maker, later, flags, matches):
    maker.imports("chess", DUELS + "2024-01-01,a,c\n2024-01-02,a,b\n2024-01-02,c,d\n2024-01-02,a,d")
    maker.imports("chess", DUELS + later, *flags)
    assert len(maker.get("/ladders/chess/results")["results"]) == matches


def test_a_days_only_match_could_be_either_so_the_file_must_say(maker):
    maker.imports("chess", DUELS + "2024-01-01,a,c\n2024-01-02,a,b")
    later = DUELS + "2024-01-02,a,b\n2024-01-03,c,d"
    assert "If this is a rematch, give --append" in maker.imports("chess", later, code=1)
    assert "Imported 2 matches" in maker.imports("chess", later, "--append")


def test_a_longer_file_does_not_bring_back_what_was_voided_or_amended(maker):
    first = DUELS + "2024-01-01,a,b\n2024-01-02,a,c\n"
    maker.imports("chess", first)
    newer, older = (row["id"] for row in maker.get("/ladders/chess/results")["results"])
    maker.post("/ladders/chess/voids", results=[older], reason="Not played")
    maker.put(f"/ladders/chess/results/{newer}/amendments/1", sides=sides("c", "a"), reason="Swapped")
    assert "Imported 1 match " in maker.imports("chess", first + "2024-01-03,d,e")
    assert maker.scores("chess") == {"c": 1662, "d": 1662, "a": 1338, "e": 1338}


def test_history_can_go_before_live_results_and_their_players_are_told(maker):
    maker.result("island-1v1", sides=sides("a", "b"))
    maker.imports("island-1v1", DUELS + "2026-10-09,b,c")
    maker.reports("island-4p", [([["b"], ["c"]], [1, 0]), ([["a"], ["b"]], [1, 0])])
    assert maker.stored("island-1v1") == maker.stored("island-4p")
    maker.harness.advance(0)
    (notice,) = maker.person("a").me()["notices"]
    assert (notice["kind"], notice["change"]) == (
        "correction",
        maker.standing("island-1v1", "a")["score"] - 1579,
    )


@pytest.mark.both_databases
@pytest.mark.parametrize("ladder", ["cups", "chess"])
def test_results_and_voids_between_all_of_its_writes_are_caught_up_with(maker, monkeypatch, ladder):
    games, sent = simulated_games(12, two_sides=True), []

    def arrive(write):
        maker.result(ladder, f"live{write}", sides=sides(*"abcdef"[write % 5 :][:2]), rounds=rounds((1, 0)))
        sent.append(write)
        if write % 3 == 2:
            maker.post(f"/matches/live{write - 1}/void")

    interrupted(maker, ladder, as_file(games), arrive, monkeypatch)
    listed = maker.get(f"/ladders/{ladder}/results")["results"]
    assert (len(listed), maker.harness.sql("SELECT pending FROM ladders")) == (12 + len(sent), [(None,)])
    assert maker.harness.faults() == []


def test_killed_before_any_of_its_writes_it_leaves_all_or_nothing(maker, monkeypatch):
    def seen():
        assert maker.harness.faults() == []
        newcomer = maker.send("GET", "/ladders/chess/players/new").status_code
        found = maker.harness.admin.get("/players", search="new")["players"]
        return maker.board("chess"), maker.get("/players/a/entries"), newcomer, found

    maker.imports("chess", as_file(GAMES[:6]))
    longer = as_file([*GAMES, ([["new"], ["a"]], [1, 0])])
    before, outcomes = seen(), []
    while not outcomes or outcomes[-1] == before:

        def die(write):
            if write >= len(outcomes):
                raise Killed

        with pytest.raises(Killed):
            interrupted(maker, "chess", longer, die, monkeypatch)
        outcomes.append(seen())
        # So that each try makes the same writes.
        with Rebuild(maker.harness.hall, "chess", Edit("import", "")).staging():
            pass
    assert len(outcomes) > 7
    assert (before[2:], outcomes[-1][2]) == ((404, []), 200)
    assert "Nothing to import" in maker.imports("chess", longer)


def test_the_games_server_can_take_an_id_that_a_killed_import_had_reserved(maker, monkeypatch):
    def die(write):
        if write >= 3:
            raise Killed

    with pytest.raises(Killed):
        interrupted(maker, "chess", DUELS + "2024-01-01,x,y", die, monkeypatch)
    assert maker.count("players") == 2
    maker.result("chess", sides=sides("x", "z"))
    maker.command("rerate", "chess")
    assert maker.harness.sql("SELECT id FROM players ORDER BY id") == [("x",), ("z",)]


@pytest.mark.parametrize("text", ["winner,loser\n" + "a,b\n" * 12, "player,rating\na,2000"])
def test_rows_without_dates_win_no_prize(open_harness, tmp_path, text):
    rules = '[ladders.own]\nmodel.kind = "elo"\nseason.every = "month"\nprizes = [{ up_to = 1, coins = 5 }]'
    maker = Maker(open_harness(rulebook=rules), tmp_path)
    maker.imports("own", text)
    maker.result("own", sides=sides("c", "d"))
    assert maker.standing("own", "a")["score"] > maker.standing("own", "c")["score"]
    maker.harness.advance(40 * DAY)
    assert [maker.get(f"/players/{player}/wallet")["coins"] for player in "ac"] == [0, 5]


@pytest.mark.both_databases
def test_of_two_imports_at_once_the_later_takes_over(maker, monkeypatch):
    def other(write):
        if write == 3:
            maker.imports("chess", DUELS + "2024-01-01,x,y")

    with pytest.raises(Overtaken, match="Another import"):
        interrupted(maker, "chess", as_file(GAMES), other, monkeypatch)
    assert (maker.scores("chess"), maker.count("entries")) == ({"x": 1662, "y": 1338}, 2)


@pytest.mark.parametrize("moment", [2, 7])
def test_an_account_that_is_deleted_meanwhile_stays_off_the_board(maker, monkeypatch, moment):
    guest = maker.harness.guest(online=False)

    def delete(write):
        if write == moment:
            guest.call("DELETE", "/me")

    interrupted(maker, "chess", f"winner_id,loser_id\n{guest.id},b", delete, monkeypatch)
    assert maker.scores("chess") == {"b": 1338}


@pytest.mark.both_databases
def test_imported_players_are_those_whom_the_games_server_names(maker):
    maker.put("/players/ann", name="Annie")
    said = maker.imports("chess", "winner,loser\nAnn,São Tomé\nBo,Saint Vincent and the Grenadines")
    assert '"Ann" is a new player, and not "ann"' in said
    maker.imports("chess", "winner,loser\nann,BO")
    names = {row["player"]["id"]: row["player"]["name"] for row in maker.board("chess")["rows"]}
    assert [names.pop(id_) for id_ in ("Ann", "Bo", "sao-tome.b8d6a9f553")] == ["Ann", "Bo", "São Tomé"]
    assert sorted(names.values()) == ["Annie", "Saint Vincent and the Grenadines"]
    rated = maker.result("chess", sides=sides("Ann", "sao-tome.b8d6a9f553"))["ratings"]
    assert [each["before"] for each in rated] == [1662, 1338]
    assert maker.person("Ann").standing("chess")["matches"] == 2


@pytest.mark.parametrize("ladder", ["cups", "tiles", "island-1v1", "chess"])
def test_a_snapshot_fills_the_board_and_play_goes_on_from_it(maker, ladder):
    snapshot = "player,rating,games\na,1710,40\nb,1390,\nc,1800,0\n"
    maker.imports(ladder, snapshot)
    assert maker.scores(ladder) == {"a": 1710, "b": 1390}
    assert (maker.standing(ladder, "a")["matches"], maker.standing(ladder, "c")["score"]) == (40, 1800)
    maker.reports(ladder, [([["b"], ["a"]], [1, 0])])
    after = maker.scores(ladder)
    assert 1390 < after["b"] < 1900
    assert 1200 < after["a"] < 1710
    assert "Nothing to import" in maker.imports(ladder, snapshot)
    audited = maker.harness.admin.get("/audit-log")["actions"][0]
    assert (audited["action"], audited["subject"], audited["detail"][:9]) == (
        "snapshot.imported",
        ladder,
        "3 ratings",
    )


def test_a_snapshot_can_be_dated_so_that_later_matches_follow_it(maker):
    snapshot, later = "player,elo\na,1600\nb,1600", DUELS + "2025-02-01,a,b"
    maker.imports("tiles", snapshot)
    assert "--as-of" in maker.imports("tiles", later, code=1)
    maker.imports("tiles", snapshot, "--as-of", "2024-12-31", "--replace")
    maker.imports("tiles", later)
    assert maker.scores("tiles", season="2025-Q1") == {"a": 1616, "b": 1584}


@pytest.mark.parametrize(
    ("ladder", "text", "message"),
    [
        ("nowhere", "winner,loser\na,b", 'There is no ladder "nowhere"'),
        ("cups", "home,away,home_score,away_score\na,b,1,0", "row 2: this match has no date, and cups pays"),
        ("cups", DUELS + "2024-01-01,a,b", "row 2: cups is a points ladder, so it needs both sides' scores"),
        (
            "cups",
            "date,1st,2nd,3rd\n2024-01-01,a,b,c",
            "row 2: cups is a points ladder, so it needs two sides",
        ),
        ("tiles", DUELS + "2024-01-01,a,b\n2924-01-01,a,b", "row 3: 2924-01-01 is in the future"),
        ("tiles", "player,mu\na,25", "row 2: mu is OpenSkill's"),
        ("island-4p", "player,rating\na,9000000", "row 2: this rating"),
        ("island-4p", as_file(GAMES) + "13,2026-10-05,a,,1,", "only one side"),
    ],
)
def test_what_does_not_fit_changes_nothing(maker, ladder, text, message):
    assert message in maker.imports(ladder, text, code=1)
    assert (maker.count("players"), maker.count("editions")) == (0, 0)


def test_an_unknown_ladder_is_told_with_those_that_are_there(maker):
    assert "has chess, cups," in maker.command("board", "ches", code=1)
    assert "There is no hall in" in maker.command("board", "chess", code=1, database=maker.folder / "typo.db")
    (rules := maker.folder / "rules.toml").write_text(WITH_GLICKO)
    assert "rules.toml has cups," in maker.command("board", "ches", "--rulebook", rules, code=1)


@pytest.mark.both_databases
def test_ctrl_c_says_what_to_do_and_that_works(maker, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(standings, "save", interrupt)
        assert "safe to run again" in maker.imports("chess", as_file(GAMES), code=130)
    assert maker.scores("chess") == {}
    assert "Imported 12 matches" in maker.imports("chess", as_file(GAMES))


def test_what_was_understood_comes_first_and_dates_are_the_files_own(maker):
    said = maker.imports("chess", "date,winner,loser\n2025-12-31T23:00:00-05:00,a,b\n")
    assert said.index("2025-12-31 23:00: a beat b.") < said.index("1 match from 2025-12-31 to 2025-12-31")
