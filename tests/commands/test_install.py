"""What users install is built from the repository alone, and serves the whole client from anywhere."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import httpx

from tests.fixtures.server import Server

ROOT = Path(__file__).parents[2]


def run(*command, **arguments):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, check=False, **arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_an_install_from_git_builds_a_wheel_that_serves_the_client(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    clone, installed, elsewhere = tmp_path / "clone", tmp_path / "venv", tmp_path / "elsewhere"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    git = ["git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *step)
    venv.create(installed)
    python = installed / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", f"git+file://{clone}")
    shutil.rmtree(clone)
    # The dependencies are borrowed, to save a download.
    (packages,) = installed.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(os.linesep.join(site.getsitepackages()))
    elsewhere.mkdir()
    assert str(packages) in run(python, "-c", "import ladderhall; print(ladderhall.__file__)", cwd=elsewhere)
    with Server(elsewhere, command=[installed / "bin" / "ladderhall", "serve"]) as server:
        page = httpx.get(server.url)
        assets = re.findall(r'(?:src|href)="\.?(/[^"]+)"', page.text)
        assert {Path(asset).suffix for asset in assets} >= {".js", ".css"}
        assert {httpx.get(server.url + asset).status_code for asset in assets} == {200}
        assert "default-src 'self'" in page.headers["content-security-policy"]
        assert httpx.get(f"{server.url}/v1/modes").json()["modes"][0]["game"] == "court"
