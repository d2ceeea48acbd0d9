"""Runs bots away from the event loop."""
