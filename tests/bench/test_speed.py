"""The speed benchmark's game and verdicts. Nothing here is timed."""

import pytest

from bench.speed import page, results
from bench.speed.__main__ import main
from bench.speed.plugin.noughts import Noughts
from bench.speed.processes import Broken
from bench.speed.rows import Figure, Row, Target
from ladderhall.testing import check_game


def measuring(ours, target, faults=()):
    figures = Figure.of("Ours", [0, ours, 99], "ms"), Figure("Theirs", 10, "ms")
    return lambda plan: [Row.comparing("A measure", *figures, target, faults)]


def breaking(plan):
    raise Broken("No move was answered.")


def test_its_game_conforms():
    check_game(Noughts)


@pytest.mark.parametrize(
    ("measure", "status", "said"),
    [
        (measuring(20, Target("at least", 2)), 0, "| 2 | at least 2 | met |"),
        (measuring(19, Target("at least", 2)), 1, "| 1.9 | at least 2 | **missed** |"),
        (measuring(21, Target("at most", 2)), 1, "| 2.1 | at most 2 | **missed** |"),
        (measuring(10, Target("at most", 2), ("no bot moved",)), 1, "**missed**; no bot moved"),
        (breaking, 1, "first was not measured: No move was answered."),
    ],
)
def test_a_miss_fails_the_command_and_the_rest_is_still_kept(measure, status, said, tmp_path, capsys):
    kept = tmp_path / "speed.json"
    assert main(["--results", str(kept)], {"first": measure, "second": measuring(5, None)}) == status
    assert said in capsys.readouterr().out
    assert results.load(kept)["second"].rows[0].ratio == 0.5


@pytest.fixture
def manual(tmp_path, monkeypatch):
    """A copy of the page, with nothing published."""
    (copy := tmp_path / "performance.md").write_text(page.PAGE.read_text())
    monkeypatch.setattr(page, "PAGE", copy)
    monkeypatch.setattr(page, "PUBLISHED", tmp_path / "published.json")
    return copy


def published(manual):
    """The figures and the ratio of each row."""
    return [line.split(" | ")[1:3] for line in manual.read_text().splitlines() if "Theirs:" in line]


def test_publishing_rewrites_the_figures_alone_and_says_what_was_cut_short(manual, tmp_path):
    before = manual.read_text()
    kept = ["--results", str(tmp_path / "speed.json")]
    measures = {"latency": measuring(5, None), "memory": measuring(7, None)}

    main([*kept, "--only", "memory", "--runs", "1"], measures)
    main([*kept, "--publish"], measures)
    assert "Not measured: `latency`. Taken with `--runs 1`: `memory`." in manual.read_text()

    main([*kept, "--only", "latency"], measures)
    main([*kept, "--publish"], measures)
    after = manual.read_text()
    assert "Not measured" not in after
    assert [ratio for _, ratio in published(manual)] == ["0.5", "0.7"]
    assert (after[:200], after[-200:]) == (before[:200], before[-200:])
    assert "7 ms" in manual.with_suffix(".svg").read_text()


def test_publishing_from_a_fresh_checkout_keeps_the_rows_that_it_did_not_measure(manual, tmp_path):
    for only, ours in {"latency": 5, "memory": 7}.items():
        kept = ["--results", str(tmp_path / f"{only}.json")]
        measures = dict.fromkeys(["latency", "memory"], measuring(ours, None))
        main([*kept, "--only", only], measures)
        main([*kept, "--publish"], measures)
    assert [ratio for _, ratio in published(manual)] == ["0.5", "0.7"]


def test_every_go_counts_until_the_code_changes(manual, tmp_path, monkeypatch):
    def go(ours, faults=()):
        kept, measures = (
            ["--results", str(tmp_path / "speed.json")],
            {"memory": measuring(ours, None, faults)},
        )
        main(kept, measures)
        main([*kept, "--publish"], measures)

    go(20, ("no bot moved",))
    go(10)
    go(60)
    assert published(manual) == [["Ours: 20 ms (0 to 99)<br>Theirs: 10 ms", "2 (1 to 6)"]]
    assert "no bot moved" in manual.read_text()

    monkeypatch.setattr(results, "code", lambda: "changed")
    go(40)
    assert published(manual) == [["Ours: 40 ms (0 to 99)<br>Theirs: 10 ms", "4"]]


def test_the_page_shows_the_published_rows():
    rows = [row for result in results.load(page.PUBLISHED).values() for row in result.pooled()]
    assert page.table(rows) in page.PAGE.read_text()
