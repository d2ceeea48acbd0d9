"""Starts a match between players who chose each other, by a challenge or as a rematch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from ladderhall.core.matches.record import Origin
from ladderhall.core.refusal import Refusal
from ladderhall.game import Sides
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.rooms import Choice
from ladderhall.services.hall import Work
from ladderhall.services.matches import correspondence
from ladderhall.services.matches.batch import Batch
from ladderhall.services.matchmaking import queues
from ladderhall.services.matchmaking.eligibility import Eligibility
from ladderhall.services.updates import Snapshot
from ladderhall.store.accounts import blocks
from ladderhall.store.matches import seats


def start(
    work: Work,
    mode: str,
    players: Sequence[str],
    origin: Origin,
    asker: str,
    rated: bool = True,
    chosen: Mapping[str, Choice] | None = None,
) -> Snapshot:
    """`players` are in the order of their seats. It is rated only if `rated`, and `may_be_rated` too."""
    rules = work.hall.mode(mode)
    if len(players) not in rules.layouts:
        raise Refusal("invalid_request.players", mode=mode, players=sorted(rules.layouts))
    rated = rated and may_be_rated(work, rules, players)
    require_able(work, mode, players, asker, rated)
    if not rules.correspondence:
        queues.withdraw_all(work, [asker], own_choice=True)
        queues.claim(work, players)
    batch = Batch(work)
    match = batch.open(mode, players, origin, chosen, rated)
    return batch.save()[match]


def require_able(work: Work, mode: str, players: Sequence[str], asker: str, rated: bool) -> None:
    """`asker` is told what keeps them from playing. Of a block, or another's reasons, they learn nothing."""
    rules, facts = work.hall.mode(mode), Eligibility(work, {asker, *players})

    def require_own(player: str) -> None:
        facts.require_may_play(player, mode, rules, rated)
        if rules.correspondence:
            correspondence.require_room(work, [player])

    require_own(asker)
    try:
        for other in players:
            if other != asker:
                require_own(other)
    except Refusal:
        raise Refusal("opponent_unavailable.match") from None
    if blocks.among(work.db, players):
        raise Refusal("opponent_unavailable.match")


def may_be_rated(work: Work, mode: Mode, players: Sequence[str]) -> bool:
    """Not if two opponents among them have lately chosen each other too often on its ladder."""
    if mode.ladder is None:
        return False
    limit, rules = work.hall.rulebook.moderation.repeats, work.hall.pinned_rules
    met = Counter(
        (one, other)
        for one, other, pinned in seats.arranged_meetings(work.db, players, work.now - limit.within)
        if rules.pinned(work.db, pinned).mode.ladder == mode.ladder
    )
    return all(met[pair] < limit.rated for pair in _opponents(players, mode.layouts[len(players)]))


def _opponents(players: Sequence[str], sides: Sides) -> list[tuple[str, str]]:
    """Each pair with the lower id first."""
    pairs = ((players[a], players[b]) for one, other in combinations(sides, 2) for a in one for b in other)
    return [(min(pair), max(pair)) for pair in pairs]
