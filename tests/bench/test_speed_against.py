"""Comparing the cost of a move with another checkout's. Nothing here is timed."""

import pytest

from bench.speed import against, servers
from bench.speed.__main__ import main
from bench.speed.rows import Target


def row(ours, theirs):
    return against.compared("Cost", {against.OURS: ours, against.THEIRS: theirs}, float, Target("at most", 1))


def test_each_window_is_compared_with_its_neighbour_so_that_drift_cancels():
    drifting = row([110, 220, 200], [100, 200, 400])
    assert (drifting.name, drifting.ratio, drifting.met) == ("Cost (ratios 0.50 to 1.10)", 1.1, False)


def test_a_comparison_takes_the_chosen_database_and_keeps_no_rows(tmp_path, monkeypatch):
    asked, kept = [], tmp_path / "speed.json"
    monkeypatch.setattr(against, "moves", lambda *given: asked.append(given[:2]) or [row([1], [2])])
    assert main(["--against", str(servers.CHECKOUT), "--only", "postgres", "--results", str(kept)]) == 0
    assert (asked, kept.exists()) == ([(servers.CHECKOUT, "postgres")], False)


def test_a_folder_without_the_source_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--against", str(tmp_path)])
    assert "has no src/ladderhall" in capsys.readouterr().err
