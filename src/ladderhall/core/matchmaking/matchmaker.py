"""Groups one mode's waiting tickets into tables.

The oldest ticket goes first, and looks within its own range. Where each player is a side, it takes the
nearest scores. For teams it takes the best of the nearer groups, by the quality in `sides`. Without a range
the oldest count as the nearest, so a searcher joins the fullest table, and two lone players always meet. Last
opponents meet again only if nobody else is left for them. A preference that has run out is still kept
whenever that fills a table.

On a busy queue with a range, teams that would be a poor match wait for better, for up to `balance_within`.

A group's countdown to bots is kept on its tickets: one without a countdown is a new arrival, which restarts
it for all. A player who has lost their socket keeps their place for a while, but is never seated. A group
whose countdown ends meanwhile is held for them, for no longer than a ticket lasts without a socket.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from ladderhall.core.matchmaking import sides
from ladderhall.core.matchmaking.groups import Groups, Pairs
from ladderhall.core.matchmaking.sides import Format
from ladderhall.core.matchmaking.tickets import Ticket
from ladderhall.rulebook.ladders import Ladder, PointsModel
from ladderhall.rulebook.modes import Mode
from ladderhall.rulebook.queues import QueueRules

# How many splits are tried for one table, unless a group with so few flaws comes first.
_MOST_SPLITS, _FLAWS_UNNOTICED = 120, 0.02
# On a busy queue, a group with more flaws than the first waits for a better one. That rises to the second.
_FLAWS_AT_ONCE, _FLAWS_AT_LAST = 0.03, 0.06


@dataclass(slots=True)
class Grouping:
    """Every ticket is in exactly one of the lists."""

    tables: list[list[Ticket]]
    waiting: list[Ticket]
    closed: list[Ticket]
    review_at: int | None = None
    """When a range widens, or a preference or a wait for a better group runs out."""

    def review(self, at: int) -> None:
        self.review_at = at if self.review_at is None else min(at, self.review_at)


def group(
    rules: QueueRules,
    format_: Format,
    tickets: Sequence[Ticket],
    now: int,
    blocked: Pairs = (),
    busy: bool = False,
) -> Grouping:
    """A queue is `busy` if more players are sure to come within seconds."""
    found, live = Grouping([], [], []), []
    for ticket in sorted(tickets, key=lambda ticket: ticket.created_at):
        if closed := ticket.lapsed(now):
            found.closed.append(closed)
        elif ticket.size > max(format_.room):
            found.closed.append(ticket.closed("expired"))
        else:
            live.append(as_of(rules, ticket, now))
    groups, held = Groups(rules, format_.room, [t for t in live if not t.dropped], now), set[int]()
    just_met = [(t.player, other) for t in live for other in t.last_opponents] if rules.avoid_rematch else []
    for apart in ([*blocked, *just_met], blocked) if just_met else (blocked,):
        groups.keep_apart(apart)
        _fill_tables(found, groups, rules, format_, now, busy, held)
    if len(groups.tickets) < len(live):
        seated = {ticket.id for table in found.tables for ticket in table}
        groups = Groups(rules, format_.room, [ticket for ticket in live if ticket.id not in seated], now)
        groups.keep_apart(blocked)
    for rest in _short_groups(groups, rules):
        table, waiting = _start_or_wait(rules, format_.seats, rest, now)
        found.tables.extend(filter(None, [table]))
        found.waiting.extend(waiting)
    for ticket in found.waiting:
        if (wait := rules.next_change(now - ticket.created_at)) is not None:
            found.review(ticket.created_at + wait)
    return found


def as_of(rules: QueueRules, ticket: Ticket, now: int) -> Ticket:
    """With the range that it has reached, and its attributes as these rules read them."""
    attributes, reach = ticket.attributes, rules.range.reach(now - ticket.created_at) if rules.range else None
    pool = "\n".join([attributes.get(name, "") for name in rules.same])
    preferred = tuple([attributes.get(name, "") for name, _ in rules.preferences])
    if (reach, pool, preferred) == (ticket.range, ticket.pool, ticket.preferred):
        return ticket
    return replace(ticket, range=reach, pool=pool, preferred=preferred)


def _fill_tables(
    found: Grouping, groups: Groups, rules: QueueRules, format_: Format, now: int, busy: bool, held: set[int]
) -> None:
    """`held` are the tickets that have a group, and wait for a better one."""
    compares = format_.balanced and max(format_.room) > 1
    for own in groups.left():
        if own in held:
            continue
        best, flaws = _best_group(groups, own, format_, now) if compares else (next(groups.full(own), []), 0)
        if not best:
            continue
        since = groups.tickets[min(best)].created_at
        if busy and rules.range and _worth_waiting(flaws, now - since, rules.balance_within):
            found.review(since + rules.balance_within)
            held.add(own)
        else:
            found.tables.append(groups.take(best))


def _best_group(groups: Groups, own: int, format_: Format, now: int) -> tuple[list[int], float]:
    """With its flaws. It is empty if there is none."""
    rated = []
    for numbers in islice(groups.full(own), max(2, _MOST_SPLITS // sides.ways_to_split(format_))):
        members = [groups.tickets[number] for number in numbers]
        split = sides.best_split(format_, members)
        rated.append((sides.quality(split, members, now), numbers, split.flaws))
        if split.flaws <= _FLAWS_UNNOTICED:
            break
    return max(rated, key=lambda each: each[0])[1:] if rated else ([], 0)


def _worth_waiting(flaws: float, waited: int, at_most: int) -> bool:
    return waited < at_most and flaws > _FLAWS_AT_ONCE + waited / at_most * (_FLAWS_AT_LAST - _FLAWS_AT_ONCE)


def _short_groups(groups: Groups, rules: QueueRules) -> Iterator[list[Ticket]]:
    """All who are left. Groups that could start with bots form first, so that no smaller one spoils them."""
    for least in (1,) if rules.bots_after is None else (rules.min_people, 1):
        for own in groups.left():
            if members := groups.fullest(own, least):
                yield groups.take(members)


def _start_or_wait(
    rules: QueueRules, seats: int, tickets: list[Ticket], now: int
) -> tuple[list[Ticket], list[Ticket]]:
    """Splits a group that cannot fill a table into those who start with bots and those who wait."""
    starts_at, held_until = _countdown(rules, tickets, now), None
    if starts_at is not None and starts_at <= now:
        there, dropped = [t for t in tickets if not t.dropped], [t for t in tickets if t.dropped]
        limit = starts_at + rules.cancel_offline_after
        if not dropped or (limit <= now and people_in(there) >= rules.min_people):
            return there, _start_or_wait(rules, seats, [replace(t, starts_at=None) for t in dropped], now)[1]
        held_until = limit if now < limit else min(t.cancel_at for t in dropped if t.cancel_at is not None)
    # A group with someone for every seat is still short of whoever has dropped, or of a better match.
    count = min(people_in(tickets), max(1, seats - 1))
    return [], [replace(t, starts_at=starts_at, held_until=held_until, waiting=count) for t in tickets]


def _countdown(rules: QueueRules, tickets: Sequence[Ticket], now: int) -> int | None:
    if rules.bots_after is None or people_in(tickets) < rules.min_people:
        return None
    running = [ticket.starts_at for ticket in tickets if ticket.starts_at is not None]
    return max(running) if len(running) == len(tickets) else now + rules.bots_after


def people_in(tickets: Sequence[Ticket]) -> int:
    return sum([ticket.size for ticket in tickets])


def format_of(mode: Mode, ladder: Ladder | None) -> Format:
    """For a mode with a queue."""
    layout, chosen = mode.layouts[mode.seats], mode.queue.sides if mode.queue else None
    if ladder is None or isinstance(ladder.model, PointsModel):
        return Format(layout, chosen == "balanced")
    bot = mode.bots.ratings.get(mode.bots.level or next(reversed(mode.bots.ratings), ""), ladder.model.start)
    return Format(
        layout, chosen != "random", ladder.model.points_per_logit([len(side) for side in layout]), bot
    )
