"""Tournaments, entrants, pairings and news. A tournament's lock covers its entrants and pairings."""
