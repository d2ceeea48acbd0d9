"""One module for each command, named for it. Each has a `commands` Typer, and is listed in `cli.main`."""
