"""The settings that `serve` and `demo` share, and the errors that stop either from starting."""

from typing import Annotated

import typer

from ladderhall.cli.server import startup
from ladderhall.cli.server.providers import BadProvider
from ladderhall.core.notifications.addresses import BadPushSetting
from ladderhall.core.voice.ice import BadIceSetting

HOST, PORT = "127.0.0.1", 8000
ADMIN_KEY = "LADDERHALL_ADMIN_KEY"
START_ERRORS = (BadIceSetting, BadProvider, BadPushSetting, startup.CannotListen)

Host = Annotated[str, typer.Option(envvar="LADDERHALL_HOST", help="The address to listen on.")]
Port = Annotated[int, typer.Option(envvar="LADDERHALL_PORT", min=0, max=65535, help="0 picks a free one.")]
