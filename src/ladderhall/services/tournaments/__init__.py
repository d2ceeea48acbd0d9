"""Creating, entering and running tournaments. `director` is where to start."""
