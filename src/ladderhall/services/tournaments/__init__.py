"""Creating, entering and running tournaments."""
