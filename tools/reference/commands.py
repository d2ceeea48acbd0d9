"""The page of commands and settings, from the command line's own definitions and from commands.toml."""

import re
import tomllib
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import typer

from ladderhall.cli.main import app
from tools.reference.markdown import bounds, described, escaped, one_of, table

_TEXT = tomllib.loads(Path(__file__).with_name("commands.toml").read_text(encoding="utf-8"))
_TYPES = {"str": "", "path": "a path", "int": "a whole number", "float": "a number"}


def paragraphs() -> Iterator[str]:
    commands = dict(_commands(typer.main.get_command(app), ""))
    if unknown := _TEXT["commands"].keys() - commands.keys():
        raise ValueError(f"commands.toml describes commands that do not exist: {sorted(unknown)}")
    yield _TEXT["introduction"]
    yield table(
        ["Command", "What it does"],
        ([f"[`{name}`](#ladderhall-{name.replace(' ', '-')})", each.help] for name, each in commands.items()),
    )
    for name, command in commands.items():
        yield from _section(name, command)
    yield "## Settings without a flag"
    yield _TEXT["settings_introduction"]
    yield table(["Variable", "Meaning"], ([f"`{name}`", text] for name, text in _TEXT["settings"].items()))


def _commands(group: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from _commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


def _section(name: str, command: Any) -> Iterator[str]:
    parameters = {_name(each): each for each in sorted(command.params, key=_is_flag)}
    own = dict(_TEXT["commands"].get(name, {}))
    about = own.pop("about", "")
    if unknown := own.keys() - parameters.keys():
        raise ValueError(f"commands.toml describes what `{name}` does not take: {sorted(unknown)}")
    meanings = {key: escaped(each.help or "") for key, each in parameters.items()} | _TEXT["flags"] | own
    usage = [
        (_written(each) if each.required else f"[{key}]")
        for key, each in parameters.items()
        if each.required or not _is_flag(each)
    ]
    if any(_is_flag(each) and not each.required for each in parameters.values()):
        usage.append("[FLAGS]")
    yield f"## ladderhall {name}"
    yield f"```text\n{' '.join(['ladderhall', name, *usage])}\n```"
    yield f"{command.help} {about}".strip()
    if parameters:
        context = typer.Context(command)
        yield table(
            ["Argument or flag", "Meaning"],
            (_row(p, meanings[key], context) for key, p in parameters.items()),
        )


def _is_flag(parameter: Any) -> bool:
    return bool(parameter.opts[0].startswith("-"))


def _name(parameter: Any) -> str:
    return str(parameter.opts[0] if _is_flag(parameter) else parameter.name.upper())


def _written(parameter: Any) -> str:
    return f"{_name(parameter)} {parameter.name.upper()}" if _is_flag(parameter) else _name(parameter)


def _row(parameter: Any, meaning: str, context: typer.Context) -> list[str]:
    names = "<br>".join(f"`{name}`" for name in (_name(parameter), *parameter.secondary_opts))
    variable = f"variable: `{parameter.envvar}`" if parameter.envvar else ""
    repeats = "can be repeated" if parameter.multiple else ""
    return [names, described(meaning, _takes(parameter, context), repeats, _default(parameter), variable)]


def _takes(parameter: Any, context: typer.Context) -> str:
    kind = re.sub(r"list\[|\]| range", "", parameter.display_type(context).strip("<>"))
    if kind == "bool":
        return "takes no value"
    if kind not in _TYPES:
        return one_of(f"`{choice}`" for choice in kind.split("|"))
    return _TYPES[kind] + bounds(parameter.min, parameter.max)


def _default(parameter: Any) -> str:
    default = parameter.default
    if parameter.required:
        return "required"
    if isinstance(parameter.show_default, str):
        return f"default: {parameter.show_default}"
    if default is None or default is False:
        return ""
    return f"default: `{default.value if isinstance(default, Enum) else default}`"
