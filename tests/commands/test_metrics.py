import json
import os
import re
import signal
import socket
import threading
import time
from contextlib import closing
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

from ladderhall.cli.server import metrics_endpoint
from ladderhall.store.database.transactions import Database
from tests.commands.test_serve import refused
from tests.fixtures.harness import START, Harness
from tests.fixtures.server import Server
from tests.fixtures.sql import run

MANUAL = Path(__file__).parents[2] / "docs" / "guides" / "monitoring.md"
TOKEN = {"Authorization": "Bearer the-scrapers-token"}


def addresses(server):
    return re.findall(r"http://\S+/metrics", server.printed)


def by_series(families):
    return {
        (
            sample.name.removeprefix("ladderhall_"),
            *(value for _, value in sorted(sample.labels.items())),
        ): sample.value
        for family in families
        for sample in family.samples
    }


def scrape(address):
    return by_series(
        text_string_to_metric_families(httpx.get(address, headers=TOKEN).raise_for_status().text)
    )


def test_a_scrape_tells_what_happened_and_goes_on_when_the_database_fails(tmp_path, join):
    flags = ("--test-clock", START, "--metrics-port", 0)
    with Server(tmp_path, *flags, LADDERHALL_METRICS_TOKEN="the-scrapers-token") as server:
        (address,) = addresses(server)
        player = join(server)
        match = player.post("/matches", mode="court-practice")
        path = f"/matches/{match['id']}"
        for _ in range(3):
            you = player.get(path)["you"]
            player.post(f"{path}/moves", ask=you["ask"], move=you["moves"][0])
        player.http.post(f"{path}/moves", json={"ask": you["ask"], "move": you["moves"][0]})
        player.post("/tickets", mode="tiles-ranked")
        for number in range(5):
            player.http.get(f"/nothing/{number}")
            player.http.request("TRACE", f"/matches/{number}")
        player.http.post("/guests", content=b"[" * 99)

        found = scrape(address)
        moves = ("http_requests_total", "POST", "/v1/matches/{match_id}/moves")
        expected = {
            (*moves, "200"): 3,
            (*moves, "409"): 1,
            ("http_requests_total", "POST", "/v1/guests", "422"): 1,
            ("http_requests_total", "other", "unknown", "404"): 5,
            ("http_requests_total", "other", "unknown", "405"): 5,
            ("refusals_total", "stale_move"): 1,
            ("move_seconds_count",): 3,
            ("sockets",): 1,
            ("writer_backlog",): 0,
            ("database_up",): 1,
            ("database_errors_total",): 0,
            ("hall_nodes",): 1,
            ("hall_live_tables",): 1,
            ("hall_online_players",): 1,
            ("hall_waiting_tickets", "tiles-ranked"): 1,
            ("hall_waiting_tickets", "court-ranked"): 0,
            ("hall_timer_lag_seconds",): 0,
        }
        assert {series: found[series] for series in expected} == expected
        assert min(found[("commit_seconds_count",)], found[("bot_seconds_count",)]) >= 3
        assert not any("lh_" in part for series in found for part in series)
        named = set(re.findall(r"^\| `(\w+)`", MANUAL.read_text(), re.M))
        ours = re.findall(r"# TYPE ladderhall_(\w+)", httpx.get(address, headers=TOKEN).text)
        assert set(ours) <= named

        for headers in (
            {},
            {"Authorization": f"Bearer {server.admin_key}"},
            {"Authorization": b"Bearer \xff"},
        ):
            assert httpx.get(address, headers=headers).status_code == 401
        assert httpx.get(f"{server.url}/metrics", headers=TOKEN).status_code == 404

        run(server.database, "ALTER TABLE tickets RENAME TO gone")
        assert player.http.get("/me").status_code == 503
        found = scrape(address)
        failed = [
            found[series]
            for series in [("database_up",), ("database_errors_total",), ("logged_total", "error")]
        ]
        assert (failed, ("hall_live_tables",) in found) == ([0, 1, 1], False)


def test_each_worker_has_a_port_of_its_own_which_its_replacement_takes_over(tmp_path, postgres, join):
    flags = ("--workers", 2, "--metrics-port", 0, "--log-level", "info", "--log-format", "json")
    with Server(tmp_path, *flags, database=postgres.url(postgres.create())) as server:
        for _ in range(3):
            join(server)
        before = [scrape(address) for address in addresses(server)]
        assert (len(before), sum(found[("sockets",)] for found in before)) == (2, 3)
        assert [found[("hall_online_players",)] for found in before] == [3, 3]
        started = [
            line for line in map(json.loads, server.errors.splitlines()) if line["message"] == "Serving"
        ]
        os.kill(started[0]["pid"], signal.SIGTERM)
        while "so another starts" not in server.errors:
            time.sleep(0.1)
        born, after = ("process_start_time_seconds",), [scrape(address) for address in addresses(server)]
        assert sorted(new[born] > old[born] for old, new in zip(before, after, strict=True)) == [False, True]
        server.process.terminate()
        assert server.process.wait() == 0


def test_the_halls_figures_show_outages_and_late_timers(location):
    with closing(Database(location)) as database, closing(Harness(database, {})) as harness:
        harness.restart(after=90)
        harness.restart(after=30)
        harness.searching(2)
        harness.hall.clock.at += 37_000
        found = by_series(metrics_endpoint.HallFigures(harness.hall).collect())
    names = ("hall_outages_total", "hall_outage_seconds_total", "hall_timer_lag_seconds")
    assert [found[(name,)] for name in names] == [2, 120, 7]


def test_a_database_that_hangs_holds_up_no_scrape_and_one_thread(monkeypatch):
    class Hanging:
        def read(self, _):
            asked.append(1)
            released.wait()

    asked, released = [], threading.Event()
    monkeypatch.setattr(metrics_endpoint, "_PATIENCE_SECONDS", 0.01)
    figures = metrics_endpoint.HallFigures(Hanging())
    assert [by_series(figures.collect()) for _ in range(3)] == [{("database_up",): 0}] * 3
    released.set()
    assert len(asked) <= 1


def test_a_taken_metrics_port_is_named_before_a_database_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = ("--metrics-port", taken.getsockname()[1], "--database", tmp_path / "hall.db")
        assert "choose another with --metrics-port" in refused("serve", "--port", 0, *flags)
    assert list(tmp_path.iterdir()) == []
