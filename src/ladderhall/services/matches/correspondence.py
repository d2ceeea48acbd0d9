"""A player's correspondence matches: their limit, their list, and holidays from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from ladderhall.core.matches.table.state import Table
from ladderhall.core.refusal import Refusal
from ladderhall.services.hall import Work
from ladderhall.services.matches import downtime
from ladderhall.services.pinned_rules import Rules
from ladderhall.store.cluster import outages
from ladderhall.store.matches import holidays, seats
from ladderhall.store.matchmaking import tickets


@dataclass(frozen=True, slots=True)
class Listed:
    """`deadline` is the next at its table: the player's own if it is their turn."""

    table: Table
    rules: Rules
    seat: int
    own_turn: bool
    deadline: int | None


def require_room(work: Work, players: Sequence[str], by_server: bool = False) -> None:
    """An open search counts as a match, since it may become one while its players are away."""
    most, searches = work.hall.rulebook.correspondence.max_matches, tickets.all_among(work.db, players)
    for player in players:
        searching = sum(ticket.correspondence and player in ticket.players for ticket in searches)
        if len(seats.in_correspondence(work.db, player)) + searching >= most:
            raise Refusal("too_many_matches.limit", by_server=by_server or player != players[0], most=most)


def prepared(work: Work, table: Table) -> Table:
    """A new table, before its first round: past outages are none of its business, and holidays are."""
    away = holidays.running(work.db, table.match.people.values(), work.now)
    for seat, player in table.match.people.items():
        table = table.with_chair(seat, holiday_until=away.get(player, 0))
    return replace(table, last_outage=outages.newest(work.db))


def listed(work: Work, player: str) -> list[Listed]:
    """Those in which it is their turn come first, and then the nearest deadlines."""
    found = []
    for stored in downtime.load(work, seats.in_correspondence(work.db, player)).values():
        table, seat = stored.table, stored.table.match.seat_of(player)
        assert seat is not None
        own = None if table.bot_plays(seat) else table.chairs[seat].deadline
        due = [at for chair in table.chairs if (at := chair.deadline) is not None]
        rules = work.hall.pinned_rules.pinned(work.db, stored.rules)
        found.append(Listed(table, rules, seat, own is not None, own or min(due, default=None)))
    return sorted(found, key=lambda row: (not row.own_turn, row.deadline or inf, row.table.match.id))
