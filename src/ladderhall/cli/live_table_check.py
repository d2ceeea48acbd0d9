"""Tries a database's live tables on the installed games, so that a clash is known before a restart."""

from collections import Counter
from functools import partial

from ladderhall.core.matches.table.plugin import GameFault
from ladderhall.services.hall import Work
from ladderhall.services.matches import watchdog
from ladderhall.store.matches import tables

_AT_ONCE = 500


def table_warnings(work: Work) -> list[str]:
    clashes: Counter[tuple[str, str]] = Counter()
    live = tables.live(work.db)
    for first in range(0, len(live), _AT_ONCE):
        for stored in tables.load(work.db, live[first : first + _AT_ONCE]).values():
            if clash := _clash(work, stored):
                clashes[clash] += 1
    return [
        f"{count:,} live table{'s' * (count > 1)} of {game} {fate}" for (game, fate), count in clashes.items()
    ]


def _clash(work: Work, stored: tables.Stored) -> tuple[str, str] | None:
    table, rules = stored.table, work.hall.pinned_rules.pinned(work.db, stored.rules)
    if rules.mode.external:
        return None
    if rules.is_lost(table):
        return rules.mode.game, (
            f"would be void without version {table.game_version} of the game, or upgrades from it, and the "
            "same options. Add the upgrades, or let play end before you restart."
        )
    if (plugin := rules.plugin_for(table)) is None:
        return rules.mode.game, f"would be held until version {table.game_version} of the game is installed."
    try:
        watchdog.run(partial(plugin.views, table, [None, *range(rules.mode.seats)]))
    except GameFault as fault:
        if rules.is_behind(table):
            return (
                rules.mode.game,
                f"would be held, since the upgrade from version {table.game_version} fails: {fault}.",
            )
        return rules.game_at(table), (
            f"would be void at once, since the installed game fails on what is stored: {fault}. "
            "Give each new field of the state a default, or raise the game's version and add an upgrade."
        )
    return None
