"""Backing up, restoring and copying a whole database."""
