"""Turns what the services give into wire types."""
