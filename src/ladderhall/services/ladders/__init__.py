"""Scoring matches, reading leaderboards and closing seasons."""
