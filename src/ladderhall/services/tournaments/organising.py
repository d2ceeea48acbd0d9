"""What an organiser does to a tournament. Each is audited, and a repeat changes and records nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from ladderhall.core.instants import instant
from ladderhall.core.refusal import Refusal
from ladderhall.core.tournaments import progress
from ladderhall.core.tournaments.pairing import Pairing, Spot
from ladderhall.core.tournaments.tournament import Tournament
from ladderhall.services.accounts import audit
from ladderhall.services.hall import Work
from ladderhall.services.tournaments import corrections, director, rounds, views
from ladderhall.services.tournaments.draft import Draft
from ladderhall.store.accounts.keys import Key
from ladderhall.store.tournaments import pairings


def decide(
    work: Work,
    key: Key,
    tournament: str,
    spot: Spot,
    winner: int | None,
    places: Sequence[int | None] | None,
    reason: str,
) -> None:
    """By each entrant's place, or else for a winner or nobody."""
    with director.changing(work, tournament) as draft:
        corrections.apply(draft, ruled := _ruled(draft, spot, winner, places))
        _audit(draft, key, "pairing.decided", f"{_named(spot)}, {_outcome(draft, ruled)}: {reason}")


def preview(
    work: Work, tournament: str, spot: Spot, winner: int | None, places: Sequence[int | None] | None
) -> views.View:
    """The pairings that `decide` would change, as they are now. It stores nothing."""
    draft = Draft(work, director.show(work, tournament))
    changed = corrections.put(draft, _ruled(draft, spot, winner, places))
    first = {old.spot: old for old in reversed(changed)}
    return views.part(work, draft.tournament, (), [first[own] for own in sorted(first)])


def remove(work: Work, key: Key, tournament: str, player: str, reason: str) -> None:
    """Their whole entrant. After the start it leaves the standings, and loses a match of two that is on."""
    with director.changing(work, tournament) as draft:
        own = draft.entrants_of([player]).get(player)
        if own is None or own.removed or draft.tournament.state == "cancelled":
            return
        if draft.tournament.upcoming:
            draft.drop_entrant(own.number)
            draft.note(excluded=(*draft.tournament.excluded, *own.players))
            draft.tell(own.players, "removed")
        else:
            draft.put_entrant(replace(own, removed=True))
            draft.notices[own.number] = "removed"
            draft.load_pairings(own.open_spots)
            for pairing in (draft.pairings[spot] for spot in own.open_spots if not draft.tournament.over):
                stopped = replace(pairing, match=None, seated=()) if len(pairing.entrants) == 2 else pairing
                settled = progress.scheduled(draft.tournament, stopped, draft.entrants, work.now)
                corrections.void_dropped(draft, draft.put(settled))
            rounds.go_on(draft)
        _audit(draft, key, "entrant.removed", f"{', '.join(own.players)}: {reason}")


def extend(work: Work, key: Key, tournament: str, until: int, reason: str) -> None:
    """Its next deadline: the start, an arena's end, or that of every pairing that waits for its players."""
    with director.changing(work, tournament) as draft:
        found = _not_over(draft)
        if found.upcoming:
            draft.become(found.starting(max(until, found.starts_at)))
        elif found.ends_at is not None:
            draft.change(ends_at=max(until, found.ends_at))
        else:
            for pairing in draft.keep_pairings(pairings.waiting(work.db, tournament)):
                timed = progress.scheduled(found, draft.pairings[pairing.spot], draft.entrants, work.now)
                draft.put(progress.excused(found, timed, until))
            rounds.go_on(draft)
        _audit(draft, key, "tournament.extended", f"until {_written(until)}: {reason}")


def extend_pairing(work: Work, key: Key, tournament: str, spot: Spot, until: int, reason: str) -> None:
    with director.changing(work, tournament) as draft:
        pairing = _pairing(draft, spot)
        if until > (progress.no_show_at(_not_over(draft), pairing) or 0):
            if not pairing.waiting:
                raise Refusal("pairing_not_ready.waiting")
            draft.put(progress.excused(draft.tournament, pairing, until))
        _audit(draft, key, "pairing.extended", f"{_named(spot)}, until {_written(until)}: {reason}")


def pause(work: Work, key: Key, tournament: str, reason: str) -> None:
    """No match opens and no deadline passes. Matches that are on are played out, and count."""
    with director.changing(work, tournament) as draft:
        if _not_over(draft).upcoming:
            raise Refusal("tournament_not_running.upcoming")
        draft.change(paused_at=draft.tournament.paused_at or work.now)
        _audit(draft, key, "tournament.paused", reason)


def resume(work: Work, key: Key, tournament: str) -> None:
    """Every deadline moves by the length of the pause."""
    with director.changing(work, tournament) as draft:
        found = draft.tournament
        if found.paused_at is not None and not found.over:
            lasted = work.now - found.paused_at
            draft.change(paused_at=None, ends_at=found.ends_at and found.ends_at + lasted)
            director.postpone(draft, lasted)
            rounds.go_on(draft)
        _audit(draft, key, "tournament.resumed", "")


def cancel(work: Work, key: Key, tournament: str) -> None:
    with director.changing(work, tournament) as draft:
        rounds.cancel(draft, "organiser")
        _audit(draft, key, "tournament.cancelled", draft.tournament.title)


def _not_over(draft: Draft) -> Tournament:
    if draft.tournament.over:
        raise Refusal("tournament_not_running.over")
    return draft.tournament


def _pairing(draft: Draft, spot: Spot) -> Pairing:
    draft.load_pairings([spot])
    if spot not in draft.pairings:
        raise Refusal("not_found.pairing")
    return draft.pairings[spot]


def _ruled(draft: Draft, spot: Spot, winner: int | None, places: Sequence[int | None] | None) -> Pairing:
    pairing = _pairing(draft, spot)
    if draft.tournament.state == "cancelled":
        raise Refusal("pairing_not_ready.cancelled")
    if winner not in (None, *pairing.entrants) and None not in pairing.entrants:
        raise Refusal("invalid_request.winner", entrants=[str(entrant) for entrant in pairing.entrants])
    if places is None:
        places = [None if winner is None else 1 if own == winner else 2 for own in pairing.entrants]
    return progress.ruled(pairing, places)


def _outcome(draft: Draft, ruled: Pairing) -> str:
    """By players' ids, since the log outlives a deleted account's name."""
    if ruled.decision == "nobody":
        return "for nobody"
    if ruled.winner is not None and len(ruled.places) == 2:
        return f"for {', '.join(corrections.players_of(draft, ruled.winner))}"
    if set(ruled.places) == {1}:
        return "as a draw"
    return f"with places {', '.join(str(place or '-') for place in ruled.places)}"


def _audit(draft: Draft, key: Key, action: str, detail: str) -> None:
    if draft.visible:
        audit.record(draft.work, key, action, draft.tournament.id, detail)


def _named(spot: Spot) -> str:
    return f"round {spot.round + 1}, pairing {spot.position + 1}"


def _written(at: int) -> str:
    return f"{instant(at):%Y-%m-%d %H:%M:%S} UTC"
