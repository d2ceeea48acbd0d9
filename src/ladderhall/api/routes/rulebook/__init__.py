"""The modes and games that can be played here."""
