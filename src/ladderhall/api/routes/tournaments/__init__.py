"""Tournaments. Anyone may look, players enter, and an admin organises."""
