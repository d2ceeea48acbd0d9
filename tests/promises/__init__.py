"""Holds this version to the two promises. `recorded/` describes the last release."""
