"""Compares what the scripts were told with what is stored, once all their requests have been answered."""

from collections import Counter
from collections.abc import Iterator

from bench import audit
from bench.traffic.calls import DOUBLES, Sides
from bench.traffic.scripts import Acknowledged
from ladderhall.core.ladders.record import Result
from ladderhall.store.database.transactions import Db
from ladderhall.store.events import feed
from ladderhall.store.ladders import results, standings
from ladderhall.store.matches import tables
from ladderhall.store.matchmaking import tickets

_ONCE = ("match.ended", "match.amended", "match.voided", "restriction.created")


def faults(db: Db, told: Acknowledged) -> Iterator[str]:
    yield from told.wrong
    yield from _results(db, told)
    yield from audit.coins(db, told.coins)
    yield from _searches(db, told)
    yield from _feed(db, told)


def _results(db: Db, told: Acknowledged) -> Iterator[str]:
    recorded = Counter(match for (match,) in audit.rows(db, "SELECT id FROM results"))
    for match, result in told.results.items():
        if recorded[match] != 1:
            yield f"The acknowledged result {match} is in the record {recorded[match]} times"
            continue
        item, sides = results.find(db, result.ladder, [match])[match], [result.first, *result.amended][-1]
        assert isinstance(item.fact, Result)
        if (stored := _winners_first(item.fact)) != sides:
            yield f"The result {match} was acknowledged as {sides}, and the record has {stored}"
        if item.void != result.void:
            yield f"The void of {match} is {'missing' if result.void else 'unasked for'}"
    query = "SELECT match, player FROM entries WHERE reason = 'match' AND edition = 0"
    for (match, player), times in Counter(audit.rows(db, query)).items():
        if times > 1:
            yield f"{player} was rated {times} times for {match}"
    for player in sorted(set(told.disqualified) - set(standings.disqualified(db))):
        yield f"The acknowledged disqualification of {player} is missing"


def _winners_first(result: Result) -> Sides:
    return tuple(side for _, side in sorted(zip(result.places, result.sides, strict=True)))


def _searches(db: Db, told: Acknowledged) -> Iterator[str]:
    requeued = {event.data["ticket"] for event in told.events if event.type == "ticket.requeued"}
    for key, search in told.searches.items():
        if (ticket := tickets.find(db, key)) is None or set(ticket.players) != set(search.players):
            yield f"The acknowledged ticket {key} of {search.players} is stored as {ticket}"
            continue
        seen = search.seen
        if seen.state not in ("waiting", "proposed") and (seen.state, seen.match) != (
            ticket.state,
            ticket.match,
        ):
            yield f"The ticket {key} was shown as {seen}, and is stored as {ticket}"
        # One that went back to the queue may have missed its next ready check.
        if search.accepted and ticket.state == "cancelled" and key not in requeued:
            yield f"An acknowledged acceptance is missing: {key} was cancelled for want of it"
        if ticket.match:
            seats = tables.load(db, [ticket.match])[ticket.match].table.match.seats
            sides = [seat.side for seat in seats if seat.player in search.players]
            if len(sides) != len(search.players) or len(set(sides)) > 1:
                yield f"The players of {key} are not on one side of {ticket.match}"
    query = "SELECT id FROM matches WHERE id IN (SELECT match FROM seats WHERE mode = :mode)"
    for (match,) in audit.rows(db, query, mode=DOUBLES):
        if match not in told.results:
            yield f"{match} was made, but no ticket led to it"


def _feed(db: Db, told: Acknowledged) -> Iterator[str]:
    """More may have happened since the reader stopped, but nothing that the scripts did."""
    stored = feed.after(db, 0, len(told.events))
    for number, (event, seen) in enumerate(zip(stored, told.events, strict=False), 1):
        if (event.number, event.id) != (number, seen.id):
            yield f"The feed's reader got {seen.id} as event {number}, and the feed has {event}"
            return
    for event_id, times in Counter(event.id for event in told.events).items():
        if times > 1:
            yield f"The feed's reader got {event_id} {times} times"
    owed = Counter(("restriction.created", player) for player in told.disqualified)
    owed.update(("match.ended", match) for match in sorted(told.hosted))
    for match, result in told.results.items():
        owed.update({("match.ended", match): 1, ("match.voided", match): int(result.void)})
        owed["match.amended", match] = len(result.amended)
    got = Counter((e.type, e.data.get("match") or e.data["player"]) for e in told.events if e.type in _ONCE)
    for (kind, subject), times in owed.items():
        if got[kind, subject] != times:
            yield f"The feed's reader got {kind} of {subject} {got[kind, subject]} times, and not {times}"
