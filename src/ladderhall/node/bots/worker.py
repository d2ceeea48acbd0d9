"""A process that runs bots, one at a time. It answers each line of JSON with one, until its input ends.

In a thread, a bot would take the interpreter from every other table, and could not be stopped.
"""

import os
import signal
import sys
import traceback
from functools import lru_cache

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.state import Table
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.modes import Mode

_NICENESS = 19


class BotRequest(Struct):
    mode: str
    table: Table
    seat: int


class BotReply(Struct):
    move: Raw | UnsetType = UNSET
    failure: str | None = None


_GAMES = InstalledGames()


@lru_cache(maxsize=256)
def _plugin(mode: str) -> Plugin:
    return Plugin(_GAMES, Mode.model_validate_json(mode))


def _reply(request: BotRequest) -> BotReply:
    try:
        return BotReply(_plugin(request.mode).think(request.table, request.seat))
    except Exception:
        return BotReply(failure=traceback.format_exc())


def main() -> None:
    # Ctrl-C is for the server, which may still need it while it drains.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Whatever a game prints must not be taken for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        print("ready", file=answers)
        for line in sys.stdin.buffer:
            reply = _reply(msgspec.json.decode(line, type=BotRequest))
            print(msgspec.json.encode(reply).decode(), file=answers)
    except BrokenPipeError:
        # The server has gone, and flushing at the exit would only fail again.
        os._exit(0)


if __name__ == "__main__":
    main()
