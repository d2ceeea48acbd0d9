"""Guests, sign-ins, friends and keys."""
