"""A sample of OpenSpiel's games. bench/openspiel.py sweeps them all."""

import re
import sys
from collections import Counter
from pathlib import Path

import msgspec
import pytest

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is in the dev group: run uv sync")

from bench import openspiel as sweep  # noqa: E402
from ladderhall.core.matches.table.plugin import Plugin  # noqa: E402
from ladderhall.game import IllegalMove, Rng, Score, Setup  # noqa: E402
from ladderhall.games.openspiel import parameter_check, positions, supported, views  # noqa: E402
from ladderhall.games.openspiel.model import State  # noqa: E402
from ladderhall.rulebook.games import InstalledGames  # noqa: E402
from ladderhall.rulebook.load import FaultyRulebook, parse_rulebook  # noqa: E402
from ladderhall.rulebook.modes import Mode  # noqa: E402
from ladderhall.testing import CheckFailed, check_game, shrinking  # noqa: E402

GAMES = InstalledGames()
MANUAL = Path(__file__).parents[2] / "docs" / "guides" / "openspiel.md"


def start(name, seed=0, previous=None, **options):
    game, sides = GAMES[f"openspiel:{name}"], sweep.sides_of(name)
    setup = Setup(sides, msgspec.convert(options, game.options_type), 1, (0,) * len(sides), previous)
    return game, game.start(setup, Rng(seed))


def after(game, state, *moves):
    for move in moves:
        (seat,) = game.prompts(state)
        state = game.play(state, seat, move, Rng(0))
    return state


def fault(game, rest="players = [2]"):
    text = f'[modes.m]\ngame = "{game}"\nmatch = {{ rounds = 1 }}\nclock = {{ move = "9s" }}\n{rest}'
    with pytest.raises(FaultyRulebook) as caught:
        parse_rulebook(text, InstalledGames(), "under test")
    return str(caught.value)


@pytest.mark.parametrize("name", ["tic_tac_toe", "kuhn_poker", "tiny_bridge_4p"])
def test_it_passes_the_kit(name):
    report = check_game(f"openspiel:{name}", rounds=1)
    assert bool(report.reshuffles) == supported.hides(name)


def test_the_kit_would_notice_a_leak_of_ours(monkeypatch):
    monkeypatch.setattr(type(GAMES["openspiel:kuhn_poker"]).__base__, "view", lambda _, state, seat: state)
    with pytest.raises(CheckFailed, match="Something hidden shows"):
        check_game("openspiel:kuhn_poker", rounds=1)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("repeated_leduc_poker", {"num_hands": 2}),
        ("go_fish", {"ranks": 6}),
        ("dark_chess", {"board_size": 4}),
    ],
)
def test_what_openspiel_gives_away_is_kept_back_and_the_kit_would_notice(monkeypatch, name, options):
    asked = {"rounds": 1, "options": options, "sides": [[0], [1]]}
    assert check_game(f"openspiel:{name}", **asked).reshuffles
    monkeypatch.setattr(views, "_censored", lambda name, text, position, player: text)
    monkeypatch.setattr(shrinking, "_MOST_SECONDS", 0)
    with pytest.raises(CheckFailed, match="Something hidden shows to seat"):
        check_game(f"openspiel:{name}", **asked)


@pytest.mark.parametrize(
    ("bets", "shown"),
    [
        ("Raise Fold Fold", "0 ? ?"),
        ("Raise Fold Call 5 Call Call", "0 ? 2"),
        ("Call Call Call 5 Call Call Call Continue", "0 1 2"),
    ],
)
def test_between_hands_of_poker_only_a_showdown_is_shown(bets, shown):
    position = positions.replayed('{"name": "repeated_leduc_poker", "players": 3}', [0, 1, 2])
    for bet in bets.split():
        position.apply_action(int(bet) if bet.isdigit() else views.labelled(position)[bet])
    observation, memory = views.observed(position, 0)
    assert (re.search(r"Cards .*: \S+ (.*)", observation)[1], memory) == (shown, None)


def test_a_fold_that_is_taken_for_a_call_still_leads_to_a_showdown():
    assert check_game(
        "openspiel:repeated_leduc_poker", sides=[[0], [1], [2]], options={"action_mapping": True}
    ).reshuffles


def test_auto_play_does_not_always_hide_a_fleet_in_one_place():
    game, state = start("battleship")
    (seat,) = game.prompts(state)
    move = game.autoplay(game.view(state, seat), game.moves(state, seat))
    assert len({game.play(state, seat, move, Rng(seed)).actions for seed in range(9)}) > 5


def test_tables_survive_a_killed_server():
    names = ["connect_four", "einstein_wurfelt_nicht", "euchre", "liars_dice"]
    assert [(name, sound) for name, sound, _ in sweep.restart(names, 1)] == [(name, True) for name in names]


@pytest.mark.parametrize("name", ["tic_tac_toe", "chess", "liars_dice", "spades"])
def test_its_bot_beats_random_play(name):
    ((_, beats, detail),) = sweep.bots([name], 200)
    assert beats, detail


def test_every_hosted_game_starts_and_shows_each_seat_its_moves():
    for name in supported.hosted_names():
        game, state = start(name)
        (seat,) = game.prompts(state)
        moves = game.moves(state, seat)
        assert len(moves) == len(game.view(state, seat).record.legal) > 0
        assert "\x1b" not in game.view(after(game, state, moves[0]), seat).observation


def test_the_manual_lists_each_game_as_hosted_or_refused():
    hosted, refused = MANUAL.read_text().split("## Hosted games")[1].split("## Refused games")
    assert sorted(re.findall(r"`(\w+)`", hosted)) == supported.hosted_names()
    assert len(supported.hosted_names()) >= 60
    rows = [row.split("|")[1:3] for row in refused.splitlines() if row.startswith("| ") and "`" in row]
    listed = {
        name: reason.strip().lower() for reason, names in rows for name in re.findall(r"`(\w+)`", names)
    }
    assert listed == {name: why for name in supported.kinds() if (why := supported.refusal(name))}


def test_chess_is_drawn_and_played_by_its_notation():
    game, state = start("chess")
    state = after(game, state, "f3", "e5", "g4")
    view = game.view(state, None)
    assert view.observation.splitlines()[3:9] == [
        "5  . . . . p . . .",
        "4  . . . . . . P .",
        "3  . . . . . P . .",
        "2  P P P P P . . P",
        "1  R N B Q K B N R",
        "   a b c d e f g h",
    ]
    assert view.latest_moves == ("f3", "e5", "g4")
    (black,) = game.prompts(state)
    assert game.view(state, black).you_are == "Black, in small letters"
    assert game.score(after(game, state, "Qh4#")) == Score.by_points([seat == black for seat in range(2)])


@pytest.mark.parametrize("name", ["connect_four", "hex", "phantom_ttt", "tic_tac_toe", "twixt", "go"])
def test_a_player_is_told_the_mark_that_their_move_leaves(name):
    game, state = start(name)
    (seat,) = game.prompts(state)
    before, now = game.view(state, seat), game.view(after(game, state, game.moves(state, seat)[0]), seat)
    mark = before.you_are[-1]
    assert now.observation.count(mark) == before.observation.count(mark) + 1


def test_what_cannot_be_seen_is_drawn_as_such():
    game, state = start("dark_chess")
    state = after(game, state, "e3", "f6")
    assert game.view(state, state.seats[1]).observation.startswith("8  ? ? ? ? ? ? ? ?")
    # It gives check, to a king that White cannot see.
    assert "Qh5" in game.moves(state, state.seats[1])


@pytest.mark.parametrize("move", ["e5", "", "2426", "e4\0"])
def test_no_unlisted_move_reaches_openspiel(move):
    game, state = start("chess")
    with pytest.raises(IllegalMove, match="not one of your moves"):
        after(game, state, move)


def test_a_seat_is_shown_its_own_cards_and_a_spectator_none():
    game, state = start("hearts")
    position = positions.replayed(state.game, state.actions)
    for player, seat in enumerate(state.seats):
        view = game.view(state, seat)
        assert (view.observation, view.record.actions) == (position.information_state_string(player), ())
    assert game.view(state, None) == game.view(start("hearts", seed=1)[1], None)


def test_chance_follows_the_games_odds_and_our_seed():
    def first_flip(seed):
        game, state = start("banqi")
        (seat,) = game.prompts(state)
        return game.play(state, seat, game.moves(state, seat)[0], Rng(seed)).actions[-1]

    position = pyspiel.load_game("banqi").new_initial_state()
    flips = Counter(map(first_flip, range(3200)))
    for piece, odds in position.child(position.legal_actions()[0]).chance_outcomes():
        assert abs(flips[piece] - 3200 * odds) < 4 * (3200 * odds) ** 0.5
    assert start("hearts", 5)[1] == start("hearts", 5)[1] != start("hearts", 6)[1]


def test_the_first_part_is_drawn_and_then_passes_round():
    assert {start("spades", seed)[1].seats[0] for seed in range(30)} == {0, 1, 2, 3}
    assert start("spades", previous=State("", (3, 0, 1, 2), True, ()))[1].seats == (0, 1, 2, 3)


def test_options_are_the_games_parameters():
    game, state = start("connect_four", columns=5)
    assert game.moves(state, state.seats[0]) == [f"column {at}" for at in range(5)]
    assert '"50_move_rule":false' in start("kriegspiel", **{"50_move_rule": False})[1].game


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("openspiel:goofspiel", "openspiel:goofspiel cannot be hosted: its players move simultaneously"),
        ("openspiel:tarok", "its own randomness"),
        ("openspiel:blackjack", "not for 2 to 4 players"),
        ("openspiel:misere", "built from another game"),
        ("openspiel:chss", 'did you mean "chess"?'),
        ("openspiel:", "no such game"),
        ("openspiel:go(komi=1)", "its parameters as the mode's options"),
        ("openspil:chess", 'unknown game "openspil:chess"'),
        ("openspiel:bridge", "the sides of bridge must be [[0, 2], [1, 3]]"),
    ],
)
def test_a_game_that_cannot_be_hosted_is_refused_with_the_reason(game, words):
    assert words in fault(game)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("go", "bord_size = 9", 'did you mean "board_size"?'),
        ("go", 'board_size = "9"', "options.board_size: Expected `int"),
        ("go", "board_size = 900", "OpenSpiel c"),
        ("connect_four", "rows = -1", "OpenSpiel c"),
        ("dark_hex", 'gameversion = "none"', "OpenSpiel cannot play with these options"),
        ("bargaining", 'instances_file = "deals.txt"', 'unknown key "instances_file"'),
    ],
)
def test_options_that_openspiel_cannot_play_are_refused_before_it_can_crash(game, options, words):
    assert words in fault(f"openspiel:{game}", f"players = [2]\noptions = {{ {options} }}")


def test_options_are_tried_for_each_number_of_players_in_the_mode():
    found = fault("openspiel:oh_hell", "players = [3, 4]\noptions = { num_tricks_fixed = 17 }")
    assert "(with 4 players)" in found
    assert "3 players" not in found


def test_a_table_whose_options_have_left_the_rulebook_needs_no_new_trial(monkeypatch):
    monkeypatch.setattr(
        parameter_check, "fault", lambda game: pytest.fail("a trial would hold up the database")
    )
    written = {"game": "openspiel:connect_four", "players": [2], "options": {"columns": 6}}
    mode = Mode.model_validate(written | {"match": {"rounds": 1}, "clock": {"move": "9s"}})
    assert Plugin(GAMES, mode.for_players(2)).game.title == "Connect Four"


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    assert 'pip install ".[openspiel]"' in fault("openspiel:chess")
