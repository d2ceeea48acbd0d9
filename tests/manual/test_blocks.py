"""Each page is followed from top to bottom, as a reader would. A block is run, or is listed here."""

import json
import shutil
import tomllib
from contextlib import ExitStack

import pytest

from ladderhall.rulebook.games import FAMILY_GROUP, GROUP, InstalledGames
from ladderhall.rulebook.load import BUNDLED, parse_rulebook
from tests.manual.pages import PAGES, blocks, prose
from tests.manual.terminal import Terminal

# By page, and by how the block begins.
NOT_RUN = {
    ("README", "make run"): "It installs from the lock files, and runs these tests",
    ("README", "pip install ."): "tests/commands/test_install.py installs the package",
    ("architecture", "flowchart"): "A diagram",
    ("hosting", "mygame fails"): "Sample output",
    ("monitoring", "scrape_configs"): "It needs Prometheus",
    ("monitoring", "2026-"): "Sample output",
    ("openspiel", "pip install"): "It needs an index, and the tests' environment has the extra already",
    ("operating", "location /"): "It needs nginx",
    ("operating", "docker build"): "It needs Docker",
    ("operating", "FROM ladderhall"): "It needs Docker",
    ("operating", "(umask 077"): "It needs Docker",
    ("tutorial", "pip install pytest"): "tests/commands/test_new_game.py runs it, and it is slow",
    ("tutorial", "ladders.drop-four"): "Output, which tests/commands/test_new_game.py compares",
}

_HALL = "export LADDERHALL_ADMIN_KEY=$(openssl rand -hex 32)\nladderhall serve"
# What a page takes the reader to have done.
GIVEN = {
    "clients": [
        f"""cat - '{BUNDLED}' > both.toml <<< '
        [modes.duel]
        game = "mine"
        external = true
        players = [2]
        match.rounds = 1
        queue = {{}}
        ladder = "elo"
        [ladders.elo]
        model.kind = "elo"'""",
        f"{_HALL} --rulebook both.toml",
        """HALL_KEY=$LADDERHALL_ADMIN_KEY
        mkdir -p node_modules/ladderhall-client && cd $_
        echo '{"type": "module", "main": "client.js"}' > package.json
        curl -fsSO http://127.0.0.1:8000/client.js
        cd - """,
    ],
    "playing": [
        _HALL,
        """SERVER_KEY=$LADDERHALL_ADMIN_KEY
        PLAYER=$(curl -fsS -d {} http://127.0.0.1:8000/v1/guests | jq -r .player.id)""",
    ],
    "tutorial": ["PYTHONPATH=$PWD/drop-four/src"],
}
_A_MODE = '\n[modes.any]\ngame = "any"\nexternal = true\nplayers = [2]\nmatch.rounds = 1\n'


def listed(page, block):
    return [key for key in NOT_RUN if key[0] == page and block.text.startswith(key[1])]


def follow(block, terminal, printed):
    """`printed` is the output of the block before, which a JSON block must equal."""
    if block.file:
        terminal.save(block.file, block.text)
    match block.language:
        case "sh":
            return terminal.run(block.text)
        case "python":
            terminal.save("example.py", block.text)
            terminal.run("python example.py")
        case "js":
            terminal.save("example.mjs", block.text)
            terminal.run("node --experimental-websocket example.mjs")
        case "json" if printed is not None:
            assert printed == block.text
        case "json":
            json.loads(block.text)
        case "toml" if block.file == "pyproject.toml":
            assert set(tomllib.loads(block.text)["project"]["entry-points"]) <= {GROUP, FAMILY_GROUP}
        case "toml":
            parse_rulebook(block.text + _A_MODE, InstalledGames(), "of the manual")
        case "csv" if block.file:
            pass
        case _:
            pytest.fail(f"Nothing runs this block, so list it in NOT_RUN:\n{block.text}")
    return None


@pytest.mark.skipif(
    not all(map(shutil.which, ["bash", "curl", "jq", "node", "openssl"])),
    reason="`apt-get install curl jq openssl`, and Node 20.10 or later",
)
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_a_page_works_as_it_is_written(page, tmp_path, request):
    def new_postgresql():
        postgres = request.getfixturevalue("postgres")
        return postgres.url(postgres.create())

    with ExitStack() as closing:
        terminal, printed = Terminal(tmp_path, closing, new_postgresql), None
        for script in GIVEN.get(page, []):
            terminal.run(script)
        for block in blocks(page):
            printed = None if listed(page, block) else follow(block, terminal, printed)


def test_each_exception_is_for_one_block():
    found = [key for page in PAGES for block in blocks(page) for key in listed(page, block)]
    assert sorted(found) == sorted(NOT_RUN)


def test_no_block_is_fenced_in_a_way_that_hides_it():
    assert [page for page in PAGES if "```" in prose(page) or "~~~" in prose(page)] == []
