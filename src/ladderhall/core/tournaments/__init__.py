"""Formats, pairings and entrants. `format` explains how they fit together."""
