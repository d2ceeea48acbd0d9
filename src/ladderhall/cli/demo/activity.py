"""Keeps simulated players in every queue, in rooms and in tournaments, so that a visitor finds a match."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count

from ladderhall.cli.demo.community import welcome_newcomers
from ladderhall.cli.demo.players import POLL_SECONDS, SEARCHERS, PlayerPool, play
from ladderhall.core.refusal import Refusal
from ladderhall.node.node import Node
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.tournaments import TournamentRules
from ladderhall.services.hall import Work
from ladderhall.services.ladders import boards
from ladderhall.services.matches import seating
from ladderhall.services.matchmaking import queues, rooms
from ladderhall.services.tournaments import creation, director, registration
from ladderhall.store.accounts.players import Player
from ladderhall.store.matches import seats
from ladderhall.store.matchmaking import tickets

_ENTRANTS = 7
_ROOM_WAIT_SECONDS = 6
_TOURNAMENT_NOTICE = 20_000


async def run_simulated_players(node: Node, players: list[Player]) -> None:
    pool = PlayerPool(node, players[SEARCHERS:])
    async with asyncio.TaskGroup() as tasks:
        for player in players:
            tasks.create_task(play(node, player))
        tasks.create_task(_feed_queues(node, players[:SEARCHERS]))
        tasks.create_task(_repeat(partial(welcome_newcomers, node)))
        for name, mode in node.hall.rulebook.modes.items():
            if mode.kind == "room":
                tasks.create_task(_repeat(partial(_host_room, pool, name, guests=0)))
                tasks.create_task(_repeat(partial(_host_room, pool, name, guests=1)))
            if mode.kind == "tournament" and 2 in mode.tournament_layouts:
                tasks.create_task(_hold_tournaments(pool, name, tasks))


async def _feed_queues(node: Node, players: list[Player]) -> None:
    while True:
        for name, mode in node.hall.rulebook.modes.items():
            if mode.queue:
                await node.write(_feed_queue, name, mode, {player.id for player in players})
        await asyncio.sleep(POLL_SECONDS)


def _feed_queue(work: Work, name: str, mode: Mode, simulated: set[str]) -> None:
    """One more arrives at each poll while a person waits. Otherwise one waits, where any score will do."""
    waiting = tickets.waiting_in(work.db, name)
    people = [ticket for ticket in waiting if ticket.player not in simulated]
    wanted = 0 if mode.queue and mode.queue.range else 1
    if not people and len(waiting) >= wanted:
        for ticket in waiting[wanted:]:
            queues.withdraw_all(work, [ticket.player])
        return
    busy = seats.among_people(work.db, simulated) | {ticket.player for ticket in tickets.all_open(work.db)}
    busy |= {player for player in simulated if name in seating.locked_modes(work, player)}
    if free := work.rng().shuffled(sorted(simulated - busy)):
        if people and mode.ladder and not wanted:
            scores = boards.scores(work, mode.ladder, free)
            free.sort(key=lambda player: abs(scores[player] - people[0].score))
        queues.join(work, free[:1], name)


async def _repeat(activity: Callable[[], Awaitable[None]]) -> None:
    while True:
        # A room can expire, or a person can take the seat that was about to be filled.
        with suppress(Refusal):
            await activity()
        await asyncio.sleep(POLL_SECONDS)


async def _host_room(pool: PlayerPool, mode: str, guests: int) -> None:
    """With a simulated guest it plays on, to be watched. Without one it waits for a person."""
    node = pool.node
    async with pool.lent(1 + guests) as (host, *invited):
        room = await node.write(rooms.create, host, mode)
        for guest in invited:
            await node.write(rooms.join, guest, room.code)
        while True:
            room = await node.read(rooms.show, room.code)
            if room.state == "open" and len(room.seated) > 1:
                await asyncio.sleep(_ROOM_WAIT_SECONDS)
                await node.write(_start_with_bots, host, room.code)
            elif room.state == "open":
                for seat in room.bots:
                    await node.write(rooms.remove_bot, host, room.code, seat)
            await asyncio.sleep(POLL_SECONDS)


def _start_with_bots(work: Work, host: Player, code: str) -> None:
    room = rooms.show(work, code)
    if len(room.seated) > 1:
        while len(room.seated) + len(room.bots) not in work.hall.mode(room.mode).layouts:
            room = rooms.add_bot(work, host, code)
        rooms.start(work, host, code)


async def _hold_tournaments(pool: PlayerPool, mode: str, tasks: asyncio.TaskGroup) -> None:
    """The first starts at once, to be watched. Each later one starts soon after a person enters it."""
    for number in count(1):
        started = asyncio.Event()
        tasks.create_task(_hold_tournament(pool, mode, number, started))
        await started.wait()


async def _hold_tournament(pool: PlayerPool, mode: str, number: int, started: asyncio.Event) -> None:
    node, rules = pool.node, pool.node.hall.mode(mode).knockout
    assert rules
    async with pool.lent(_ENTRANTS) as entrants:
        settings = TournamentRules(title=f"Demo Knockout {number}", mode=mode)
        found = await node.write(lambda work: creation.create(work, settings, work.now + rules.check_in))
        for player in entrants:
            await node.write(registration.register, player, found.id)
        while not (found := await node.read(director.show, found.id)).over:
            if not found.upcoming:
                started.set()
            elif number == 1 or found.size > _ENTRANTS:
                await node.write(_bring_forward, found.id, 0 if number == 1 else _TOURNAMENT_NOTICE)
            await asyncio.sleep(POLL_SECONDS)
    started.set()


def _bring_forward(work: Work, tournament: str, notice: int) -> None:
    with director.changing(work, tournament) as draft:
        draft.become(draft.tournament.starting(min(draft.tournament.starts_at, work.now + notice)))
