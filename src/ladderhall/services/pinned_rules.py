"""Caches each table's pinned rules, together with the installed game that plays them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from hashlib import sha256

import msgspec

from ladderhall.core.matches.table.plugin import Plugin
from ladderhall.core.matches.table.state import Table
from ladderhall.core.matches.table.versions import reaches
from ladderhall.rulebook.games import Games
from ladderhall.rulebook.ladders import Ladder
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.rules import PinnedRules, Rulebook
from ladderhall.store.database.transactions import Db
from ladderhall.store.rulebook import versions

# A result may have sides of any sizes.
_MOST_MADE = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    id: str
    mode: Mode
    ladder: Ladder | None
    installed: Plugin | None

    def plugin_for(self, table: Table) -> Plugin | None:
        """None unless this server has the game in the table's version, or in one that upgrades from it."""
        plugin, version = self.installed, table.game_version
        return (
            plugin if plugin and (plugin.game.version == version or reaches(plugin.game, version)) else None
        )

    def is_lost(self, table: Table) -> bool:
        """Neither this server nor one with a later version of the game is expected to play it."""
        later = self.installed and self.installed.game.version < table.game_version
        return not (self.mode.external or later or self.plugin_for(table))

    def is_behind(self, table: Table) -> bool:
        """It was last played by an earlier version of the game than this server's."""
        return self.installed is not None and table.game_version < self.installed.game.version

    def game_at(self, table: Table) -> str:
        decider = self.mode.match.decider
        return decider.game if decider and table.deciding else self.mode.game


class PinnedRulesCache:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._by_id: dict[str, Rules] = {}
        self._made: dict[Hashable, tuple[Rulebook, str, str]] = {}

    def pin(
        self, db: Db, rulebook: Rulebook, make: Callable[..., PinnedRules], *arguments: Hashable
    ) -> Rules:
        """Stores `make(rulebook, *arguments)` for a new table, once however many tables share them."""
        made_from, rules_id, body = self._made.get(key := (make, *arguments), (None, "", ""))
        if made_from is not rulebook:
            body = make(rulebook, *arguments).model_dump_json()
            rules_id = sha256(body.encode()).hexdigest()[:32]
            if len(self._made) >= _MOST_MADE:
                self._made.clear()
            self._made[key] = rulebook, rules_id, body
        versions.pin(db, rules_id, body)
        return self.pinned(db, rules_id)

    def pinned(self, db: Db, rules_id: str) -> Rules:
        if rules_id not in self._by_id:
            # A newer release may have stored keys that this one lacks.
            pinned = PinnedRules.model_validate_json(versions.pinned(db, rules_id), extra="ignore")
            self._by_id[rules_id] = Rules(rules_id, pinned.mode, pinned.ladder, self._plugin(pinned.mode))
        return self._by_id[rules_id]

    def _plugin(self, mode: Mode) -> Plugin | None:
        try:
            return None if mode.external else Plugin(self._games, mode)
        except (KeyError, msgspec.ValidationError):
            # The game is gone, or no longer takes the options that were pinned.
            return None
