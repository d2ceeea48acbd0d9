"""The node as it runs without the test clock: its own timers, and a heartbeat that notices gaps."""

import asyncio
import threading
from contextlib import closing

import pytest
from msgspec import Raw

from ladderhall.core.matches.table import inputs
from ladderhall.core.refusal import Refusal
from ladderhall.node.node import Node
from ladderhall.rulebook.load import parse_rulebook
from ladderhall.services.accounts import access
from ladderhall.services.clock import SystemClock
from ladderhall.services.cluster.lease import Lease
from ladderhall.services.hall import Hall
from ladderhall.services.matches import play
from ladderhall.store.database.transactions import Database
from tests.fixtures.harness import GAMES, RULEBOOK
from tests.fixtures.scripted import Scripted


class JumpingClock(SystemClock):
    jumped = 0

    def now(self):
        return super().now() + self.jumped


@pytest.fixture
def practise(location):
    """Runs a scenario with the node, a connected player, their Practice match and a wait for an update."""

    def run(scenario, rulebook=RULEBOOK, game=None):
        async def main():
            updates = asyncio.Queue()

            async def until(condition):
                while not condition(table := (await updates.get()).table):
                    pass
                return table

            async with Node(hall) as node, asyncio.timeout(60):
                player, _ = await node.write(access.create_guest, None)
                async with node.connected(player.id, updates.put_nowait):
                    opened = await node.write(
                        play.start_against_bots, player.id, "court-practice", None, None
                    )
                    return await scenario(node, player.id, opened.table.match.id, until)

        games = {**GAMES, "court": game or Scripted()}
        with closing(Database(location)) as database:
            hall = Hall(database, parse_rulebook(rulebook, games, ""), games, JumpingClock())
            return asyncio.run(main())

    return run


def test_timers_and_bots_finish_a_match_by_themselves(practise):
    hurried = RULEBOOK.replace('"10s"', '"20ms"').replace('"20s"', '"20ms"').replace('"5s"', '"20ms"')

    async def scenario(node, player, match, until):
        return await until(lambda table: not table.live)

    table = practise(scenario, hurried, Scripted((3, 0), (4, 0)))
    assert (table.match.totals, [seat.was_away for seat in table.match.seats].count(True)) == ((7, 0), 1)


@pytest.mark.parametrize("gap", [600_000, -600_000], ids=["frozen", "clock set back"])
def test_a_gap_in_the_heartbeat_moves_the_deadline_before_it_can_fire(practise, gap):
    async def scenario(node, player, match, until):
        before = await until(lambda table: table.chairs[table.match.seat_of(player)].turn)
        node.hall.clock.jumped = gap
        return before.match.seat_of(player), before, (await node.step(match, inputs.Tick())).snapshot.table

    seat, before, after = practise(scenario)
    assert after.match.seats[seat].presence == "present"
    assert 30_000 <= after.chairs[seat].deadline - before.chairs[seat].deadline - gap < 90_000


def test_auto_play_moves_for_a_bot_that_thinks_too_long(practise, monkeypatch):
    monkeypatch.setattr("ladderhall.node.bots.pool.LONGEST_BOT_SECONDS", 0.01)
    game, released = Scripted(), threading.Event()
    game.bots = {"standard": lambda *_: released.wait(60) and "bot"}

    async def scenario(node, player, match, until):
        return await until(lambda table: table.match.rounds)

    table = practise(scenario, RULEBOOK.replace('"10s"', '"20ms"').replace('"20s"', '"20ms"'), game)
    released.set()
    assert bytes(table.state).count(b'"auto"') == 8


def test_a_table_whose_bot_is_thinking_is_woken_only_when_something_else_is_due(practise):
    game, released = Scripted(), threading.Event()
    game.bots = {"standard": lambda *_: released.wait(60) and "bot"}

    async def scenario(node, player, match, until):
        table = await until(lambda table: table.live)
        if (chair := table.chairs[table.match.seat_of(player)]).turn:
            await node.step(match, inputs.Move(player, chair.ask, Raw(b'"person"')))
        now, skipped = node.hall.clock.now(), node._bots.only_thinking
        assert skipped(now + 3_600_000) == [match]
        await node.step(match, inputs.Disconnected(player))
        assert (skipped(now), skipped(now + 3_600_000)) == ([match], [])
        released.set()

    practise(scenario, game=game)


@pytest.mark.both_databases
def test_a_slow_recovery_is_not_taken_for_another_outage(practise, monkeypatch):
    async def scenario(node, player, match, until):
        def slowly(*arguments):
            recoveries.append(arguments)
            node.hall.clock.jumped += 10_000

        monkeypatch.setattr("ladderhall.services.cluster.outages._shift_tickets", slowly)
        node.hall.clock.jumped = 60_000
        for _ in range(3):
            await node.step(match, inputs.Tick())

    recoveries = []
    practise(scenario)
    assert len(recoveries) == 1


def test_a_server_that_has_not_written_for_10_seconds_is_unhealthy(harness):
    clock = JumpingClock()
    hall = Hall(harness.database, harness.hall.rulebook, GAMES, clock)
    lease = Lease(hall, lambda _: None, alone=True)
    lease.heartbeat()
    hall.read(lease.check_health)
    clock.jumped = 10_000
    with pytest.raises(Refusal, match="cannot_write"):
        hall.read(lease.check_health)
