"""Whether players may start a match in a mode, by a search or by arrangement."""

from collections.abc import Collection, Sequence

from ladderhall.core.external.results import require_once
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments.registration import on_call
from ladderhall.rulebook.modes import Mode
from ladderhall.services.accounts import access
from ladderhall.services.hall import Work
from ladderhall.services.matches import seating
from ladderhall.store import tournaments
from ladderhall.store.accounts.players import Player
from ladderhall.store.matches import seats


class Eligibility:
    """It reads what it needs of all these players at once. `known` spares it reading their accounts."""

    def __init__(self, work: Work, players: Collection[str], known: dict[str, Player] | None = None) -> None:
        self._work = work
        self._players = access.known_players(work, players) if known is None else known
        self._restricted = access.restricted(work, players, "ranked")
        self._held = seats.held_by_each(work.db, players)
        self._tournaments = tournaments.contended_by_any(work.db, players)

    def require_may_search(self, players: Sequence[str], mode: str, rules: Mode, by_server: bool) -> None:
        for player in players:
            # A party's refusal is about "them", whoever is the cause.
            of_others = by_server or player != players[0]
            self.require_may_play(player, mode, rules, rules.ladder is not None, by_server, of_others)

    def require_may_play(
        self,
        player: str,
        mode: str,
        rules: Mode,
        rated: bool,
        by_server: bool = False,
        of_others: bool = False,
    ) -> None:
        work = self._work
        if not by_server:
            seating.require_admitted(rules, player)
        if player not in self._players:
            raise Refusal("not_found.player")
        access.require_living(self._players[player])
        if rated and player in self._restricted:
            raise Refusal("restricted.ranked")
        if not rules.correspondence:
            seating.require_none_held(self._held.get(player, ()), of_others)
        if rules.queue and (needed := rules.queue.requires) and mode in seating.locked_modes(work, player):
            raise Refusal("not_eligible.locked", matches=needed.matches, players=needed.players)
        for key in () if rules.correspondence else self._tournaments:
            if (found := tournaments.find(work.db, key)) and player in on_call(found, work.now):
                raise Refusal("not_eligible.tournament", by_server=of_others, title=found.title)


def require_may_search(work: Work, player: str, mode: str, rules: Mode) -> None:
    Eligibility(work, [player]).require_may_search([player], mode, rules, by_server=False)


def require_fits(mode: str, rules: Mode, players: Sequence[str]) -> None:
    require_once(players, "players")
    if len(players) > (most := max(map(len, rules.layouts[rules.seats]))):
        raise Refusal("invalid_request.party_too_large", mode=mode, most=most)
