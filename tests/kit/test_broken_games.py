"""Each broken game fails the check that is meant for it, and says how to see that again."""

import json
from typing import get_args

import pytest

from ladderhall.testing import CheckFailed, check_game, failure_text, kit, playthrough, timing
from ladderhall.testing.results import Check
from tests.kit import broken

# The game, its check, words of the reason, and the fewest moves that can show the fault.
BROKEN = [
    (broken.ListsARefusedMove, "moves", "play refused the listed move", 4),
    (broken.HasNoMove, "moves", "is prompted, but has no move", 3),
    (broken.MoveChangesInJson, "moves", "move is (1,) against [1]", 0),
    (broken.MoveIsTooLongForBrowsers, "moves", "a browser would round", 0),
    (broken.CrashesOnAnUnlistedMove, "moves", "raised IndexError", 4),
    (broken.CrashesOnANumberOutOfRange, "moves", "play of 1000 by seat 0 raised IndexError", 0),
    (broken.CrashesOnAnUnknownWord, "moves", "raised KeyError", 0),
    (broken.LetsAnyoneMove, "turns", "Seat 1 is not prompted", 0),
    (broken.MutatesInPlay, "mutation", "state.taken is [1] against []", 0),
    (broken.MutatesInView, "mutation", "view for seat 0 changed the state", 2),
    (broken.MutatesTheLastRound, "mutation", "start changed the setup", 4),
    (broken.ChangesInStorage, "storage", "state.taken is (3, 3) against [3, 3]", 1),
    (broken.CannotBeReadBack, "storage", "Expected `int`, got `float`", 0),
    (broken.ViewIsNotJson, "views", "view for a spectator cannot be written as JSON", 0),
    (broken.PromptsAStranger, "prompts", "seats that do not exist", 2),
    (broken.NamesAnUnknownPhase, "prompts", "'take' is not in phases", 0),
    (broken.StartsFinished, "prompts", "must start with a prompt", 0),
    (broken.PromptsWithAList, "prompts", "must return {seat: Prompt()}, or {} to end the round, not [0]", 0),
    (broken.PromptsWithAWord, "prompts", "to end the round, not {0: 'move'}", 0),
    (broken.ForgetsToReturn, "moves", "returned None, and not the next state", 0),
    (broken.ForgetsSpectators, "views", "a spectator, whose seat is None, raised TypeError", 0),
    (broken.TakesRngForRandom, "start", "An Rng has below(n)", 0),
    (broken.ScoresWithAList, "score", "must return a Score, such as", 0),
    (broken.ScoresWithADict, "score", "a number for each side, not a dict", 0),
    (broken.KeepsItsSeatsOnItself, "process", "has no attribute 'seats'", 1),
    (broken.RefusesWithValueError, "moves", "To refuse a move, raise IllegalMove", 0),
    (broken.CannotStartAgain, "start", "no_such_thing", 4),
    (broken.Exits, "score", "raised SystemExit(0)", 0),
    (broken.ScoresInHalves, "score", "whole points", 0),
    (broken.ScoresTwoSidesOnly, "score", "3 players", 0),
    (broken.AutoplayIsRefused, "autoplay", "play refused auto-play's move 2", 4),
    (broken.AutoplayDithers, "autoplay", "moves of auto-play left seat 0", 0),
    (broken.BotCheats, "bots", "play refused the 'greedy' bot's move 3", 4),
    (broken.UsesGlobalRandomness, "process", "state['secrets'][0] is", 0),
    (broken.ReliesOnTheOrderOfASet, "process", "Another process gets another result", 2),
    (broken.ReadsItsProcess, "process", "['process'] is", 0),
    (broken.LeaksInAView, "leaks", "shows to seat 1: view['best']", 2),
    (broken.LeaksToSpectators, "leaks", "shows to a spectator: view['secrets']", 0),
    (broken.LeaksInMoves, "leaks", "moves[0] is", 0),
    (broken.LeaksInPrompts, "leaks", "prompts[0].budget", 0),
    (broken.LeaksInARefusal, "leaks", "That would beat their", 4),
    (broken.PileTellsASecretMove, "leaks", "view['pile'] is 7 against 6, when seat 1 plays 1 against 3", 1),
    (broken.ShowsFoldedCards, "leaks", "view['cards']", 4),
    (broken.KeepsItsDealInAGlobal, "process", "takes over the stored state", 0),
    (broken.KeepsADealForEachTable, "process", "a module's or a class's variables", 0),
    (broken.ReshufflesNothing, "reshuffle", "never changed a state for any seat", None),
    (broken.ReshufflesForSpectatorsAlone, "reshuffle", "never changed a state for any seat", None),
]


def failure(game, **arguments):
    with pytest.raises(CheckFailed) as caught:
        check_game(game, **arguments)
    return caught.value


@pytest.mark.parametrize(
    ("game", "check", "words", "fewest"), BROKEN, ids=[row[0].__name__ for row in BROKEN]
)
def test_it_fails_its_check_by_the_shortest_way_and_again_when_repeated(game, check, words, fewest):
    failed = failure(game)
    assert failed.check == check
    assert words in str(failed)
    moves = json.loads(failed.repeat).get("moves")
    assert (None if moves is None else len(moves)) == fewest
    assert failure(game, repeat=failed.repeat).check == check


def test_a_round_that_never_ends_is_repeated_by_its_seed(monkeypatch):
    for module in (playthrough, kit, failure_text):
        monkeypatch.setattr(module, "LONGEST_ROUND", 300)
    failed = failure(broken.NeverEnds)
    assert (failed.check, "moves" in json.loads(failed.repeat)) == ("ending", False)
    assert str(failure(broken.NeverEnds, repeat=failed.repeat)) == str(failed)


@pytest.mark.parametrize(
    ("game", "rule", "line"),
    [(broken.LoopsForEver, "score", "in score"), (broken.WaitsForEver, "view for seat 0", "Event().wait()")],
)
def test_a_rule_that_never_returns_is_named_with_its_line(monkeypatch, game, rule, line):
    monkeypatch.setattr(timing, "RULE_SECONDS", 0.5)
    failed = failure(game)
    assert failed.check == "time"
    for words in (f"{rule} did not return in 0.5 s", 'broken.py", line', line):
        assert words in str(failed)
    assert failure(game, repeat=failed.repeat).check == "time"


def test_a_check_of_sides_that_never_returns_is_named_with_its_line(monkeypatch):
    monkeypatch.setattr(kit, "SETUP_SECONDS", 0.5)
    with pytest.raises(ValueError, match=r"(?s)did not return.*in check_sides"):
        check_game(broken.HangsOnItsSides)


@pytest.mark.parametrize("game", [broken.TakesInSecret, broken.ShowsCardsAtTheEnd])
def test_a_secret_that_is_kept_or_that_ends_with_the_round_is_no_leak(game):
    assert check_game(game, rounds=4).rounds >= 4


def test_a_long_way_is_repeated_by_its_seed_and_its_length(monkeypatch):
    monkeypatch.setattr(failure_text, "_LONGEST_CASE", 0)
    failed = failure(broken.LeaksInAView, options={"pile": 8}, seed=1)
    assert json.loads(failed.repeat)["stop"] == 1
    assert str(failure(broken.LeaksInAView, repeat=failed.repeat)) == str(failed)


def test_every_check_has_a_game_that_fails_it():
    tested_apart = {"ending", "time", "upgrades", "replays"}
    assert {row[1] for row in BROKEN} | tested_apart == set(get_args(Check))


def test_a_case_passes_once_the_game_is_mended():
    report = check_game(broken.Sound, repeat=failure(broken.HasNoMove).repeat)
    assert report.moves == 3


def test_a_case_that_the_rules_no_longer_allow_is_not_passed():
    with pytest.raises(ValueError, match="Move 2, 9 by seat 1, is refused: Take one to three"):
        check_game(broken.Sound, repeat='{"sides": [[0], [1]], "seed": "0", "moves": [[0, 1], [1, 9]]}')
