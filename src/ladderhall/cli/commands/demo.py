"""`ladderhall demo`: runs a throwaway server with simulated players."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from ladderhall.cli.demo.activity import run_simulated_players
from ladderhall.cli.demo.community import add_plates_and_reports
from ladderhall.cli.demo.past import fill_boards
from ladderhall.cli.demo.players import SEARCHERS, create_players
from ladderhall.cli.options import DATABASE, refusing, require_strong, secret_setting
from ladderhall.cli.server import logs, startup
from ladderhall.cli.server.access_flags import AllowedOrigins, RateLimits, TrustedProxies, read_admission
from ladderhall.cli.server.clock_choice import ServerParts
from ladderhall.cli.server.monitoring_flags import LogFormat, LogLevel
from ladderhall.cli.server.redaction import Redaction
from ladderhall.cli.server.settings import ADMIN_KEY, HOST, PORT, START_ERRORS, Host, Port
from ladderhall.core.notifications.addresses import read_push_settings
from ladderhall.core.voice.ice import read_ice_settings
from ladderhall.rulebook.games import InstalledGames
from ladderhall.rulebook.load import BUNDLED, load_rulebook
from ladderhall.services.clock import SystemClock
from ladderhall.services.hall import Hall
from ladderhall.services.rulebook import adoption
from ladderhall.store.database.transactions import Database
from ladderhall.store.migrate import migrate

commands = typer.Typer()


@commands.command()
def demo(
    host: Host = HOST,
    port: Port = PORT,
    rate_limits: RateLimits = None,
    trusted_proxies: TrustedProxies = None,
    allowed_origins: AllowedOrigins = None,
    log_format: LogFormat = logs.Format.TEXT,
    log_level: LogLevel = logs.Level.WARNING,
) -> None:
    """Serve a throwaway hall with simulated players."""
    with (
        refusing(*START_ERRORS),
        startup.reserve(host, port) as listener,
        TemporaryDirectory(prefix="ladderhall-demo-") as folder,
        closing(Database(str(Path(folder, DATABASE)))) as store,
    ):
        require_strong(ADMIN_KEY)
        admission = read_admission(rate_limits, trusted_proxies, allowed_origins)
        migrate(store)
        games = InstalledGames()
        hall = Hall(
            store,
            load_rulebook(BUNDLED, games),
            games,
            SystemClock(),
            secret_setting(ADMIN_KEY),
            ice=read_ice_settings(os.environ),
            push=read_push_settings(os.environ),
        )
        typer.echo("Simulated players are filling the boards. Nothing here is kept.")
        hall.write(lambda work: adoption.adopt(work, bundled=True))
        players = hall.write(create_players).result
        fill_boards(hall, [player.id for player in players[:SEARCHERS]])
        hall.write(lambda work: add_plates_and_reports(work, players))
        logs.configure(log_format, log_level, Redaction(os.environ))
        startup.run(
            hall,
            listener,
            admission,
            ServerParts(hall.clock),
            lambda node: run_simulated_players(node, players),
        )
