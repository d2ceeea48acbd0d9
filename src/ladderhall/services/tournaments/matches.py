"""Looks at the pairings whose time has come: opens their matches, and decides those that someone missed."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ladderhall.core.matches.record import Origin
from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.entrant import Entrant
from ladderhall.core.tournaments.pairing import Pairing
from ladderhall.services.accounts import access
from ladderhall.services.accounts.notices import notify_of_tournament
from ladderhall.services.matches.batch import Batch
from ladderhall.services.matchmaking import queues
from ladderhall.services.tournaments.draft import Draft
from ladderhall.store.cluster import connections
from ladderhall.store.matches import seats
from ladderhall.store.matchmaking import tickets
from ladderhall.store.tournaments import pairings

# A round can have hundreds of matches. Opening them in one write would stall every other table.
MOST_OPENED_AT_ONCE = 16


def look_at(draft: Draft, due: Sequence[Pairing], free: Collection[int] | None = None) -> list[str]:
    """`free` are the entrants who are ready, if that is known. Gives the players whose searches must end."""
    tournament, now = draft.tournament, draft.work.now
    due = [progress.scheduled(tournament, pairing, draft.entrants, now) for pairing in due]
    if free is None:
        called = [n for pairing in due if _is_due(pairing, now) for n in pairing.present]
        free = ready(draft, [draft.entrants[number] for number in called])
    playable, on_call = [], list[str]()
    for pairing in due:
        if draft.pairings.get(pairing.spot, pairing).unfed != pairing.unfed:
            # One before it has just fed it, so the next write looks at it.
            continue
        draft.put(pairing := progress.judged(tournament, pairing, draft.entrants, free, now))
        draft.look_at(pairing.spot, progress.wake_at(tournament, pairing, now))
        expected = progress.expected(pairing, draft.entrants).values()
        if _is_due(pairing, now) and all(number in free for number in expected):
            playable.append(pairing)
        elif (at := progress.call_at(tournament, pairing, now)) and at <= now and not pairing.decision:
            on_call += (player for number in expected for player in draft.entrants[number].players)
    _open(draft, playable)
    return on_call


def ready(draft: Draft, some: Sequence[Entrant]) -> set[int]:
    """Those who are wholly connected and free to play."""
    work, free = draft.work, {player for entrant in some for player in entrant.players}
    if free and not draft.tournament.correspondence:
        # Only a game's own server knows who is there, and it says so by failing the start.
        if not work.hall.mode(draft.tournament.mode).external:
            free = connections.online(work.db, free)
        free -= seats.among_people(work.db, free)
    if free:
        free -= access.restricted(work, free, "ranked")
    return {entrant.number for entrant in some if free.issuperset(entrant.players)}


def end_searches(draft: Draft, people: Collection[str]) -> None:
    found = tickets.open_among(draft.work.db, people) if people else []
    if searching := sorted({player for ticket in found for player in ticket.players}.intersection(people)):
        queues.withdraw(draft.work, found, ())
        notify_of_tournament(draft.work, searching, "search_ended", draft.tournament)


def _is_due(pairing: Pairing, now: int) -> bool:
    return pairing.waiting and (pairing.due_at or 0) <= now


def _open(draft: Draft, playable: Sequence[Pairing]) -> None:
    if not playable:
        return
    work, tournament, batch = draft.work, draft.tournament, Batch(draft.work)
    seated = [replace(pairing, seated=progress.seating(pairing, draft.entrants)) for pairing in playable]
    line_ups = [_line_up(draft, pairing) for pairing in seated]
    if not tournament.correspondence:
        queues.claim(work, [player for people in line_ups for player in people])
    ids = batch.open_each(
        tournament.mode, line_ups, Origin("tournament", tournament.id), rated=tournament.rated
    )
    opened = [replace(pairing, match=match) for pairing, match in zip(seated, ids, strict=True)]
    for pairing in opened:
        draft.put(pairing)
    pairings.add_matches(work.db, opened)
    batch.save()


def _line_up(draft: Draft, pairing: Pairing) -> list[str]:
    sides = draft.work.hall.mode(draft.tournament.mode).tournament_layouts[len(pairing.seated)]
    teams = [draft.entrants[pairing.present[slot]].players for slot in pairing.seated]
    placed = (pair for side, team in zip(sides, teams, strict=True) for pair in zip(side, team, strict=True))
    return [player for _, player in sorted(placed)]
