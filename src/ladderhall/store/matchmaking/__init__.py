"""Tickets and rooms."""
