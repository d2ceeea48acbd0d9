"""The work of reading a rulebook is bounded. `python -m bench.rulebooks` times it."""

import pytest

from ladderhall.rulebook import faults
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import FaultyRulebook, parse_rulebook

GAMES = InstalledGames()
MODE = '[modes.m]\ngame = "island"\nplayers = [2, 3, 4]\nmatch.rounds = 1\nclock.move = "9s"\n'
DOTS = "a." * 16 + "a"


def faults_of(text):
    with pytest.raises(FaultyRulebook) as refused:
        parse_rulebook(text, GAMES, "large")
    return [line.strip() for line in str(refused.value).splitlines()[1:]]


@pytest.mark.parametrize(
    "line",
    [
        "a." * 100_000 + "a = 1",
        f"[{DOTS}]",
        f"[[{DOTS}]]",
        f"x = {{ {DOTS} = 1 }}",
        '"#" . \'"\' .\t' * 8 + "a = 1",
        f'x = {{ y = """"a"""", {DOTS} = 1 }}',
        f"x = {{ y = ''''#'''', {DOTS} = 1 }}",
        f'x = {{ y = "\\\\", {DOTS} = 1 }}',
    ],
    ids=lambda line: line[:20],
)
def test_a_deep_key_is_refused_before_it_is_parsed(line):
    assert faults_of(MODE + line) == ["line 6 has a key of more than 16 dotted parts"]


@pytest.mark.parametrize("title", [f'"{DOTS}"', f"'{DOTS}'", f'"""\n{DOTS}"""', f"'''\n{DOTS}'''"])
def test_dots_in_text_and_comments_are_no_key(title):
    assert parse_rulebook(f"{MODE}title = {title} # {DOTS}", GAMES, "dots").modes["m"].title == DOTS


@pytest.mark.parametrize(
    "line",
    ["key{n} = 1", "options.key{n} = 1", '[tournaments.t{n}]\nzone = "Europe/{n}"', "[modes.m{n}]"],
)
def test_only_the_first_faults_are_explained(line, monkeypatch):
    searches, search = [], faults.get_close_matches
    monkeypatch.setattr(faults, "get_close_matches", lambda *a, **k: searches.append(a) or search(*a, **k))
    found = faults_of(MODE + "\n".join(line.format(n=n) for n in range(1000)))
    assert len(found) <= 51
    assert len(searches) <= 51


def test_a_fix_is_found_among_many_names_and_few_are_listed():
    names = [f"ladder-{n:04}" for n in range(5000)]
    assert faults.unknown("ladder", "ladder-2500x", names).endswith('did you mean "ladder-2500"?')
    assert faults.unknown("ladder", "z" * 100_000, names).endswith("ladder-4999 and 4,960 more")


def test_the_tables_of_all_modes_are_limited_together():
    mode = f"{MODE}room.choices.target = {list(range(4096))}\n"
    (fault,) = faults_of("".join(mode.replace("modes.m", f"modes.m{n}") for n in range(6)))
    assert "over 65,536 kinds of table" in fault
