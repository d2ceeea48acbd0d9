"""No guessable key opens a real hall, and no key reaches a log."""

import os
import pty
import re
import subprocess

import httpx
import pytest

from ladderhall.cli.server import startup as serving
from tests.commands.test_serve import ladderhall, refused
from tests.fixtures.harness import START
from tests.fixtures.server import LADDERHALL, Server, environment


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def get(url, key):
    return httpx.get(url, headers={"Authorization": f"Bearer {key}"}).raise_for_status().json()


@pytest.mark.parametrize("key", ["a", "change-me-to-a-long-secret"])
@pytest.mark.parametrize(
    ("command", "setting"),
    [
        ("serve", "LADDERHALL_ADMIN_KEY"),
        ("demo", "LADDERHALL_ADMIN_KEY"),
        (f"serve --test-clock {START} --trusted-proxies 127.0.0.1", "LADDERHALL_ADMIN_KEY"),
        ("serve --metrics-port 0", "LADDERHALL_METRICS_TOKEN"),
    ],
)
def test_a_weak_secret_stops_the_start(tmp_path, command, setting, key):
    output = refused(*command.split(), "--port", 0, **{setting: key})
    assert re.fullmatch(f"{setting} could be guessed, since .*`openssl rand -hex 32`.\n", output)
    assert list(tmp_path.iterdir()) == []


def test_a_fixture_takes_any_key_unless_others_can_reach_it_or_it_was_real(tmp_path, monkeypatch):
    fixture = ["serve", "--port", 0, "--test-clock", START, "--database", "hall.db"]
    with Server(tmp_path, "--test-clock", START, admin_key="a") as server:
        assert get(f"{server.url}/v1/keys", "a")["keys"] == []
    with monkeypatch.context() as patched:
        patched.setattr(serving, "is_local", lambda _: False)
        assert "could be guessed" in refused(*fixture, LADDERHALL_ADMIN_KEY="a")
    with Server(tmp_path):
        pass
    assert "could be guessed" in refused(*fixture, LADDERHALL_ADMIN_KEY="a")


def test_a_log_gets_no_key_and_a_command_makes_one(tmp_path, location):
    with Server(tmp_path, database=location, admin_key=None) as server:
        assert "ladderhall new-key" in server.printed
        assert server.process.stdout.readline() == f"The console is at {server.url}/console\n"
        key = ladderhall("new-key", "--database", location).stdout.strip()
        ladderhall("new-key", "--database", location, "--role", "server", "--name", "My game")
        made = {(each["name"], each["role"]) for each in get(f"{server.url}/v1/keys", key)["keys"]}
        assert made == {("Command line", "admin"), ("My game", "server")}
        assert str(get(f"{server.url}/v1/audit-log", key)).count("key.created") == 2
        assert "lhk_" not in server.printed + server.errors
    assert "There is no database" in refused("new-key")


def test_a_terminal_gets_the_first_key_once():
    def keys_shown():
        screen, terminal = pty.openpty()
        command = [*LADDERHALL, "serve", "--port", "0"]
        with subprocess.Popen(command, env=environment(), stdout=terminal) as process, open(screen) as lines:  # noqa: PTH123
            os.close(terminal)
            try:
                shown = ""
                while not (url := re.search(r"serving at (\S+)", shown)):
                    shown += lines.readline()
                return [
                    get(f"{url[1]}/v1/keys", key)["keys"][0]["name"] for key in re.findall(r"lhk_\S+", shown)
                ]
            finally:
                process.kill()

    assert (keys_shown(), keys_shown()) == (["First start"], [])
