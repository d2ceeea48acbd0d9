"""coturn on loopback, with the settings that compose.yaml gives it."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import pytest

from bench.postgres import free_port
from tests.browser.visitor import attempts

SECRET = "the-relays-secret"
# Not the browsers' own, so that a test can tell the two apart.
ADDRESS = "127.0.0.2"


def _settings():
    compose = (Path(__file__).parents[2] / "compose.yaml").read_text()
    settings = dedent(re.search(r"  turnserver:\n    content: \|\n((?: {6}.*\n)+)", compose)[1])
    return re.sub(r"\$\{.*\}", SECRET, settings).replace(
        re.search(r"ipv4_address: (.*)", compose)[1], ADDRESS
    )


@contextmanager
def coturn(folder):
    """Gives its port."""
    if shutil.which("turnserver") is None:
        pytest.skip("coturn is missing: `apt-get install coturn`")
    port, settings = free_port(), folder / "turnserver.conf"
    settings.write_text(_settings())
    own = [f"--listening-port={port}", f"--pidfile={folder}/pid", f"--db={folder}/db", "--log-file=stdout"]
    with (
        (folder / "coturn.log").open("w") as log,
        subprocess.Popen(
            ["turnserver", "-c", settings, "--allow-loopback-peers", *own], stdout=log, stderr=log
        ) as process,
    ):
        try:
            for _ in attempts("coturn to start", 20):
                with socket.socket() as probe:
                    if probe.connect_ex((ADDRESS, port)) == 0:
                        break
            yield port
        finally:
            process.kill()
