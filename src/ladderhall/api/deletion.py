"""Finishes erasing a deleted account, so that the reply comes only once the name is gone everywhere."""

from ladderhall.node.node import Node
from ladderhall.services import privacy


async def finish(node: Node, player: str) -> None:
    """Other writes get their turn between the parts. If this is cut short, a timer does the rest."""
    while await node.write(privacy.erase_more, player):
        pass
