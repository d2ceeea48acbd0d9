"""The rules for names, passwords and keys."""
