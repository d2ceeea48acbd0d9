"""The running server process: its writer, timers, bots, webhooks and updates."""
