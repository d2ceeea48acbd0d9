"""Makes the tickets for some searches, with what the matchmaker needs to know of their players."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ladderhall.core.matchmaking import matchmaker
from ladderhall.core.matchmaking.tickets import Ticket, party_strengths
from ladderhall.services.hall import Work
from ladderhall.services.ladders import boards
from ladderhall.store.cluster import connections
from ladderhall.store.matches import seats


@dataclass(eq=False, slots=True)
class Search:
    """The players are a party, if there are several."""

    players: Sequence[str]
    mode: str
    by_server: bool = False
    attributes: dict[str, str] = field(default_factory=dict)


def make(work: Work, mode: str, searches: Sequence[Search]) -> list[Ticket]:
    """They are not stored."""
    rules, everyone = work.hall.mode(mode), [player for search in searches for player in search.players]
    queue, layout = rules.queue, rules.layouts[rules.seats]
    assert queue
    attended = [] if rules.correspondence else [search for search in searches if not search.by_server]
    online = (
        connections.online(work.db, [p for search in attended for p in search.players]) if attended else set()
    )
    rated = boards.scores_and_strengths(work, rules.ladder, everyone) if rules.ladder else {}
    recent = seats.recent(work.db, everyone, mode) if queue.sides != "random" or queue.avoid_rematch else {}
    last_sides = seats.sides(work.db, {own[0][0] for own in recent.values()})
    first_side = next(side for side, own in enumerate(layout) if 0 in own)

    def ticket_for(search: Search) -> Ticket:
        players, needs_socket = search.players, not search.by_server and not rules.correspondence
        all_here = needs_socket and online.issuperset(players)
        scores = [rated.get(player, (0, 0)) for player in players]
        strengths = party_strengths([strength for _, strength in scores], queue.party_gap)
        played = [recent[player] for player in players if player in recent]
        just_met = {p for (match, own), *_ in played for p, side in last_sides[match].items() if side != own}
        ticket = Ticket(
            id=work.new_id(),
            player=players[0],
            mode=mode,
            created_at=work.now,
            by_server=search.by_server,
            cancel_at=work.now + queue.cancel_offline_after if needs_socket and not all_here else None,
            score=round(sum(strengths) / len(players)),
            shown_score=round(sum(shown for shown, _ in scores) / len(players)),
            expires_at=None if queue.expires_after is None else work.now + queue.expires_after,
            had_socket=all_here,
            others=tuple(players[1:]),
            strengths=strengths if len(players) > 1 else (),
            attributes=search.attributes,
            correspondence=rules.correspondence,
            last_opponents=tuple(sorted(just_met)),
            # Each match weighs half as much as the one after it.
            first_seats=sum(
                ((side == first_side) - 1 / len(layout)) / 2**age
                for own in played
                for age, (_, side) in enumerate(own)
            ),
        )
        return matchmaker.as_of(queue, ticket, work.now)

    return list(map(ticket_for, searches))
