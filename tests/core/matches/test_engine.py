"""The parts of the engine that Court does not reach, and the races that need exact order."""

import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Raw

from ladderhall.core.matches.record import Match, Origin, Seat
from ladderhall.core.matches.table import engine, inputs
from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.rounds import started
from ladderhall.core.matches.table.state import Table
from ladderhall.game import Game, IllegalMove, Prompt, Score
from ladderhall.rulebook.modes import Mode

PROMPTS = {"pick": Prompt("pick"), "main": Prompt("main", budget="turn"), "answer": Prompt("answer")}


class Stages(Game):
    """Each stage prompts some seats at once, and ends when all of them have moved."""

    state_type = list[dict[int, str]]
    move_type = str

    def __init__(self, stages):
        self.stages = stages

    def start(self, setup, rng):
        return self.stages

    def prompts(self, state):
        return {seat: PROMPTS[phase] for seat, phase in state[0].items()} if state else {}

    def moves(self, state, seat):
        return ["go"]

    def play(self, state, seat, move, rng):
        # Careless on purpose: it changes the state, and only then refuses.
        del state[0][seat]
        if move != "go":
            raise IllegalMove("Only go.")
        return state if state[0] else state[1:]

    def view(self, state, seat):
        return state

    def score(self, state):
        return Score.by_points((1, 0))


class Scene:
    def __init__(self, *stages):
        clock = {"move": "10s", "bank": "20s", "phases": {"main": "90s", "answer": "15s"}}
        mode = Mode(game="stages", sides=((0,), (1,)), match={"first_to": 2}, clock=clock)
        self.plugin, self.now = Plugin({"stages": Stages(list(stages))}, mode), 0
        match = Match("m", "mode", Origin("queue"), 0, (Seat(0, "a", "a"), Seat(1, "b", "b")), totals=(0, 0))
        self.table = started(
            engine.seated(match, {"a": True, "b": True}, b"seed", self.plugin), self.plugin, match.started_at
        )

    def at(self, seconds, happening):
        self.now = round(seconds * 1000)
        step = engine.step(self.table, happening, self.now, self.plugin)
        assert step.fault is None
        self.table = step.table
        return step.refusal and step.refusal.code

    def move(self, seconds, seat, move=b'"go"'):
        return self.at(seconds, inputs.Move("ab"[seat], self.table.chairs[seat].ask, Raw(move)))

    def move_time_left(self, seat):
        return (self.table.chairs[seat].turn.move_ends_at - self.now) / 1000


def test_another_seats_move_leaves_my_ask_and_my_clock_alone():
    scene = Scene({0: "pick", 1: "pick"})
    early = inputs.Move("b", scene.table.chairs[1].ask, Raw(b'"go"'))
    scene.move(4, 0)
    assert scene.move_time_left(1) == 6
    assert (scene.at(5, early), scene.table.match.totals) == (None, (1, 0))


def test_each_phase_has_its_own_time_and_a_budget_spans_moves_and_waits():
    scene = Scene({0: "main"}, {0: "main"}, {1: "answer"}, {0: "main"})
    scene.move(20, 0)
    assert scene.move_time_left(0) == 70
    scene.move(30, 0)
    assert scene.move_time_left(1) == 15
    scene.move(44, 1)
    assert scene.move_time_left(0) == 60
    scene.move(45, 0)
    scene.at(50, inputs.Tick())
    assert (scene.table.round, scene.move_time_left(0)) == (2, 90)


def test_a_game_cannot_change_the_state_behind_a_refused_move():
    scene = Scene({0: "pick"})
    before = scene.table
    assert scene.move(1, 0, b'"stop"') == "illegal_move"
    assert (scene.table is before, json.loads(bytes(before.state))) == (True, [{"0": "pick"}])


@pytest.mark.parametrize("absence", [inputs.Leave("a"), inputs.Tick()], ids=["left", "away"])
def test_a_bots_move_is_dropped_if_its_person_came_back_while_it_thought(absence):
    scene = Scene({0: "pick"}, {1: "pick"})
    scene.at(15 if isinstance(absence, inputs.Leave) else 30, absence)
    assert engine.bot_turns(scene.table, scene.plugin, scene.now) == [0]
    thought = inputs.BotMove(0, scene.table.chairs[0].ask, Raw(b'"go"'))
    scene.at(scene.now / 1000, inputs.Return("a"))
    scene.at(scene.now / 1000, thought)
    assert scene.table.moves == 0
    assert (scene.move(scene.now / 1000 + 1, 0), scene.table.moves) == (None, 1)


def test_a_socket_that_closes_just_after_an_outage_has_the_grace_too():
    scene = Scene({0: "main"})
    scene.at(60, inputs.Outage(lasted=60_000, grace=30_000, restart=False))
    scene.at(61, inputs.Disconnected("b", grace=29_000))
    assert engine.wake_at(scene.table, scene.plugin, scene.now) == 95_000


_kinds = [inputs.Leave, inputs.Return, inputs.Connected, inputs.Disconnected, inputs.Move, inputs.Move]


@given(st.lists(st.tuples(st.integers(0, 40), st.sampled_from(_kinds), st.integers(0, 1)), max_size=30))
def test_any_table_survives_storage_sleeps_until_its_wake_and_ends_once_left_alone(script):
    scene = Scene({0: "pick", 1: "pick"}, {0: "main"}, {1: "answer"})
    for wait, kind, seat in script:
        seq, at = scene.table.seq, scene.now / 1000 + wait
        scene.move(at, seat) if kind is inputs.Move else scene.at(at, kind("ab"[seat]))
        assert scene.table.seq - seq in (0, 1)
        assert msgspec.json.decode(msgspec.json.encode(scene.table), type=Table) == scene.table
        assert all(0 <= chair.bank <= 20_000 for chair in scene.table.chairs)
    for _ in range(40):
        if (wake := engine.wake_at(scene.table, scene.plugin, scene.now)) is None:
            break
        if wake > scene.now:
            assert engine.step(scene.table, inputs.Tick(), wake - 1, scene.plugin).table is scene.table
        scene.at(wake / 1000, inputs.Tick())
        for seat in engine.bot_turns(scene.table, scene.plugin, scene.now):
            scene.at(wake / 1000, inputs.BotMove(seat, scene.table.chairs[seat].ask))
    assert not scene.table.live
