import pytest

from ladderhall.games.court import Court
from ladderhall.games.island import redaction, trading
from ladderhall.testing import CheckFailed, check_game, shrinking


@pytest.mark.parametrize(("game", "tables"), [(Court, 1), ("tiles", 3), ("tile_draw", 2)])
def test_it_passes_with_its_secrets_kept(game, tables):
    report = check_game(game, rounds=4)
    assert (len(report.tables), report.reshuffles > 30) == (tables, True)


def test_island_passes_with_its_secrets_kept():
    report = check_game("island", rounds=1, options={"turn_limit": 50})
    assert (len(report.tables), report.reshuffles > 300) == (3, True)


def short_piles(state):
    return tuple(min(pile, state.options.bank_shown) for pile in state.bank)


@pytest.mark.parametrize(("module", "words"), [(redaction, r"view\.bank"), (trading, "moves|refusals")])
def test_it_would_notice_islands_empty_piles_showing(monkeypatch, module, words):
    monkeypatch.setattr(module, "known_piles", short_piles)
    monkeypatch.setattr(shrinking, "_MOST_SECONDS", 0)
    with pytest.raises(CheckFailed, match=f"Something hidden shows to .*: ({words})"):
        check_game("island", rounds=1, options={"turn_limit": 50})
