"""Voice chat: relays, signals and recordings."""
