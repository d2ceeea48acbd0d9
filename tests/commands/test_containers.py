"""The settings that Kubernetes adds for services named ladderhall and ladderhall-metrics."""

import json
import re
import subprocess
import sys

import pytest

from tests.commands.test_serve import ladderhall
from tests.fixtures.server import Server, environment
from tests.manual.pages import ROOT


def links(service, port):
    address, each = f"tcp://127.0.0.1:{port}", f"{service}_PORT_{port}_TCP"
    return {
        f"{service}_SERVICE_HOST": "127.0.0.1",
        f"{service}_SERVICE_PORT": str(port),
        f"{service}_PORT": address,
        each: address,
        f"{each}_PROTO": "tcp",
        f"{each}_PORT": str(port),
        f"{each}_ADDR": "127.0.0.1",
    }


LINKS = links("LADDERHALL", 80) | links("LADDERHALL_METRICS", 9464)


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_services_address_leaves_the_default_port(command):
    # No such host can be written, so it says which port it wanted and takes none.
    assert "Cannot listen on a..b, port 8000" in ladderhall(command, "--host", "a..b", **LINKS).output


def test_another_bad_port_is_still_refused():
    assert ladderhall("serve", "--host", "a..b", LADDERHALL_PORT="eighty").exit_code == 2


def test_the_server_starts_and_the_images_health_check_finds_it(tmp_path):
    *_, check = json.loads(re.search(r'CMD (\["python".*)', (ROOT / "Dockerfile").read_text())[1])
    with Server(tmp_path, **LINKS) as server:
        assert "Metrics" not in server.printed
        for script, settings in (
            (check.replace("8000", str(server.port)), LINKS),
            (check.replace("8000", "None + 1"), {"LADDERHALL_PORT": str(server.port)}),
        ):
            subprocess.run([sys.executable, "-c", script], env=environment(**settings), check=True)
