"""The `ladderhall` command."""

import os
import re
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

# Each module has a `commands` Typer. This is their order in the help.
_GROUPS = ("serve", "database", "check_game", "history", "backup", "rulebook", "simulate", "backtest")


class _LoadedOnDemand(TyperGroup):
    """The server's libraries take most of a second to load, which other commands need not wait for."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for group in sorted(_GROUPS, key=lambda group: group == "serve"):
            if cmd_name not in self.commands:
                self._load(group)
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        return [name for group in _GROUPS for name in self._load(group)]

    def _load(self, group: str) -> list[str]:
        found = typer.main.get_group(import_module(f"ladderhall.cli.commands.{group}").commands).commands
        self.commands.update(found)
        return list(found)


app = typer.Typer(
    cls=_LoadedOnDemand, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def _ladderhall() -> None:
    """A ranked mode for turn-based games."""
    # For a service named ladderhall or ladderhall-metrics, Kubernetes puts its address in our port's setting.
    for name, value in list(os.environ.items()):
        if re.fullmatch(r"LADDERHALL_\w*PORT", name) and re.match(r"(tcp|udp|sctp)://", value):
            del os.environ[name]
