"""What goes wrong, and in which order."""

import asyncio
import signal
from collections.abc import Sequence
from dataclasses import dataclass

from bench.faults.nodes import Node
from bench.faults.run import FaultRun, until
from bench.postgres import Postgres
from bench.relay import Fate, Relay

KILL = "kill -9 one of three nodes"
# The others give a node up before it is back, or it is back first.
_DEAD_SECONDS = (4, 0)
_KILLS_A_ROUND = 70
# By what it sends, a connection is caught: at a commit, or in a write, a read, a heartbeat or listening.
_WRITE, _COMMIT, _CLAIM = "pg_advisory_xact_lock_shared", "COMMIT\0", "pg_try_advisory_xact_lock_shared"
_MOMENTS = [(_WRITE, _COMMIT), (_WRITE,), ("REPEATABLE READ",), (_CLAIM,), ("LISTEN",)]


@dataclass(frozen=True, slots=True)
class Size:
    tables: int
    kills: int
    lasting: float
    """The seconds for which a long fault lasts."""
    short: bool = False


async def on_postgresql(run: FaultRun, postgres: Postgres, relays: Sequence[Relay], size: Size) -> None:
    """Each node reaches the database through its own relay."""
    async with run.playing(size.tables):
        async with run.fault(f"Crash PostgreSQL for {size.lasting:g} s", outage=True):
            await asyncio.to_thread(postgres.crash)
            await run.felt_for(size.lasting)
            await asyncio.to_thread(postgres.start)
        for done in range(0, max(1, size.kills), _KILLS_A_ROUND):
            await _break_all_connections(run, relays, size)
            await _break_one_connection(run, relays, size)
            await run.probe()
            await _kill(run, min(_KILLS_A_ROUND, size.kills - done))
        async with run.fault(f"Freeze one node for {size.lasting:g} s"):
            with run.nodes[0].frozen():
                await asyncio.sleep(size.lasting)
        async with run.fault("Restart nodes in turn with SIGTERM", lasting=0):
            for node in run.nodes[-1:] if size.short else run.nodes:
                await node.end(signal.SIGTERM)
                await node.start()
        await run.probe()


async def on_sqlite(run: FaultRun, size: Size) -> None:
    (node,) = run.nodes
    async with run.playing(size.tables):
        async with run.fault(f"Fill the disk for {size.lasting:g} s", outage=True):
            with node.disk_full():
                await run.felt_for(size.lasting)
        for _ in range(max(1, size.kills // 40)):
            async with run.fault("kill -9 the only node, and start it again", lasting=0):
                await node.end(signal.SIGKILL)
                await node.start()
        await run.probe()


async def _kill(run: FaultRun, times: int) -> None:
    """It does not wait for a node to be back before it kills the next, but always leaves one."""
    returning: dict[Node, asyncio.Task[None]] = {}

    async def restart(node: Node, after: float) -> None:
        await asyncio.sleep(after)
        await node.start()
        del returning[node]

    async with asyncio.TaskGroup() as tasks:
        for number in range(times):
            await until("The nodes do not start again", lambda: len(returning) < len(run.nodes) - 1)
            node = run.rng.choice([node for node in run.nodes if node not in returning])
            async with run.fault(KILL):
                await node.end(signal.SIGKILL)
                returning[node] = tasks.create_task(restart(node, _DEAD_SECONDS[number % 2]))


async def _break_all_connections(run: FaultRun, relays: Sequence[Relay], size: Size) -> None:
    for whose, chosen in (("every node's", relays), ("one node's", [run.rng.choice(relays)])):
        async with run.fault(f"Stall {whose} connections for {size.lasting:g} s", outage=chosen is relays):
            for relay in chosen:
                relay.stall()
            await (run.felt_for if chosen is relays else asyncio.sleep)(size.lasting)
            for relay in chosen:
                relay.resume()
        async with run.fault(f"Cut {whose} connections", lasting=1):
            for relay in chosen:
                relay.stall(replies_only=True)
            # So that some commits are made, and their answers are lost.
            await asyncio.sleep(0.3)
            for relay in chosen:
                relay.cut()
                relay.resume()


async def _break_one_connection(run: FaultRun, relays: Sequence[Relay], size: Size) -> None:
    """On each node at once, in the middle of something. A stalled one is never let go again."""
    traps: list[tuple[Fate, tuple[str, ...]]] = [("cut", _MOMENTS[0]), ("stall-replies", _MOMENTS[0])]
    traps += [("stall", moment) for moment in _MOMENTS[: 1 if size.short else None]]
    for fate, words in traps:
        name = (
            "Cut one connection of each node"
            if fate == "cut"
            else "Stall one connection of each node for good"
        )
        async with run.fault(name, lasting=1 if fate == "cut" else 3):
            for relay in relays:
                relay.trap(fate, *words)
            await until(f"No connection sends {words}", lambda: all(relay.has_sprung() for relay in relays))
