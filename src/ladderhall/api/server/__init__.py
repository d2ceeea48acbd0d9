"""Limits on connections, below the ASGI app."""
