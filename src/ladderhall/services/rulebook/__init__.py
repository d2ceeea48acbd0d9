"""Adopting a rulebook, and which rules apply once it has changed."""
