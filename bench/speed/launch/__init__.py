"""A game server's calls, beside the first release's, and the hall on the day that everyone arrives."""
