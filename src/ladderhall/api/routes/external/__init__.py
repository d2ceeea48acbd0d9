"""For a game that runs on its own server."""
