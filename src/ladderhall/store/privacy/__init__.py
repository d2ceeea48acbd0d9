"""Exporting and erasing a player's data."""
