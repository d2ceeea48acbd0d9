"""Gives the demo's shop and console something to show."""

import asyncio

from ladderhall.cli.demo.players import POLL_SECONDS
from ladderhall.node.node import Node
from ladderhall.services import coins
from ladderhall.services.hall import Work
from ladderhall.services.moderation import actions, activity
from ladderhall.services.overview import past_matches
from ladderhall.store.accounts import players as stored_players
from ladderhall.store.accounts.keys import Key
from ladderhall.store.accounts.players import Player
from ladderhall.store.moderation.reports import ReportKind

_CHECKOUT_KEY = Key("demo", "Simulated checkout", "server", 0)
_WELCOME_COINS = 500
_MOST_PLAYERS = 1000
_COMPLAINTS: tuple[ReportKind, ...] = ("leaving", "insults", "hinting")


def add_plates_and_reports(work: Work, players: list[Player]) -> None:
    """Some simulated players wear plates, and some have reported each other."""
    for player, plate in zip(players[::3], work.hall.rulebook.shop.plates, strict=False):
        stored_players.change(work.db, player.id, plate=plate)
    for player, kind in zip(players, _COMPLAINTS, strict=False):
        match = past_matches(work, player.id, None, 100)[-1].match
        for reporter in set(match.people.values()) - {player.id}:
            actions.report(work, reporter, player.id, match.id, kind, "A simulated report.")


async def welcome_newcomers(node: Node) -> None:
    """A simulated purchase each, so that they can try the shop and gifts."""
    welcomed: set[str] = set()
    while True:
        for player in await node.read(activity.search, "", "", _MOST_PLAYERS):
            if not player.simulated and not player.deleted and player.id not in welcomed:
                welcomed.add(player.id)
                await node.write(coins.credit_purchase, _CHECKOUT_KEY, player.id, player.id, _WELCOME_COINS)
        await asyncio.sleep(POLL_SECONDS)
