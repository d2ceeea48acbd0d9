"""The commands. Each module has a `commands` Typer, which `cli.main` lists."""
