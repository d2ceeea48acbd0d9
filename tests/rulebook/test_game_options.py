"""A rulebook is refused unless the game takes the options of every table that it can open."""

import pytest
from msgspec import Struct

from ladderhall.rulebook.load import FaultyRulebook, parse_rulebook
from tests.kit.broken import Sound


class Options(Struct, frozen=True):
    board: str = "large"
    pieces: str = "few"


class Crowded(Sound):
    options_type = Options

    def check_options(self, options, sides):
        assert len(sides) <= 3
        if options == Options("small", "many") and len(sides) == 3:
            raise ValueError("they do not fit")


def read(rest):
    text = f'[modes.m]\ngame = "g"\nmatch = {{ rounds = 1 }}\nclock = {{ move = "9s" }}\n{rest}'
    return parse_rulebook(text, {"g": Crowded()}, "under test")


BOTH = 'room = { choices = { board = ["large", "small"], pieces = ["few", "many"] } }'
MANY = [str(number) for number in range(65)]


def test_choices_that_suit_every_table_are_taken():
    assert read(f"players = [2]\n{BOTH}").modes["m"].room.choices["board"] == ("large", "small")


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        (f"players = [2, 3]\n{BOTH}", "room.choices: they do not fit (with 3 players)"),
        ('players = [2, 3]\noptions = { board = "small", pieces = "many" }', "options: they do not fit"),
        (
            'players = [2, 3]\noptions_by_players = { 3 = { board = "small" } }\n'
            'room = { choices = { pieces = ["few", "many"] } }',
            "room.choices: they do not fit",
        ),
        ("players = [4]", "players: it is for two or three"),
        (f"players = [2]\nroom = {{ choices = {{ board = {MANY}, pieces = {MANY} }} }}", "over 4,096 ways"),
        ('players = [2]\nroom = { choices = { board = ["small", "small"] } }', "board has a value twice"),
        ("players = [2]\nroom = { choices = { board = [0, false] } }", "board has a value twice"),
    ],
)
def test_one_table_that_the_game_cannot_play_refuses_the_rulebook(rest, words):
    with pytest.raises(FaultyRulebook) as caught:
        read(rest)
    assert str(caught.value).count(words) == 1
