"""Bots in real processes, from a game that is installed for these tests."""

import asyncio

import psutil
import pytest

from ladderhall.core.matches.record import Match, Origin, Seat
from ladderhall.core.matches.table import engine, rounds
from ladderhall.core.matches.table.plugin import GameFault, Plugin
from ladderhall.node.bots.pool import ProcessBots
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.modes import Mode

GAME = """
import os, threading
from bench.speed.plugin.noughts import Noughts

class Moody(Noughts):
    bots = {
        "chatty": lambda view, moves, rng: print("Let me see", flush=True) or rng.choice(moves),
        "raising": lambda *_: 1 / 0,
        "dying": lambda *_: os._exit(1),
        "hanging": lambda *_: threading.Event().wait(),
    }
"""


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    (tmp_path / "moody.py").write_text(GAME)
    (record := tmp_path / "moody-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: moody\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[ladderhall.games]\nmoody = moody:Moody\n")
    monkeypatch.syspath_prepend(tmp_path)
    rules = {"game": "moody", "players": [2], "match": {"rounds": 1}, "clock": {"move": "30s"}}
    return Plugin(InstalledGames(), Mode.model_validate(rules))


def table_of(plugin, level):
    seats = tuple(Seat(side, "Bot", level=level) for side in range(2))
    table = engine.seated(Match("m", "moody", Origin("solo"), 0, seats, (0, 0)), {}, b"seed", plugin)
    return rounds.started(table, plugin, 0)


def test_a_bot_that_prints_raises_dies_or_hangs_costs_only_its_own_move(plugin, monkeypatch):
    async def scenario():
        pool, chatty = ProcessBots(), table_of(plugin, "chatty")
        for level, cause in {"raising": "ZeroDivisionError", "dying": "gave no answer"}.items():
            with pytest.raises(GameFault, match=cause):
                await pool.think(plugin, table_of(plugin, level), 0)
        with monkeypatch.context() as patched:
            patched.setattr("ladderhall.node.bots.pool.LONGEST_BOT_SECONDS", 0.05)
            with pytest.raises(TimeoutError):
                await pool.think(plugin, table_of(plugin, "hanging"), 0)
        assert await pool.think(plugin, chatty, 0) == plugin.think(chatty, 0)
        await pool.close()

    before = psutil.Process().children()
    asyncio.run(scenario())
    assert psutil.Process().children() == before
