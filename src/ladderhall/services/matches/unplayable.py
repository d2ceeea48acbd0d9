"""Finds the tables that this node's version of their game cannot play yet, and says so in the log."""

import logging
from collections.abc import Iterable
from functools import partial

from ladderhall.core.matches.table.plugin import GameFault
from ladderhall.services.matches import watchdog
from ladderhall.services.matches.saving import LoadedTable

log = logging.getLogger(__name__)


def to_hold(loaded: Iterable[LoadedTable]) -> set[str]:
    """Those of a later version, and those whose upgrade fails. Trying an upgrade stores nothing."""
    found, behind, jobs = set(), [], []
    for opened in loaded:
        table, plugin = opened.table, opened.rules.installed
        if plugin is None or table.game_version == plugin.game.version:
            continue
        if table.game_version > plugin.game.version:
            found.add(table.match.id)
        elif table.live and opened.rules.plugin_for(table):
            behind.append(opened)
            jobs.append(partial(plugin.views, table, table.match.viewers))
    for opened, tried in zip(behind, watchdog.run_each(jobs) if jobs else (), strict=True):
        if isinstance(tried, GameFault):
            found.add(match := opened.table.match.id)
            if opened.table.held_at is None:
                log.error(
                    "Match %s is held, because %s failed to upgrade it from version %d: %s",
                    *(match, opened.rules.mode.game, opened.table.game_version, tried),
                    exc_info=tried.__cause__,
                )
    return found
