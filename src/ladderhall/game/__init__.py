"""All that a game plug-in imports."""

from ladderhall.game.contract import Bot, Game, IllegalMove, Prompt, Score, Seat, Setup, Sides, Upgrade
from ladderhall.game.rng import Rng

__all__ = ["Bot", "Game", "IllegalMove", "Prompt", "Rng", "Score", "Seat", "Setup", "Sides", "Upgrade"]
